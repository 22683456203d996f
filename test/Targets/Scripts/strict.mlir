// RUN: not md-opt %s --transform-interpreter --md-strict 2>&1 | FileCheck %s
// CHECK: error: dropped md.attach range {{.*}} in 'transform.loop.outline'
// CHECK-NOT: func.func
!op = !transform.any_op
func.func @f(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %f, %call = transform.loop.outline %l {func_name = "part"} : (!op) -> (!op, !op)
    transform.yield
  }
}
