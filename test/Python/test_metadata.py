import numpy as np
import pytest
from mlir_md import (
    Attribute,
    BranchWeights,
    EntryCount,
    HeapContext,
    Integer,
    MLIRError,
    Module,
    Node,
    ValueProfile,
)

TEXT = """\
func.func private @g()
func.func @f(%a: memref<?xi32>, %c: i1) {
  %m = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      func.call @g() : () -> ()
    }
    %x = affine.load %a[%i] : memref<?xi32>
  }
  return
}
"""


@pytest.fixture
def module():
    return Module.parse(TEXT, "f.mlir")


@pytest.mark.parametrize(
    "line, family, key, value, spelling",
    [
        (5, "prof", "branch_weights", [1, 2**64 - 1], "= [1, 18446744073709551615]"),
        (5, "prof", "branch_weights", BranchWeights([9, 1], expected=True), "= expected [9, 1]"),
        (2, "prof", "entry_count", 2590, "entry_count = 2590"),
        (2, "prof", "entry_count", EntryCount(5, [123]), "= 5 imports [123]"),
        (6, "prof", "value_profile", ValueProfile("memop_size", 9, {8: 7}), "total = 9, [8 = 7]"),
        (6, "prof", "call_stack", [1, 2], "call_stack = [1, 2]"),
        (3, "prof", "heap_contexts", [HeapContext("cold", [1, 2])], '[<"cold", [1, 2]>]'),
        (6, "prof", "acme.misses", 7, '"acme.misses" = 7'),
        (4, "loop", "mustprogress", True, "<mustprogress>"),
        (4, "loop", "parallel", True, "<parallel>"),
        (4, "loop", "vectorize.enable", False, "vectorize.enable = false"),
        (4, "loop", "unroll.count", np.int64(4), "unroll.count = 4"),
        (4, "loop", "vectorize.followup_all", {"unroll.disable": True}, "= <unroll.disable>"),
        (4, "loop", "acme.tile", [32, 8], '"acme.tile" = [32, 8]'),
        (4, "loop", "acme.flag", Integer(1, 1), '"acme.flag" = true'),
        (4, "loop", '"unroll.count"', 3, '"unroll.count" = 3'),
        (8, "attach", "range", Node(Integer(0, 32), 9), "#md.node<0 : i32, 9 : i32>"),
        (8, "attach", "acme.n", Node("a", None, 1.5, Integer(3, 8)), "00 : f64, 3 : i8>"),
        (8, "attach", "acme.n", Node(Attribute("@g")), "#md.node<@g>"),
        (8, "fact", "noundef", True, "#md.fact<noundef>"),
        (8, "fact", "range", [0, 9], "#md.fact<range = [0, 9]>"),
        (6, "prof", "cold", True, "#md.prof<cold>"),
        (8, "mark", "acme.seen", True, '<"acme.seen">'),
        (8, "mark", "acme.id", 2**40, "= 1099511627776 : i64"),
        (8, "mark", 'a"\\\0\n!é', 'b"\udcff', r'"a\22\\\00\0A!\C3\A9" = "b\22\FF"'),
        (8, "block_mark", "acme.phase", 2, '"acme.phase" = 2'),
    ],
)
@pytest.mark.filterwarnings("ignore:.*without the quotes")
def test_write_read_and_write_back(module, line, family, key, value, spelling):
    op = module.find_all(line=line)[0]
    items = getattr(op, family)
    items[key] = value
    text = str(module)
    assert spelling in text
    assert items == {key: value}
    assert getattr(Module.parse(text).find_all(op.name)[-1], family) == {key: value}

    setattr(op, family, dict(items))
    assert str(module) == text
    del items[key]
    assert "md." not in str(module)


def test_it_is_a_mapping(module):
    hints = module.find("affine.for").loop
    hints.update({"unroll.count": 2, "mustprogress": True})
    assert len(hints) == 2 and set(hints) == {"unroll.count", "mustprogress"}
    assert hints.get("parallel") is None and 3 not in hints
    assert hints["mustprogress"] is True
    assert hints.pop("unroll.count") == 2
    assert repr(hints) == "{'mustprogress': True}"
    with pytest.raises(KeyError):
        del hints["unroll.count"]


@pytest.mark.parametrize(
    "family, items, error, message",
    [
        ("loop", {"unrol.count": 4}, MLIRError, "f.mlir:4:3: .* did you mean 'unroll.count'"),
        ("loop", {"unroll.count": -1}, MLIRError, "cannot be negative"),
        ("loop", {"mustprogress": True, "unroll.disable": True}, MLIRError, "contradicts"),
        ("loop", {"": 1}, MLIRError, "empty key"),
        ("loop", {"acme.x": Attribute("#oops<")}, MLIRError, "error"),
        ("loop", {"acme.x": object()}, TypeError, "cannot be the value"),
        ("loop", {"acme.x": 2**64}, ValueError, "does not fit in 64 bits"),
        ("loop", {1: 1}, TypeError, "expected a str"),
        ("prof", {"branch_weights": [1, 2, 3]}, MLIRError, "weights"),
        ("prof", {"branch_weights": [-1, 2]}, ValueError, "a count is from 0"),
        ("prof", {"entry_count": 1}, MLIRError, "entry_count"),
        ("mark", {"acme.x": 1.5}, MLIRError, "takes integers"),
    ],
)
def test_a_refused_edit_changes_nothing(module, family, items, error, message):
    loop = module.find("affine.for")
    loop.loop["unroll.count"] = 2
    before = str(module)
    with pytest.raises(error, match=message):
        getattr(loop, family).update(items)
    assert str(module) == before


def test_a_misspelt_set_is_an_error(module):
    with pytest.raises(AttributeError):
        module.find("affine.for").loops = {"unroll.count": 2}


def test_distinct_values_keep_their_identity(module):
    load, loop = module.find("affine.load"), module.find("affine.for")
    load.attach["access_groups"] = [Attribute("#llvm.access_group<id = distinct[0]<>>")]
    loop.loop["parallel_accesses"] = load.attach["access_groups"]
    assert str(module).count("distinct[") == 1


def test_values_move_between_modules(module):
    module.find("affine.load").attach["acme.n"] = Node(Attribute("@g"))
    other = Module.parse(TEXT)
    other.find("affine.load").attach = module.find("affine.load").attach
    assert str(other) == str(module)


def test_shared_nodes_are_converted_once(module):
    node = Node()
    for _ in range(100):
        node = Node(node, node)
    items = module.find("affine.load").attach
    items["acme.tree"] = node
    left, right = items["acme.tree"].operands
    assert left is right


def test_edits_reach_llvm(module):
    module.find("scf.if").prof["branch_weights"] = [1, 99]
    module.find("affine.for").loop["interleave.count"] = 2
    text = module.lower().to_llvm_ir()
    assert '!{!"branch_weights", i32 1, i32 99}' in text
    assert '!{!"llvm.loop.interleave.count", i32 2}' in text


def test_facts_of_a_signature(module):
    function = module.find(symbol="f")
    function.argument_facts(0).update({"noalias": True, "dim.0": {"multiple_of": 8}})
    assert "memref<?xi32> {md.fact = " in str(module)
    assert function.argument_facts(0) == {"noalias": True, "dim.0": {"multiple_of": 8}}
    assert function.argument_facts(1) == {}
    with pytest.raises(MLIRError, match="describes the address"):
        function.argument_facts(1)["align"] = 8
    with pytest.raises(MLIRError, match="no position 0"):
        function.result_facts(0)
