// A verdict tells when it holds for only some copies of a loop.
// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu --explain -o %t.o 2>&1 | FileCheck %s

func.func private @use(f32)

// Unswitching gives one copy with the call, and one without.
func.func @unswitched(%a: memref<?xf32>, %b: memref<?xf32>, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: copies.mlir:[[@LINE+1]]:3: applied: vectorize.width = 4: vectorized {{.*}}, though not in every copy of the loop
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    scf.if %c { func.call @use(%x) : (f32) -> () }
    memref.store %x, %b[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 4>}
  return
}

// The remainder loop is no such copy.
func.func @whole(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: copies.mlir:[[@LINE+1]]:3: applied: vectorize.width = 4: vectorized with width 4 and interleave count {{[0-9]+$}}
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    memref.store %x, %b[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 4>}
  return
}
