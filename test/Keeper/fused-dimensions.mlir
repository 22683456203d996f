// The consumer reads the producer transposed, so the producer's first dimension becomes the second.
// RUN: md-opt %s --linalg-fuse-elementwise-ops --mlir-print-local-scope | FileCheck %s
// CHECK: linalg.generic {{.*}}#md.loop<dim.1 = <parallel = false>>
// CHECK-NOT: linalg.generic
#id = affine_map<(i, j) -> (i, j)>
func.func @f(%a: tensor<8x8xf32>, %o: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %e = tensor.empty() : tensor<8x8xf32>
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<8x8xf32>) outs(%e : tensor<8x8xf32>) attrs = {md.loop = #md.loop<dim.0 = <parallel = false>>} {
  ^bb0(%x: f32, %y: f32):
    %n = arith.negf %x : f32
    linalg.yield %n : f32
  } -> tensor<8x8xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<8x8xf32>) outs(%o : tensor<8x8xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.addf %x, %x : f32
    linalg.yield %s : f32
  } -> tensor<8x8xf32>
  return %c : tensor<8x8xf32>
}
