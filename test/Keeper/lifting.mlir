// RUN: md-opt %s --lift-cf-to-scf --md-strict --mlir-print-local-scope | FileCheck %s

func.func private @s()

// CHECK: scf.while
// CHECK: scf.if
// CHECK: } {md.prof = #md.prof<branch_weights = [90, 10]>}
// CHECK: } attributes {md.loop = #md.loop<mustprogress, unroll.count = 4>}
func.func @loop(%c: i1) {
  cf.br ^head
^head:
  func.call @s() : () -> ()
  cf.cond_br %c, ^body, ^exit {md.prof = #md.prof<branch_weights = [90, 10]>}
^body:
  func.call @s() : () -> ()
  cf.br ^head {md.loop = #md.loop<unroll.count = 4, mustprogress>}
^exit:
  return
}

// The inner loop's claim must not land on the outer loop.
// CHECK-LABEL: @nest
// CHECK: memref.store
// CHECK: } attributes {md.loop = #md.loop<parallel>}
// CHECK: } attributes {md.loop = #md.loop<unroll.disable>}
func.func @nest(%m: memref<?xindex>, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^outer
^outer:
  cf.cond_br %c, ^inner(%c0 : index), ^exit
^inner(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^latch
^body:
  memref.store %i, %m[%i] : memref<?xindex>
  %next = arith.addi %i, %c1 : index
  cf.br ^inner(%next : index) {md.loop = #md.loop<parallel>}
^latch:
  cf.br ^outer {md.loop = #md.loop<unroll.disable>}
^exit:
  return
}
