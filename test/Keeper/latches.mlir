// RUN: md-opt %s --convert-scf-to-cf --canonicalize --verify-diagnostics --mlir-print-local-scope | FileCheck %s

func.func private @more() -> i1
func.func private @work()

// The latch only forwards, so both branches before it become back edges.
// CHECK-LABEL: @bypassed_latch
// CHECK: cf.br ^bb1{{$}}
// CHECK: cf.cond_br %0, ^bb2, ^bb4{{$}}
// CHECK: cf.cond_br %arg0, ^bb3, ^bb1 {md.loop = #md.loop<mustprogress, unroll.count = 3>}
// CHECK: cf.br ^bb1 {md.loop = #md.loop<mustprogress, unroll.count = 3>}
func.func @bypassed_latch(%busy: i1) {
  scf.while : () -> () {
    %c = func.call @more() : () -> i1
    scf.condition(%c)
  } do {
    scf.if %busy { func.call @work() : () -> () }
    scf.yield
  } attributes {md.loop = #md.loop<unroll.count = 3, mustprogress>}
  return
}

// The inner loop's fact must not become the outer loop's.
// CHECK-LABEL: @one_branch_for_two_loops
// CHECK: cf.cond_br %1, ^bb2, ^bb1 {md.loop = #md.loop<unroll.count = 3>}
func.func @one_branch_for_two_loops() {
  cf.br ^outer
^outer:
  %a = func.call @more() : () -> i1
  cf.cond_br %a, ^inner, ^exit
^inner:
  %b = func.call @more() : () -> i1
  // expected-warning @+1 {{dropped md.loop mustprogress in 'canonicalize': its loop now shares a branch or a header with another}}
  cf.cond_br %b, ^inner, ^latch {md.loop = #md.loop<unroll.count = 3, mustprogress>}
^latch:
  // expected-warning @+1 {{dropped md.loop licm.disable in 'canonicalize': its back edge is now part of an inner loop's branch}}
  cf.br ^outer {md.loop = #md.loop<licm.disable>}
^exit:
  return
}
