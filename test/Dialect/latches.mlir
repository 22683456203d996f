// RUN: md-opt %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=warning

// Each loop of a region gets its warning, though the way into the second has the bag of a latch.
func.func @two_loops(%c: i1) {
  cf.br ^first
^first:
  cf.cond_br %c, ^first, ^tail
^tail:
  // CHECK: latches.mlir:[[@LINE+1]]:3: warning: the latches of this loop disagree
  cf.cond_br %c, ^first, ^second {md.loop = #md.loop<unroll.count = 2>}
^second:
  // CHECK: latches.mlir:[[@LINE+1]]:3: warning: the latches of this loop disagree
  cf.cond_br %c, ^second, ^last {md.loop = #md.loop<unroll.count = 2>}
^last:
  cf.cond_br %c, ^second, ^exit
^exit:
  return
}

// CHECK: latches.mlir:[[@LINE+1]]:1: warning: the latches of this loop disagree
func.func @no_locations(%c: i1) {
  cf.br ^head
^head:
  cf.cond_br %c, ^head, ^tail {md.loop = #md.loop<unroll.count = 2>} loc(unknown)
^tail:
  cf.cond_br %c, ^head, ^exit loc(unknown)
^exit:
  return
}
