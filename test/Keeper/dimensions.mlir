// An item of a dimension is on that dimension, wherever it has gone.
// RUN: md-opt %s --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @interchange
// CHECK: md.loop = #md.loop<dim.0 = <unroll.count = 5>, unroll.count = 3>
#id = affine_map<(i, j) -> (i, j)>
func.func @interchange(%a: memref<8x16xf32>, %b: memref<8x16xf32>) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<8x16xf32>) outs(%b : memref<8x16xf32>)
      attrs = {md.loop = #md.loop<dim.0 = <unroll.count = 3>, unroll.count = 5>} {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %i = transform.structured.interchange %g iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @interchange_then_loops
// CHECK: scf.for {{.*}} to %c16
// CHECK-NEXT: scf.for {{.*}} to %c8
// CHECK: } {md.loop = #md.loop<unroll.count = 3>}
// CHECK-NEXT: } {md.loop = #md.loop<unroll.count = 5>}
#id = affine_map<(i, j) -> (i, j)>
func.func @interchange_then_loops(%a: memref<8x16xf32>, %b: memref<8x16xf32>) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<8x16xf32>) outs(%b : memref<8x16xf32>)
      attrs = {md.loop = #md.loop<dim.0 = <unroll.count = 3>, unroll.count = 5>} {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %i = transform.structured.interchange %g iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.convert_to_loops %i : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}

// -----

// The ops that start and finish a tiled reduction are other loops.
// CHECK-LABEL: func @tiled_reduction
// CHECK: linalg.fill ins
// CHECK: linalg.generic {{.*}}vectorize.width = 4
// CHECK-NOT: md.loop
// CHECK: linalg.reduce
// CHECK-NOT: md.loop
// CHECK: return
func.func @tiled_reduction(%a: tensor<8x64xf32>, %o: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<8x64xf32>) outs(%o : tensor<8xf32>) attrs = {md.loop = #md.loop<vectorize.width = 4>} {
  ^bb0(%x: f32, %s: f32):
    %t = arith.addf %x, %s : f32
    linalg.yield %t : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %g by tile_sizes = [0, 16]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
