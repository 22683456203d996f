// REQUIRES: llvm-22
// RUN: md-opt %s --verify-diagnostics --md-derive-parallel --convert-linalg-to-loops --md-assign-access-groups | FileCheck %s

// The same accesses are safe where the buffers cannot overlap.
// CHECK-LABEL: @distinct_buffers
// CHECK-COUNT-4: md.attach
func.func @distinct_buffers(%x: memref<?xf32>, %y: memref<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a, %b = memref.distinct_objects %x, %y : memref<?xf32>, memref<?xf32>
  scf.forall (%i) in (%n) {
    %even = arith.muli %i, %c2 : index
    %odd = arith.addi %even, %c1 : index
    %p = memref.load %a[%even] : memref<?xf32>
    memref.store %p, %b[%odd] : memref<?xf32>
    %q = memref.load %a[%odd] : memref<?xf32>
    memref.store %q, %b[%even] : memref<?xf32>
  }
  return
}
