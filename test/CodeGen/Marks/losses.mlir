// A mark that no instruction is left to carry is reported, with the stage.
// REQUIRES: x86-target
// RUN: md-compile %s -O2 -mtriple=x86_64-linux-gnu -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: rm %t.o && not md-compile %s -O2 -mtriple=x86_64-linux-gnu --md-strict -o %t.o 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not test -e %t.o
// STRICT: error: lost md.mark "dead"

llvm.func @overwritten(%p: !llvm.ptr, %x: i64, %y: i32) {
  // CHECK: losses.mlir:[[@LINE+1]]:3: warning: lost md.mark "dead" of @overwritten in 'DSEPass'
  llvm.store %y, %p {md.mark = #md.mark<"dead">} : i32, !llvm.ptr
  llvm.store %x, %p : i64, !llvm.ptr
  llvm.return
}

// The value that replaces it was there before, and does not get the mark.
llvm.func @simplified(%x: i64, %y: i64, %z: i64) -> i64 {
  %a = llvm.sub %x, %y : i64
  %b = llvm.add %a, %z : i64
  // CHECK: losses.mlir:[[@LINE+1]]:8: warning: lost md.mark "undone" of @simplified in '
  %c = llvm.sub %b, %z {md.mark = #md.mark<"undone">} : i64
  llvm.return %c : i64
}

llvm.func @external()
// CHECK: losses.mlir:[[@LINE+1]]:1: warning: lost md.mark "helper" of @callee in 'InlinerPass': the function was deleted
llvm.func internal @callee() attributes {md.mark = #md.mark<"helper">} {
  llvm.call @external() : () -> ()
  llvm.return
}
// The call inside does not get the mark.
llvm.func @caller() {
  // CHECK: losses.mlir:[[@LINE+1]]:3: warning: lost md.mark "inlined" of @caller in 'InlinerPass'
  llvm.call @callee() {md.mark = #md.mark<"inlined">} : () -> ()
  llvm.return
}

llvm.func @unreachable(%p: !llvm.ptr, %x: i64) {
  %true = llvm.icmp "eq" %x, %x : i64
  llvm.cond_br %true, ^end, ^never
^never:
  llvm.store %x, %p {md.block_mark = #md.mark<"never">} : i64, !llvm.ptr
  // CHECK: warning: lost md.block_mark "never" of @unreachable in '
  llvm.br ^end
^end:
  llvm.return
}

llvm.func @free(%x: i64) -> i32 {
  // CHECK: losses.mlir:[[@LINE+1]]:8: warning: lost md.mark "no code" of @free in 'instruction selection'
  %y = llvm.trunc %x {md.mark = #md.mark<"no code">} : i64 to i32
  llvm.return %y : i32
}
