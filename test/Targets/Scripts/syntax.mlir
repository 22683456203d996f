// RUN: md-opt %s --mlir-print-local-scope | md-opt --emit-bytecode | md-opt --mlir-print-op-generic \
// RUN:   | md-opt --mlir-print-local-scope | FileCheck %s
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // CHECK: transform.md.loop %{{.*}} <dim.0 = <parallel>, unroll.count = 4> : !transform.any_op
    transform.md.loop %root <unroll.count = 4, dim.0 = <parallel>> : !op
    // CHECK: transform.md.prof %{{.*}} <branch_weights = [1, 99]> :
    transform.md.prof %root <branch_weights = [1, 99]> : !op
    // CHECK: transform.md.attach %{{.*}} <invariant.load> :
    transform.md.attach %root <"invariant.load"> : !op
    // CHECK: transform.md.mark %{{.*}} <"acme.a" = 7{{.*}}> :
    transform.md.mark %root <"acme.a" = 7> : !op
    // CHECK: transform.md.block_mark %{{.*}} <"acme.b"> :
    transform.md.block_mark %root <"acme.b"> : !op
    // CHECK: transform.md.erase md.loop dim.1 unroll.count from
    transform.md.erase md.loop dim.1 unroll.count from %root : !op
    // CHECK: transform.md.erase md.loop unroll.count from
    transform.md.erase md.loop "llvm.loop.unroll.count" from %root : !op
    // CHECK: transform.md.match md.block_mark "acme.b" = -2 in
    %a = transform.md.match md.block_mark "acme.b" = -2 in %root : (!op) -> !op
    // CHECK: transform.md.get md.prof branch_weights[1] of
    %b = transform.md.get md.prof branch_weights[1] of %a : (!op) -> !transform.param<i64>
    // CHECK: transform.md.set md.loop vectorize.width of %{{.*}} to
    transform.md.set md.loop vectorize.width of %a to %b : !op, !transform.param<i64>
    // CHECK: transform.md.trip_count %{{.*}} dim 0 :
    %c = transform.md.trip_count %a dim 0 : (!op) -> !transform.any_param
    transform.yield
  }
}
