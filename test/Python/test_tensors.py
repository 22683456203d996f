import numpy as np
import pytest
from mlir_md import MLIRError, Module

TEXT = """\
!t = tensor<?x?xf32>
func.func @product(%a: !t, %b: !t, %start: !t) -> (!t, !t) {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%start : !t) -> !t
  return %r, %start : !t, !t
}
func.func @double(%a: !t {bufferization.writable = true}, %b: !t) -> !t {
  %r = linalg.add ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  return %r : !t
}
"""


@pytest.fixture(scope="module")
def code():
    return Module.parse(TEXT).jit(explain=True)


def test_arguments_stay_and_results_are_new(code):
    a = np.arange(19 * 19, dtype=np.float32).reshape(19, 19) % 7
    a.flags.writeable = False
    result, same = code.product(a, a, a)
    np.testing.assert_array_equal(result, a @ a + a)
    np.testing.assert_array_equal(same, a)
    assert not np.shares_memory(same, a)
    assert any("side by side" in verdict.detail for verdict in code.verdicts)


def test_shapes_are_checked(code):
    a = np.ones((2, 3), np.float32)
    with pytest.raises(Exception, match="linalg.matmul"):
        code.product(a, a, a)


def test_writable_argument_overlaps_no_other(code):
    a = np.ones((2, 3), np.float32)
    with pytest.raises(ValueError, match="overlap"):
        code.double(a, a)
    np.testing.assert_array_equal(code.double(a.copy(), a), 2 * a)


def test_options_of_lowering():
    module = Module.parse(TEXT)
    plain = module.compile(explain=True, vectorize_outer_loops=False)
    assert not any("side by side" in verdict.detail for verdict in plain.verdicts)
    loops = module.compile(
        pipeline="md-lower-tensors,convert-linalg-to-loops", explain_all_loops=True
    )
    assert {verdict.hint for verdict in loops.verdicts} == {"loop"}
    narrow = module.compile(emit="llvm", opt_level=0, index_bitwidth=32)
    assert b"@malloc(i32" in narrow.output
    with pytest.raises(MLIRError, match="cannot read the pipeline"):
        module.compile(pipeline="polish")
    with pytest.raises(ValueError, match="index_bitwidth"):
        module.compile(index_bitwidth=8)
