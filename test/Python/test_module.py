import copy
import gc
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from mlir_md import Location, MLIRError, MLIRWarning, Module

FILL = """\
func.func @fill(%a: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] : memref<?xf32> loc("write"("model.py":12:3))
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
"""


def test_main_job_gives_what_the_tools_give():
    def tool(*command, text):
        # A sanitized tool has its runtime linked in, and must not get a second one.
        env = {**os.environ, "LD_PRELOAD": ""}
        return subprocess.run(
            command, input=text, text=True, capture_output=True, check=True, env=env
        )

    lowered = Module.parse(FILL).lower()
    assert str(lowered).strip() == tool("md-opt", "--md-lower-to-llvm", text=FILL).stdout.strip()
    assert '!{!"llvm.loop.unroll.count", i32 4}' in lowered.to_llvm_ir()


def test_sources(tmp_path):
    module = Module.parse(FILL)
    path = tmp_path / "fill.mlir"
    path.write_bytes(b"\xef\xbb\xbf" + FILL.replace("\n", "\r\n").encode())
    for source in (path, module, module.to_bytecode(), module.to_text(generic=True)):
        assert str(Module.parse(source)) == str(module)
    assert Module.parse(path).find("scf.for").location == Location(str(path), 4, 3)


@pytest.mark.parametrize(
    "source, message",
    [
        ("func.func @f() { oops }", r"in\.mlir:1:18: error: custom op 'oops' is unknown"),
        (" \n", r"in\.mlir is empty"),
        ("define void @f() { ret void }", r"Module\.from_llvm_ir"),
        (Module.parse(FILL).to_bytecode()[:-9], "error"),
    ],
)
def test_bad_sources(source, message):
    with pytest.raises(MLIRError, match=message) as caught:
        Module.parse(source, "in.mlir")
    assert caught.value.diagnostics[0].severity == "error"


def test_object_that_does_not_print():
    with pytest.raises(TypeError, match="does not print as IR"):
        Module.parse(object())


def test_unregistered_dialects():
    text = '"acme.op"() {md.attach = #md.attach<"acme.note">} : () -> ()'
    with pytest.raises(MLIRError, match="unregistered dialect"):
        Module.parse(text)
    assert "acme.note" in Module.parse(text, allow_unregistered=True).run("cse").find().attach


def test_import():
    module = Module.from_llvm_ir("""
        define i32 @get(ptr %p) !prof !0 {
          %x = load i32, ptr %p, !acme.note !1
          ret i32 %x
        }
        !0 = !{!"function_entry_count", i64 7}
        !1 = !{!"hot"}
    """)
    assert module.find("llvm.load").attach["acme.note"].operands == ("hot",)
    assert module.run("convert-llvm-to-md").find(symbol="get").prof == {"entry_count": 7}
    assert '!{!"hot"}' in module.to_llvm_ir()
    with pytest.raises(MLIRError, match="bad.ll"):
        Module.from_llvm_ir("define oops", "bad.ll")


def test_find():
    module = Module.parse(FILL, "kernels/fill.mlir")
    loop, store = module.find("scf.for"), module.find("memref.store")
    assert module.find(location="fill.mlir:4:3") == loop == store.parent
    for place in ("write", "model.py", "model.py:12", Location("model.py", 12, 3)):
        assert module.find(location=place) == store
    assert module.find(line=12) == store
    assert module.find_all(location="ill.mlir") == []
    assert [op.name for op in loop.walk()] == ["memref.store", "scf.yield"]
    assert module.find(symbol="fill").parent == module.operation
    assert module.operation.parent is None
    assert str(loop).startswith("scf.for")
    with pytest.raises(LookupError, match="no op matches name='scf.if'"):
        module.find("scf.if")
    with pytest.raises(LookupError, match="2 ops match"):
        module.find("arith.constant")


def test_ops_never_dangle():
    module = Module.parse(FILL)
    loop = module.find("scf.for")
    hints = loop.loop
    assert module.lower().find_all("scf.for") == []
    del module, loop
    gc.collect()
    hints["unroll.count"] += 1
    assert hints == {"unroll.count": 5}


def test_copies_are_apart():
    module = Module.parse(FILL)
    for other in (module.copy(), copy.deepcopy(module), pickle.loads(pickle.dumps(module))):
        assert other.find("scf.for").loop.pop("unroll.count") == 4
    assert module.find("scf.for").loop == {"unroll.count": 4}


@pytest.mark.parametrize(
    "pipeline",
    ["convert-scf-to-cf", "builtin.module(func.func(cse, convert-scf-to-cf))"],
)
def test_audit(pipeline):
    [event] = Module.parse(FILL, "fill.mlir").run(pipeline).audit
    assert (event.fate, event.family, event.key) == ("moved", "loop", "unroll.count")
    assert (event.value, event.pass_name) == (4, "convert-scf-to-cf")
    assert event.location == Location("fill.mlir", 4, 3)


def test_a_drop_is_a_warning_or_an_error():
    module = Module.parse(FILL)
    module.find("scf.for").loop["acme.tile"] = 8
    with pytest.warns(MLIRWarning, match="acme.tile") as caught:
        lowered = module.lower(stock=True)
    assert caught[0].filename == __file__
    assert [event.key for event in lowered.audit if event.fate == "dropped"] == ["acme.tile"]
    with pytest.raises(MLIRError, match="acme.tile"):
        module.lower(stock=True, strict=True)


def test_bad_requests():
    module = Module.parse(FILL)
    with pytest.raises(MLIRError, match="'no-such-pass' does not refer"):
        module.run("no-such-pass")
    with pytest.raises(MLIRError, match="call lower"):
        module.to_llvm_ir()
    with pytest.raises(MLIRError, match="'abacus' is not a processor"):
        module.compile(cpu="abacus")
    with pytest.raises(ValueError, match="opt_level"):
        module.compile(opt_level=-1)
    with pytest.raises(ValueError, match="emit"):
        module.compile("exe")


def test_verdicts():
    module = Module.parse(FILL, "fill.mlir")
    [verdict] = module.explain()
    assert (verdict.hint, verdict.applied, verdict.function) == ("unroll.count = 4", True, "fill")
    assert verdict.location == Location("fill.mlir", 4, 3)
    module.find("scf.for").loop = {"unroll.full": True}
    assert [verdict.applied for verdict in module.explain()] == [False]
    with pytest.raises(MLIRError, match="ignored unroll.full"):
        module.compile(strict=True)


def test_compile():
    module = Module.parse(FILL)
    assert module.compile().output.startswith(b"\x7fELF")
    assert "define void @fill" in module.compile("llvm").text
    assert "fill:" in module.compile("asm").text


def test_threads():
    module = Module.parse(FILL)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: module.lower().to_llvm_ir(), range(8)))) == 1


def test_exit_with_live_objects():
    script = f"import mlir_md; m = mlir_md.Module.parse({FILL!r}); o = m.find('scf.for'); m.jit()"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_scopes_keep_their_common_anonymous_domain():
    # In domains of their own, the scopes would say that these accesses cannot overlap.
    module = Module.from_llvm_ir("""
        define i32 @f(ptr %p, ptr %q) {
          store i32 1, ptr %p, !alias.scope !3
          %x = load i32, ptr %q, !noalias !4
          ret i32 %x
        }
        !0 = distinct !{!0}
        !1 = distinct !{!1, !0}
        !2 = distinct !{!2, !0}
        !3 = !{!1, !2}
        !4 = !{!1}""")
    for result in module, Module.parse(module), module.lower():
        domains = re.findall(r"= distinct !\{!\d+, (!\d+)\}", result.to_llvm_ir())
        assert len(domains) == 2 and domains[0] == domains[1]
