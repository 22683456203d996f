// An unused claim does not fail a strict build.
// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell --explain --md-strict -o %t.o > %t.txt
// RUN: FileCheck %s --input-file=%t.txt --implicit-check-not=claims.mlir

func.func private @external(index)

func.func @nest(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  // CHECK: claims.mlir:[[@LINE+1]]:3: applied: parallel: vectorized with width 8 and interleave count 4
  linalg.square ins(%a : memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}

func.func @with_call(%a: memref<?xf32>, %x: f32, %n: index) {
  // CHECK: claims.mlir:[[@LINE+1]]:3: ignored: parallel: the call of @external at {{.*}}.mlir:[[@LINE+3]]:5 is not covered by the claim, so LLVM takes the loop as sequential; not vectorized: call instruction cannot be vectorized; instruction cannot be vectorized; inline the call
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<parallel>}
  return
}

func.func @withheld(%a: memref<?xf32>, %t: memref<f32>, %n: index) {
  // CHECK: claims.mlir:[[@LINE+1]]:3: ignored: parallel: withheld the parallel claim: the loop writes an outside buffer at an address that does not depend on the iteration; this is the write (at {{.*}}.mlir:[[@LINE+3]]:5)
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.store %x, %t[] : memref<f32>
  }
  return
}
