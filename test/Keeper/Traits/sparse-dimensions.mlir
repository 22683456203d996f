// With a column-major matrix the loop over rows (dim.0) is the inner one, and gets unroll.count = 3.
// RUN: md-opt %s --sparse-reinterpret-map --sparsification --mlir-print-local-scope | FileCheck %s
// CHECK: unroll.count = 3
// CHECK: unroll.count = 5
#CSC = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
func.func @spmv(%A: tensor<?x?xf32, #CSC>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%A, %x : tensor<?x?xf32, #CSC>, tensor<?xf32>) outs(%y : tensor<?xf32>)
      attrs = {md.loop = #md.loop<dim.0 = <unroll.count = 3>, dim.1 = <unroll.count = 5>>} {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    %s = arith.addf %c, %m : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
