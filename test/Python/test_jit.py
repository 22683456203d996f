import gc
import os
import pickle
import subprocess

import numpy as np
import pytest
from mlir_md import ExecutionError, MLIRError, Module

# MLIR 21 words its own messages, and its checks refuse an empty nest.
HAS_NEW_CHECKS = "check-messages" in os.environ.get("MD_CAPABILITIES", "check-messages")
MISMATCH = "kernels.mlir:6:3: 'linalg.matmul': dimension #0" if HAS_NEW_CHECKS else "dimension #0"
TEXT = """\
!strided = memref<?x?xf32, strided<[?, ?], offset: ?>>
!rows = memref<?x?xf32, strided<[?, 1], offset: 2>>
memref.global constant @table : memref<2xi16> = dense<[4, 5]>

func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x2xf32>, %c: memref<?x2xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x2xf32>) outs(%c : memref<?x2xf32>)
  return
}
func.func @copy(%from: !strided, %to: !rows) {
  memref.copy %from, %to : !strided to !rows
  return
}
func.func @echo(%a: i1, %b: i8, %c: f16, %d: complex<f32>, %e: index, %f: f64)
    -> (i1, i8, f16, complex<f32>, index, f64) {
  return %a, %b, %c, %d, %e, %f : i1, i8, f16, complex<f32>, index, f64
}
func.func @buffers(%n: index, %x: i32, %given: memref<i32>)
    -> (memref<?xi32>, memref<?xi32>, memref<2xi16>, memref<i32>) {
  %new = memref.alloc(%n) : memref<?xi32>
  linalg.fill ins(%x : i32) outs(%new : memref<?xi32>)
  %table = memref.get_global @table : memref<2xi16>
  return %new, %new, %table, %given : memref<?xi32>, memref<?xi32>, memref<2xi16>, memref<i32>
}
func.func @error_function(%x: f64) -> f64 {
  %y = math.erf %x : f64
  return %y : f64
}
func.func @lanes(%x: vector<4xf32>) { return }
func.func @bare(%x: memref<4xf32>) attributes {llvm.bareptr} { return }
"""

COUNT = """\
func.func @count(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %a, %c0 : memref<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> i32 {
    %x = memref.load %a[%i] : memref<?xi32>
    %negative = arith.cmpi slt, %x, %zero : i32
    %next = scf.if %negative -> i32 {
      %less = arith.subi %sum, %x : i32
      scf.yield %less : i32
    } else {
      scf.yield %sum : i32
    }
    scf.yield %next : i32
  }
  return %r : i32
}
"""


@pytest.fixture(scope="module")
def code():
    return Module.parse(TEXT, "kernels.mlir").jit()


def matrix(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def frozen(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("rows", [3, 1, 0] if HAS_NEW_CHECKS else [3, 1])
def test_arrays(code, rows):
    a, b, c = frozen(matrix(rows, 4)), matrix(4, 2), np.zeros((rows, 2), np.float32)
    assert code.matmul(a, b, c) is None
    np.testing.assert_array_equal(c, a @ b)


def test_strides_and_offsets(code):
    source, target = matrix(6, 4).T[::-1, ::2], np.zeros((4, 5), np.float32)
    code["copy"](source, target[:, :3])
    np.testing.assert_array_equal(target[:, :3], source)
    assert not target[:, 3:].any()
    with pytest.raises(ValueError, match="argument 1 of @copy .* has the strides"):
        code["copy"](source, matrix(3, 4).T)


MISALIGNED = np.zeros(33, np.uint8)[1:].view(np.float32).reshape(4, 2)


@pytest.mark.parametrize(
    "index, value, error, message",
    [
        (0, matrix(3, 4).astype(np.float64), TypeError, "needs float32 elements, not float64"),
        (0, matrix(3, 4).astype(">f4"), TypeError, "needs float32 elements"),
        (0, [[1.0]], TypeError, "needs a NumPy array, not list"),
        (0, matrix(12), ValueError, r"has the shape \(12,\)"),
        (0, matrix(4, 3).T, ValueError, "needs a C-contiguous array"),
        (1, matrix(4, 3), ValueError, r"memref<\?x2xf32>, but the array has the shape \(4, 3\)"),
        (1, MISALIGNED, ValueError, "aligned"),
        (2, frozen(matrix(3, 2)), ValueError, "read-only"),
        (1, matrix(5, 2), ExecutionError, MISMATCH),
    ],
)
def test_arrays_are_checked(code, index, value, error, message):
    arguments = [matrix(3, 4), matrix(4, 2), matrix(3, 2)]
    arguments[index] = value
    with pytest.raises(error, match=message):
        code.matmul(*arguments)


def test_scalars(code):
    values = (True, -128, 1.5, 1 + 2j, 2**62, 0.1)
    assert code.echo(*values) == values
    assert code.echo(False, 255, 1, 1, np.int8(1), 1)[:2] == (False, -1)
    assert code.error_function(0.5) == pytest.approx(0.5204998778)
    with pytest.raises(ValueError, match="argument 1 of @echo is i8, which cannot hold 256"):
        code.echo(True, 256, 1, 1, 1, 1)
    with pytest.raises(TypeError, match="argument 4 of @echo is index, but got float"):
        code.echo(True, 1, 1, 1, 1.0, 1)
    with pytest.raises(TypeError, match="takes 6 arguments, but got 0"):
        code.echo()


def test_results_outlive_the_code():
    given = np.array(7, np.int32)
    new, same, table, view = Module.parse(TEXT).jit(opt_level=0).buffers(3, 9, given)
    assert np.shares_memory(new, same) and np.shares_memory(view, given)
    del new, given
    gc.collect()
    assert (same.tolist(), table.tolist(), view.tolist()) == ([9, 9, 9], [4, 5], 7)


def test_what_cannot_be_called(code):
    assert "matmul" in code and "table" not in code
    with pytest.raises(KeyError, match="no function @nothing"):
        code["nothing"]
    with pytest.raises(TypeError, match="cannot pass a vector<4xf32>"):
        code["lanes"]
    with pytest.raises(TypeError, match="not the default calling convention"):
        code["bare"]


def test_after_lowering():
    assert Module.parse(COUNT).lower().jit().count(np.array([-2, 5, -1], np.int32)) == 3


def test_tensors_after_bufferization():
    module = Module.parse("""
        func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
          %c0 = arith.constant 0 : index
          %n = tensor.dim %a, %c0 : tensor<?xf32>
          %empty = tensor.empty(%n) : tensor<?xf32>
          %sum = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>)
              outs(%empty : tensor<?xf32>) -> tensor<?xf32>
          return %sum : tensor<?xf32>
        }
    """)
    add = module.run("one-shot-bufferize{bufferize-function-boundaries}").jit().add
    assert add(matrix(6)[::2], matrix(3)).tolist() == [0, 3, 6]


def test_shape_checks_leave_the_parallel_claim():
    module = Module.parse("""
        func.func @add(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
          linalg.add ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
          return
        }
    """)
    [verdict] = module.jit(explain=True).verdicts
    assert verdict.is_claim and verdict.applied


def test_imported_code_with_a_constructor():
    module = Module.from_llvm_ir("""
        @base = global i32 0
        @llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]
            [{i32, ptr, ptr} {i32 65535, ptr @start, ptr null}]
        define internal void @start() {
          store volatile i32 40, ptr @base
          ret void
        }
        define i32 @add(ptr %p) {
          %a = load i32, ptr %p
          %b = load i32, ptr @base
          %sum = add i32 %a, %b
          ret i32 %sum
        }
    """)
    assert module.jit().add(np.array([2], np.int32)) == 42


def test_libraries(tmp_path):
    module = Module.parse("""
        func.func private @acme_answer() -> i32
        func.func @ask() -> i32 {
          %x = call @acme_answer() : () -> i32
          return %x : i32
        }
    """)
    with pytest.raises(MLIRError, match="cannot load the code: .*acme_answer"):
        module.jit()
    library = tmp_path / "libacme.so"
    source = b"int acme_answer(void) { return 42; }"
    subprocess.run(["cc", "-shared", "-xc", "-", "-o", library], input=source, check=True)
    assert module.jit(libraries=[library]).ask() == 42


def test_another_target_is_refused():
    module = Module.parse('module attributes {llvm.target_triple = "wasm32-unknown-unknown"} {}')
    with pytest.raises(MLIRError, match="wasm32"):
        module.jit(cpu="generic")


def test_profile(tmp_path):
    module = Module.parse(COUNT)
    data = np.array([-1] + [1] * 99, np.int32)
    counting = module.jit(profile_generate=True)
    counting.count(-data)
    counting.reset_profile()
    assert [counting.count(data) for _ in range(3)] == [1, 1, 1]
    path = tmp_path / "count.profdata"
    path.write_bytes(counting.profile())

    applied = module.run(f"md-apply-profile{{file={path}}}")
    assert applied.find(symbol="count").prof["entry_count"] == 3
    assert applied.find("scf.if").prof["branch_weights"] == [3, 297]
    assert '"function_entry_count", i64 3' in module.compile("llvm", profile_use=path).text

    tuned = module.jit(profile_use=counting.profile())
    assert tuned.count(data) == 1 and tuned.count(-data[:10]) == 9
    assert any(event.key == "branch_weights" for event in tuned.audit)
    with pytest.raises(ValueError, match="profile_generate"):
        tuned.profile()
    with pytest.raises(MLIRError, match="<profile>"):
        module.jit(profile_use=b"junk")


def test_several_profiles():
    module = Module.parse(COUNT)
    counting = module.jit(profile_generate=True)
    profiles = []
    for _ in range(2):
        counting.count(np.ones(4, np.int32))
        profiles.append(counting.profile())
    with pytest.raises(MLIRError, match="would replace an earlier one"):
        module.compile(profile_use=profiles)
    last = profiles[1]
    for given in (bytearray(last), memoryview(last), [bytearray(last)], [last, last]):
        assert '"function_entry_count", i64 2' in module.compile("llvm", profile_use=given).text
    with pytest.raises(TypeError, match="a profile is bytes or a path, not int"):
        module.compile(profile_use=[1])


def test_copies_of_a_lowered_module_keep_its_signatures():
    lowered = Module.parse(COUNT).lower()
    for other in (pickle.loads(pickle.dumps(lowered)), Module.parse(lowered)):
        assert other.jit().count(np.array([-1, 1, -1], np.int32)) == 2
