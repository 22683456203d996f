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
