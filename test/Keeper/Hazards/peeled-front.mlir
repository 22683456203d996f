// Upstream peels the first iteration even off a loop that never runs, where a fact need not hold.
// RUN: md-opt %s --scf-for-loop-peeling=peel-front --mlir-print-local-scope 2>&1 | FileCheck %s
// CHECK: warning: dropped md.attach {{.*}}noundef
// CHECK: func @f
// CHECK: memref.load
// CHECK-NOT: noundef
// CHECK: scf.for {{.*}} to %arg1
// CHECK-NEXT: memref.load {{.*}}noundef
func.func @f(%a: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"noundef">} : memref<?xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %a[%i] : memref<?xi32>
  }
  return
}
