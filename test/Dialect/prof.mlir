// RUN: md-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s | md-opt --emit-bytecode | md-opt --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s | FileCheck %s --check-prefix=ALIAS

// ALIAS: #prof = #md.prof<entry_count = 2590>
// ALIAS: func.func @plain() attributes {md.prof = #prof}
// CHECK: @plain() attributes {md.prof = #md.prof<entry_count = 2590>}
func.func @plain() attributes {md.prof = #md.prof<entry_count = 2590>} { return }

// CHECK: #md.prof<entry_count = synthetic 18446744073709551615 imports [123, 456]>
func.func @imports() attributes {md.prof = #md.prof<entry_count = synthetic 18446744073709551615 imports [123, 456]>} { return }

// CHECK: #md.prof<unknown = "outliner">
func.func @unknown() attributes {md.prof = #md.prof<unknown = "outliner">} { return }

func.func @branches(%c: i1, %n: index, %fn: () -> ()) {
  // CHECK: #md.prof<branch_weights = [1, 5000000000]>
  scf.if %c {} {md.prof = #md.prof<branch_weights = [1, 5000000000]>}
  // CHECK: #md.prof<branch_weights = expected [2000, 1]>
  scf.if %c {} {md.prof = #md.prof<branch_weights = expected [2000, 1]>}
  // CHECK: #md.prof<branch_weights = [5, 7] : i64>
  %s = arith.select %c, %n, %n {md.prof = #md.prof<branch_weights = [5, 7] : i64>} : index
  // CHECK: #md.prof<branch_weights = [99, 1]>
  affine.for %i = 0 to %n {} {md.prof = #md.prof<branch_weights = [99, 1]>}

  // CHECK: #md.prof<branch_weights = [100], call_stack = [1],
  // CHECK-SAME: heap_contexts = [<"cold", [1, 2]>, <"notcold", [1, 3], sizes = [9 = 400]>],
  // CHECK-SAME: value_profile = <indirect_call_target, total = 100, [555 = 80, 777 = 20]>,
  // CHECK-SAME: "acme.flag", "acme.misses" = [7, "l2"]>
  func.call_indirect %fn() {md.prof = #md.prof<
      "acme.misses" = [7, "l2"], "acme.flag", branch_weights = [100],
      value_profile = <0, total = 100, [555 = 80, 777 = 20]>,
      heap_contexts = [<"cold", [1, 2]>, <"notcold", [1, 3], sizes = [9 = 400]>],
      call_stack = [1]>} : () -> ()
  return
}
