// RUN: md-opt %s --affine-parallelize --convert-linalg-to-parallel-loops --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s --affine-parallelize --convert-linalg-to-parallel-loops --lower-affine --canonicalize \
// RUN:   --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4 --md-lower-to-llvm | FileCheck %s --check-prefix=LOWERED

// CHECK-LABEL: @may_overlap
// CHECK: } {md.loop = #md.loop<parallel = false>}
// LOWERED-LABEL: @may_overlap
// LOWERED-NOT: access_groups
func.func @may_overlap(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %x = affine.load %a[%i, %j] : memref<?x?xf32>
      affine.store %x, %b[%i + 1, %j + 1] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @one_buffer_two_maps
// CHECK: } {md.loop = #md.loop<parallel = false>}
// LOWERED-LABEL: @one_buffer_two_maps
// LOWERED-NOT: access_groups
func.func @one_buffer_two_maps(%a: memref<64xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<64xf32>) outs(%a : memref<64xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// CHECK-LABEL: @fresh_buffer
// CHECK: affine.parallel
// CHECK-NOT: md.loop
// LOWERED-LABEL: @fresh_buffer
// LOWERED: access_groups
func.func @fresh_buffer(%a: memref<?xf32>) -> memref<65xf32> {
  %b = memref.alloc() : memref<65xf32>
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.store %x, %b[%i + 1] : memref<65xf32>
  }
  return %b : memref<65xf32>
}
