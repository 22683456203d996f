// RUN: md-opt %s --verify-diagnostics --split-input-file --md-unify-latches --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_bare_latch
// CHECK: cf.br ^bb1{{$}}
// CHECK-COUNT-2: {md.loop = #md.loop<unroll.count = 2>}
func.func @one_bare_latch(%c: i1) {
  cf.br ^head
^head:
  // expected-warning @+2 {{the latches of this loop disagree, so LLVM will ignore their properties; --md-unify-latches}}
  // expected-note @+1 {{this latch has #md.loop<unroll.count = 2>}}
  cf.cond_br %c, ^head, ^tail {md.loop = #md.loop<unroll.count = 2>}
^tail:
  // expected-note @+1 {{this latch has no bag}}
  cf.cond_br %c, ^head, ^exit
^exit:
  return
}

// -----

// CHECK-LABEL: @conflicts
// CHECK-COUNT-2: {md.loop = #md.loop<licm.disable>}
func.func @conflicts(%c: i1) {
  cf.br ^head
^head:
  // expected-warning @+4 {{the latches of this loop disagree}}
  // expected-note @+3 {{this latch has}}
  // expected-warning @+2 {{dropped md.loop mustprogress in 'md-unify-latches': another latch of the loop disagrees}}
  // expected-warning @+1 {{dropped md.loop unroll.count = 2}}
  cf.cond_br %c, ^head, ^tail {md.loop = #md.loop<unroll.count = 2, mustprogress, licm.disable>}
^tail:
  // expected-note @+2 {{this latch has}}
  // expected-warning @+1 {{dropped md.loop unroll.disable}}
  cf.cond_br %c, ^head, ^exit {md.loop = #md.loop<unroll.disable>}
^exit:
  return
}

// -----

// Two ways in are not two latches.
// CHECK-LABEL: @two_entries
// CHECK: {md.loop = #md.loop<unroll.count = 2>}
// CHECK-NOT: md.loop
func.func @two_entries(%c: i1) {
  cf.cond_br %c, ^head, ^other
^other:
  cf.br ^head
^head:
  cf.cond_br %c, ^head, ^exit {md.loop = #md.loop<unroll.count = 2>}
^exit:
  return
}
