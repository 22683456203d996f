// RUN: md-opt %s --md-lower-to-llvm --md-strict | md-translate --mlir-to-llvmir | FileCheck %s

#group = #llvm.access_group<id = distinct[0]<>>

// Groups that are written as nodes stay beside the loop's.
// CHECK-LABEL: @nodes
// CHECK: store {{.*}} !llvm.access.group ![[LISTED:[0-9]+]]
// CHECK: store {{.*}} !llvm.access.group ![[LONE:[0-9]+]]
func.func @nodes(%a: memref<?xi32>, %b: memref<?xi32>, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {md.attach = #md.attach<access_groups = #md.node<#group>>} : memref<?xi32>
    memref.store %x, %b[%i] {md.attach = #md.attach<access_groups = #md.node<id = distinct[1]<>>>} : memref<?xi32>
  } {md.loop = #md.loop<parallel>}
  return
}

// A refusal overrules a dimension's groups.
// CHECK-LABEL: @refusal
// CHECK-NOT: !llvm.loop
func.func @refusal(%m: memref<?x?xf32>, %x: f32, %n: index) {
  scf.forall (%i, %j) in (%n, %n) {
    memref.store %x, %m[%i, %j] : memref<?x?xf32>
  } {md.loop = #md.loop<parallel = false, dim.0 = <parallel_accesses = [#group]>>}
  return
}

// CHECK: ![[LISTED]] = !{![[#]], ![[LOOP:[0-9]+]]}
// CHECK: ![[LONE]] = !{![[#]], ![[LOOP]]}
