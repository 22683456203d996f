// REQUIRES: x86-target
// RUN: md-opt %s | md-opt | FileCheck %s --check-prefix=SYNTAX
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu --emit=llvm | FileCheck %s --check-prefix=IR
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -o %t.o 2>&1 | FileCheck %s --check-prefix=LOST --implicit-check-not=warning:
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s --check-prefixes=CHECK,VECTOR
// RUN: md-compile %s -O0 -mtriple=x86_64-linux-gnu -o %t.o
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s
// RUN: llvm-strings %t.o | not grep -e md.mark_ptr -e annotation

// SYNTAX: md.mark_ptr %{{.*}} : !llvm.ptr
// IR: call ptr @llvm.ptr.annotation
// CHECK:      @pointer instruction io=1: movl (
// CHECK-NEXT: @pointer instruction io=1: movl %{{.*}}, 0x4(
// CHECK-NEXT: @pointer instruction own: movl %{{.*}}, 0x4(
// CHECK-NOT:  @pointer
llvm.func @pointer(%p: !llvm.ptr, %q: !llvm.ptr) -> i32 {
  %io = md.mark_ptr %p with <"io" = 1> : !llvm.ptr
  %x = llvm.load %io : !llvm.ptr -> i32
  %next = llvm.getelementptr %io[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %next {md.mark = #md.mark<"own">} : i32, !llvm.ptr
  llvm.store %x, %q : i32, !llvm.ptr
  llvm.return %x : i32
}

// The store does not exist yet, and the load is through another buffer.
// CHECK-NOT: @buffer instruction out: mov{{[a-z]+}} {{[-x0-9a-f]*}}(
// CHECK:     @buffer instruction out: mov
// VECTOR-SAME: ups %xmm
// CHECK-NOT: @buffer instruction out: mov{{[a-z]+}} {{[-x0-9a-f]*}}(
func.func @buffer(%a: memref<64xf32>, %b: memref<64xf32>) {
  %out = md.mark_ptr %b with <"out"> : memref<64xf32>
  linalg.square ins(%a : memref<64xf32>) outs(%out : memref<64xf32>)
  return
}

llvm.func @external(!llvm.ptr)
llvm.func @escapes(%p: !llvm.ptr) {
  // LOST: pointer.mlir:[[@LINE+1]]:9: warning: lost md.mark "io" = 1 of @escapes in 'resolution of marked pointers': the pointer is stored or leaves
  %io = md.mark_ptr %p with <"io" = 1> : !llvm.ptr
  llvm.call @external(%io) : (!llvm.ptr) -> ()
  llvm.return
}
