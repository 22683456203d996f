// When a script overrides a hint, the audit does not say that the old value is on the loop.
// RUN: md-opt %s --transform-interpreter --md-audit --mlir-print-local-scope 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="moved md.loop"
// CHECK: rescaled md.loop unroll.count = 4 {{.*}} it is now md.loop unroll.count = 8
// CHECK: } {md.loop = #md.loop<unroll.count = 8>}
func.func @f(%a: memref<64xf32>, %x: f32) {
  linalg.fill {md.loop = #md.loop<unroll.count = 4>} ins(%x : f32) outs(%a : memref<64xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.convert_to_loops %g : (!transform.any_op) -> !transform.any_op
    %h = transform.param.constant #md.loop<unroll.count = 8> -> !transform.any_param
    transform.annotate %l "md.loop" = %h : !transform.any_op, !transform.any_param
    transform.yield
  }
}
