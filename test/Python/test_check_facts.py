import threading

import numpy as np
import pytest
from mlir_md import ExecutionError, FalseFactError, MLIRWarning, Module

TEXT = """\
func.func @scatter(%to: memref<4xi32>, %at: memref<4xindex>, %x: i32 {md.fact = #md.fact<range = [1, 9]>}) {
  scf.forall (%i) in (4) {
    %k = memref.load %at[%i] : memref<4xindex>
    %c4 = arith.constant 4 : index
    %fits = arith.cmpi ult, %k, %c4 : index
    cf.assert %fits, "past the end"
    memref.store %x, %to[%k] : memref<4xi32>
  }
  return
}
"""
APART, TWICE = np.array([3, 1, 0, 2]), np.array([3, 1, 0, 1])


@pytest.fixture(scope="module")
def scatter():
    return Module.parse(TEXT, "scatter.mlir").jit(check_facts=True).scatter


def fill(scatter, places, value=7):
    cells = np.zeros(4, np.int32)
    scatter(cells, places, value)
    return cells.tolist()


def test_a_false_claim_raises_each_time_and_true_ones_still_run(scatter):
    for _ in range(3):
        with pytest.raises(FalseFactError) as raised:
            fill(scatter, TWICE)
        claim, first, second, _ = str(raised.value).splitlines()
        assert claim.startswith("scatter.mlir:2:3: false: parallel:")
        assert first.startswith("scatter.mlir:7:5: note: iteration 1 writes")
        assert second.startswith("scatter.mlir:7:5: note: iteration 3 writes")
        assert fill(scatter, APART) == [7] * 4


def test_a_false_value_is_shown(scatter):
    with pytest.raises(FalseFactError, match=r"(?s)false: range.*the value is 10"):
        fill(scatter, APART, 10)


def test_a_failed_assertion_leaves_no_loop_running(scatter):
    cells = np.zeros(4, np.int32)
    with pytest.raises(ExecutionError, match="past the end") as raised:
        scatter(cells, np.array([0, 1, 9, 2]), 7)
    assert not isinstance(raised.value, FalseFactError)
    scatter(cells, APART, 7)


def test_each_thread_gets_its_own_exception(scatter):
    outcomes = {}

    def run(number):
        try:
            outcomes[number] = fill(scatter, TWICE if number % 2 else APART)
        except FalseFactError:
            outcomes[number] = None

    threads = [threading.Thread(target=run, args=[number]) for number in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert outcomes == {number: None if number % 2 else [7] * 4 for number in range(6)}


def test_tensors_run_clean():
    product = Module.parse("""!t = tensor<?x?xf32>
        func.func @f(%a: !t) -> !t {
          %r = linalg.matmul ins(%a, %a : !t, !t) outs(%a : !t) -> !t
          return %r : !t
        }""").jit(check_facts=True)
    a = np.arange(25, dtype=np.float32).reshape(5, 5)
    np.testing.assert_array_equal(product.f(a), a @ a + a)


def test_what_has_no_check_is_a_warning():
    module = Module.parse("func.func @f(%x: i32 {md.fact = #md.fact<noundef>}) { return }")
    with pytest.warns(MLIRWarning, match="unchecked: noundef"):
        module.compile("obj", check_facts=True)
