// RUN: md-opt %s --transform-interpreter --md-strict --mlir-print-local-scope | FileCheck %s
// CHECK: gpu.launch
// CHECK-NOT: scf.forall
// CHECK: memref.load {{.*}}range
// CHECK: } {md.loop = #md.loop<unroll.count = 2>}
!op = !transform.any_op
func.func @f(%a: memref<4x32x?xi32>, %b: memref<4x32x?xi32>, %n: index) {
  scf.forall (%i) in (4) {
    scf.forall (%j) in (32) {
      affine.for %k = 0 to %n {
        %x = memref.load %a[%i, %j, %k] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<4x32x?xi32>
        memref.store %x, %b[%i, %j, %k] : memref<4x32x?xi32>
      } {md.loop = #md.loop<unroll.count = 2>}
    } {mapping = [#gpu.thread<x>], md.loop = #md.loop<parallel>}
  } {mapping = [#gpu.block<x>], md.loop = #md.loop<parallel>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [32, 1, 1] : (!op) -> !op
    transform.yield
  }
}
