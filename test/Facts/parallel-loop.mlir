// An assumption in a parallel loop does not make LLVM take it for a sequential one.
// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=skylake --emit=llvm | FileCheck %s --implicit-check-not=memcheck
// CHECK: @llvm.masked.gather
func.func @gather(%table: memref<?xf32>, %at: memref<?xi32>, %out: memref<?xf32>, %n: index) {
  scf.forall (%i) in (%n) {
    %j = memref.load %at[%i] : memref<?xi32>
    %k = arith.index_cast %j {md.fact = #md.fact<range = [0, 1023]>} : i32 to index
    %x = memref.load %table[%k] : memref<?xf32>
    memref.store %x, %out[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 8>}
  return
}
