// RUN: md-opt %s --split-input-file --inline --mlir-print-local-scope --verify-diagnostics | FileCheck %s

func.func private @work()

// The call makes a quarter of the entries.
// CHECK-LABEL: @callee
// CHECK-SAME: entry_count = 300
// CHECK: call @work() {md.prof = #md.prof<branch_weights = [30]>}
// CHECK: branch_weights = [30, 270]
func.func @callee(%c: i1) attributes {md.prof = #md.prof<entry_count = 400>} {
  scf.if %c {
    func.call @work() {md.prof = #md.prof<branch_weights = [40]>} : () -> ()
  } {md.prof = #md.prof<branch_weights = [40, 360]>}
  return
}

// CHECK-LABEL: @caller
// CHECK-SAME: entry_count = 100
// CHECK: call @work() {md.prof = #md.prof<branch_weights = [10]>}
// CHECK: branch_weights = [10, 90]
func.func @caller(%c: i1) attributes {md.prof = #md.prof<entry_count = 100>} {
  call @callee(%c) {md.prof = #md.prof<branch_weights = [100]>} : (i1) -> ()
  return
}

// -----

func.func private @allocate() -> memref<8xf32> {
  %m = memref.alloc() {md.prof = #md.prof<call_stack = [1], heap_contexts = [<"cold", [1, 2, 9]>, <"notcold", [1, 3]>]>} : memref<8xf32>
  return %m : memref<8xf32>
}

// CHECK-LABEL: @two_contexts
// CHECK: memref.alloc() {md.prof = #md.prof<call_stack = [1, 2], heap_contexts = [<"cold", [1, 2, 9]>]>}
// CHECK: memref.alloc() {md.prof = #md.prof<call_stack = [1, 3], heap_contexts = [<"notcold", [1, 3]>]>}
// CHECK: memref.alloc() :
func.func @two_contexts() -> (memref<8xf32>, memref<8xf32>, memref<8xf32>) {
  %a = call @allocate() {md.prof = #md.prof<call_stack = [2]>} : () -> memref<8xf32>
  %b = call @allocate() {md.prof = #md.prof<call_stack = [3]>} : () -> memref<8xf32>
  %c = call @allocate() {md.prof = #md.prof<call_stack = [4]>} : () -> memref<8xf32>
  return %a, %b, %c : memref<8xf32>, memref<8xf32>, memref<8xf32>
}

// -----

func.func private @work()
func.func @callee(%c: i1) {
  scf.if %c {
    // expected-warning @+1 {{dropped md.prof branch_weights = [40] in 'inline': it cannot be divided among the copies of its op}}
    func.call @work() {md.prof = #md.prof<branch_weights = [40]>} : () -> ()
  } {md.prof = #md.prof<branch_weights = [1, 99]>}
  return
}

// Without counts a ratio still holds, and it follows the caller's negation.
// CHECK-LABEL: @share_unknown
// CHECK: call @work() :
// CHECK: branch_weights = [1, 99]
func.func @share_unknown(%c: i1) {
  call @callee(%c) : (i1) -> ()
  return
}
