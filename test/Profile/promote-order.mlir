// Calls are rewritten from the end of a block, and reported from its start.
// RUN: md-opt --md-promote-calls --mlir-print-local-scope %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t

// REMARK: remark: promoted @common (60 of 100 calls)
// REMARK: remark: promoted @common (9 of 10 calls)

// CHECK: llvm.cond_br {{.*}}branch_weights = [60, 40]
// CHECK: ^bb3(%[[FIRST:.*]]: i32):
// CHECK: llvm.cond_br {{.*}}branch_weights = [9, 1]
// CHECK: llvm.call @common(%[[FIRST]])
// CHECK: llvm.call %arg0(%[[FIRST]])
// CHECK: ^bb6(%[[SECOND:.*]]: i32):
// CHECK: llvm.return %[[SECOND]]
llvm.func @common(i32) -> i32
llvm.func @caller(%f: !llvm.ptr, %x: i32) -> i32 {
  %y = llvm.call %f(%x) {md.prof = #md.prof<value_profile = <indirect_call_target, total = 100, [816977392839096990 = 60]>>} : !llvm.ptr, (i32) -> i32
  %z = llvm.call %f(%y) {md.prof = #md.prof<value_profile = <indirect_call_target, total = 10, [816977392839096990 = 9]>>} : !llvm.ptr, (i32) -> i32
  llvm.return %z : i32
}
