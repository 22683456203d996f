// Selection joins pairs of 16-byte accesses, each with its own copy of the address.
// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell -o %t.o 2>&1 | count 0
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s

// CHECK: @copy instruction load: vmovups ({{.*}}), %ymm
// CHECK: @copy instruction store: vmovups %ymm
func.func @copy(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] {md.mark = #md.mark<"load">} : memref<?xf32>
    memref.store %x, %b[%i] {md.mark = #md.mark<"store">} : memref<?xf32>
  } {md.loop = #md.loop<parallel, vectorize.width = 4, unroll.count = 2>}
  return
}
