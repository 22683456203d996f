// A loop that a pass has made parallel is refused a claim, unless md proves it independent.
// RUN: md-opt %s --affine-parallelize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @one_buffer
// CHECK: affine.parallel
// CHECK-NOT: parallel = false
func.func @one_buffer(%a: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xf32>
    affine.store %x, %a[%i] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: func @fresh_buffer
// CHECK: affine.parallel
// CHECK-NOT: parallel = false
func.func @fresh_buffer(%a: memref<64xf32>) -> memref<64xf32> {
  %b = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xf32>
    affine.store %x, %b[%i] : memref<64xf32>
  }
  return %b : memref<64xf32>
}

// CHECK-LABEL: func @arguments_may_overlap
// CHECK: } {md.loop = #md.loop<parallel = false>}
func.func @arguments_may_overlap(%a: memref<64xf32>, %b: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xf32>
    affine.store %x, %b[%i] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: func @unknown_origin
// CHECK: } {md.loop = #md.loop<parallel = false>}
func.func @unknown_origin(%a: memref<64xf32>, %c: i1) {
  %b = memref.alloc() : memref<64xf32>
  %either = arith.select %c, %a, %b : memref<64xf32>
  affine.for %i = 0 to 63 {
    %x = affine.load %either[%i] : memref<64xf32>
    affine.store %x, %b[%i + 1] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: func @unknown_stride
// CHECK: } {md.loop = #md.loop<parallel = false>}
func.func @unknown_stride(%a: memref<64xf32, strided<[?]>>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xf32, strided<[?]>>
    %y = arith.addf %x, %x : f32
    affine.store %y, %a[%i] : memref<64xf32, strided<[?]>>
  }
  return
}

// The buffer that a loop carries is the one that it was given.
// CHECK-LABEL: func @carried_buffers
// CHECK: } {md.loop = #md.loop<parallel = false>}
func.func @carried_buffers(%a: memref<64xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<64xf32>
  %r:2 = scf.for %k = %c1 to %n step %c1 iter_args(%p = %a, %q = %b) -> (memref<64xf32>, memref<64xf32>) {
    affine.for %i = 0 to 63 {
      %x = affine.load %p[%i] : memref<64xf32>
      affine.store %x, %a[%i + 1] : memref<64xf32>
    }
    scf.yield %p, %q : memref<64xf32>, memref<64xf32>
  }
  return
}
