import platform
import re

import numpy as np
import pytest
from mlir_md import ExecutionError, MLIRError, Module

FAULTS = """\
func.func @get(%a: memref<?xi32>, %i: index) -> i32 {
  %x = affine.load %a[symbol(%i)] : memref<?xi32>
  return %x : i32
}
func.func @insist(%ok: i1) {
  cf.assert %ok, "it is not so"
  return
}
func.func @recurse(%n: i64) -> i64 {
  %x = call @recurse(%n) : (i64) -> i64
  return %x : i64
}
llvm.func @dereference(%p: !llvm.ptr) -> i32 {
  %x = llvm.load %p : !llvm.ptr -> i32
  llvm.return %x : i32
}
"""


def test_faults_in_compiled_code():
    code = Module.parse(FAULTS).jit(opt_level=0)
    for _ in range(2):
        with pytest.raises(ExecutionError, match="@insist: it is not so"):
            code.insist(False)
        with pytest.raises(ExecutionError, match="@dereference: crashed"):
            code.dereference(None)
        with pytest.raises(ExecutionError, match="@recurse: crashed"):
            code.recurse(1)
        assert code.get(np.array([4, 5], np.int32), 1) == 5


def test_bounds():
    code = Module.parse(FAULTS, "faults.mlir").jit(check_bounds=True)
    data = np.array([4, 5], np.int32)
    assert code.get(data, 1) == 5
    for index in (-1, 2):
        with pytest.raises(ExecutionError, match="out-of-bounds access") as raised:
            code.get(data, index)
        assert re.search('faults.mlir"?:2:8', str(raised.value))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the intrinsic is x86's")
def test_fatal_error_in_the_code_generator():
    module = Module.from_llvm_ir("""
        define i32 @crc(i32 %a, i32 %b) {
          %x = call i32 @llvm.x86.sse42.crc32.32.32(i32 %a, i32 %b)
          ret i32 %x
        }
    """)
    with pytest.raises(MLIRError, match="Cannot select"):
        module.compile(cpu="x86-64")
    assert "crc32" in module.compile("asm", features="+crc32").text


def test_nesting_that_overflows_the_stack():
    with pytest.raises(MLIRError):
        Module.parse("module attributes {acme.deep = " + "[" * 20_000_000)
    assert Module.parse("func.func private @f()").find().symbol == "f"
