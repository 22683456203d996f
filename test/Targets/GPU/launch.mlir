// Upstream's spelling of a fact reaches the kernel too, and a power is the device library's.
// REQUIRES: nvptx-target
// RUN: md-compile -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 --emit=asm %s | FileCheck %s
// CHECK: ld.global.nc

func.func @f(%a: memref<64xf32> {llvm.noalias}, %b: memref<64xf32> {llvm.noalias}, %n: i32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : memref<64xf32>
    %y = math.fpowi %x, %n : f32, i32
    memref.store %y, %b[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}
