// RUN: md-opt %s --transform-interpreter --md-strict --mlir-print-local-scope | FileCheck %s
!op = !transform.any_op
// CHECK-LABEL: func @f
// CHECK-SAME: memref<f32> {md.fact = #md.fact<align = 16, noalias, readonly>}
// CHECK-SAME: md.prof = #md.prof<entry_count = 9>
func.func @f(%m: memref<?x?xf32>, %a: memref<f32> {md.fact = #md.fact<readonly>}, %n: index) {
  // CHECK: memref.load {{.*}}{md.attach = #md.attach<invariant.load, "acme.old" = #md.node<>>,
  // CHECK-SAME: md.block_mark = #md.mark<"acme.phase" = 2>, md.fact = #md.fact<noundef>, md.mark = #md.mark<"acme.b" = 1>}
  %x = memref.load %a[] {md.attach = #md.attach<"acme.old">, md.mark = #md.mark<"acme.a">} : memref<f32>
  // CHECK: } {md.loop = #md.loop<dim.0 = <parallel, unroll.count = 3, unroll_and_jam.disable>, interleave.count = 2, vectorize.width = 16>}
  scf.forall (%i, %j) in (%n, %n) {
    memref.store %x, %m[%i, %j] : memref<?x?xf32>
  } {md.loop = #md.loop<parallel, vectorize.width = 4, mustprogress>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %x = transform.md.match md.mark "acme.a" in %root : (!op) -> !op
    transform.md.prof %f <entry_count = 9> : !op
    transform.md.fact %f argument 1 <noalias, align = 16> : !op
    transform.md.fact %x <noundef> : !op
    transform.md.attach %x <"invariant.load"> : !op
    transform.md.mark %x <"acme.b" = 1> : !op
    transform.md.block_mark %x <"acme.phase" = 2> : !op
    transform.md.erase md.mark "acme.a" from %x : !op
    transform.md.erase md.mark "acme.absent" from %x : !op
    transform.md.loop %l <vectorize.width = 16, dim.0 = <unroll_and_jam.disable>> : !op
    transform.md.loop %l <interleave.count = 2> : !op
    %three = transform.param.constant 3 : i64 -> !transform.param<i64>
    transform.md.set md.loop dim.0 unroll.count of %l to %three : !op, !transform.param<i64>
    transform.md.erase md.loop mustprogress from %l : !op
    transform.md.erase md.loop dim.1 parallel from %l : !op
    transform.yield
  }
}
