// RUN: md-opt %s --convert-md-to-llvm --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s --convert-md-to-llvm --convert-llvm-to-md --mlir-print-local-scope | FileCheck %s --check-prefix=BACK
// RUN: md-opt %s --convert-md-to-llvm=stock=true --verify-diagnostics --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=STOCK --implicit-check-not=md.

// CHECK-LABEL: @exact
// CHECK-SAME: attributes {function_entry_count = 7 : i64}
// CHECK-NOT: md.
// BACK-LABEL: @exact
// BACK-SAME: #md.prof<entry_count = 7>
llvm.func @exact(%p: !llvm.ptr, %c: i1) attributes {md.prof = #md.prof<entry_count = 7>} {
  llvm.br ^head
^head:
  // CHECK: llvm.load %arg0 invariant dereferenceable<bytes = 8> {nontemporal}
  %q = llvm.load %p {md.attach = #md.attach<"nontemporal" = #md.node<1>, "invariant.load", "dereferenceable" = #md.node<8 : i64>>} : !llvm.ptr -> !llvm.ptr
  // CHECK: llvm.cond_br %arg1 weights([1, -1431655766]), ^bb1, ^bb2 {loop_annotation = #llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = true>}
  // BACK: md.loop = #md.loop<mustprogress, unroll.count = 4>
  llvm.cond_br %c, ^head, ^exit {md.loop = #md.loop<unroll.count = 4, mustprogress>, md.prof = #md.prof<branch_weights = [1, 8589934590]>}
^exit:
  llvm.return
}

// CHECK-LABEL: @inexact
// STOCK-LABEL: @inexact
llvm.func @inexact(%c: i1) {
  // expected-warning @+1 {{dropped md.prof branch_weights = [5, 6] in 'convert-md-to-llvm': stock MLIR cannot express it on 'llvm.select'}}
  %x = llvm.select %c, %c, %c {md.prof = #md.prof<branch_weights = [5, 6]>} : i1, i1
  %one = llvm.mlir.constant(1 : i32) {md.block_mark = #md.mark<"acme.phase" = 2>} : i32
  // CHECK: llvm.br ^bb1 {md.attach = #md.attach<"md.block_mark" = #md.node<#md.node<"acme.phase", 2 : i32>>>}
  // BACK: llvm.br ^bb1 {md.block_mark = #md.mark<"acme.phase" = 2>}
  // expected-warning @+1 {{dropped md.block_mark "acme.phase" = 2}}
  llvm.br ^head
^head:
  // CHECK: {md.attach = #md.attach<"llvm.loop" = #md.node<self, #md.node<"llvm.loop.unroll.count", 4 : i32>,
  // CHECK-SAME: #md.node<"llvm.loop.unroll.followup_all", #md.node<"llvm.licm.disable">>>,
  // CHECK-SAME: "prof" = #md.node<"branch_weights", "expected", 9 : i32, 1 : i32>>}
  // BACK: {md.loop = #md.loop<unroll.count = 4, unroll.followup_all = <licm.disable>>, md.prof = #md.prof<branch_weights = expected [9, 1]>}
  // STOCK: llvm.cond_br %arg0 weights([9, 1]), ^bb1, ^bb2 {loop_annotation = #llvm.loop_annotation<unroll = <count = 4 : i32>>}
  // expected-warning @+2 {{dropped md.loop unroll.followup_all = <licm.disable>}}
  // expected-warning @+1 {{stock MLIR has the weights, but not their origin}}
  llvm.cond_br %c, ^head, ^exit {md.loop = #md.loop<unroll.count = 4, unroll.followup_all = <licm.disable>>, md.prof = #md.prof<branch_weights = expected [9, 1]>}
^exit:
  llvm.return
}
