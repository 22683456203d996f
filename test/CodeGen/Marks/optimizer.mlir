// Marks follow their instructions through LLVM's optimizer.
// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell --md-strict -o %t.o
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s

// Nothing of the tracking is left in the IR.
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell --emit=llvm \
// RUN:   | FileCheck %s --check-prefix=IR --implicit-check-not=md.sites --implicit-check-not='!dbg'
// IR: load <8 x float>{{.*}} !md.mark

llvm.func @external(i64)

// CHECK: @vectorized block body: vmovups
// CHECK-NEXT: @vectorized instruction load: vmovups
// CHECK-NEXT: @vectorized instruction mul: vmulps
// CHECK-NEXT: @vectorized instruction store: vmovups
func.func @vectorized(%a: memref<1024xf32>, %b: memref<1024xf32>) {
  affine.for %i = 0 to 1024 {
    %x = affine.load %a[%i] {md.mark = #md.mark<"load">} : memref<1024xf32>
    %y = arith.mulf %x, %x {md.mark = #md.mark<"mul">, md.block_mark = #md.mark<"body">} : f32
    affine.store %y, %b[%i] {md.mark = #md.mark<"store">} : memref<1024xf32>
  } {md.loop = #md.loop<parallel, interleave.count = 1, unroll.disable>}
  return
}

// CHECK-NEXT: @interleave_group instruction odd: vmulss
// CHECK-NEXT: @interleave_group instruction odd: vmovups
// CHECK-NEXT: @interleave_group instruction odd: vmovups
func.func @interleave_group(%a: memref<2048xf32>, %b: memref<1024xf32>) {
  affine.for %i = 0 to 1024 {
    %x = affine.load %a[2 * %i] : memref<2048xf32>
    %y = affine.load %a[2 * %i + 1] {md.mark = #md.mark<"odd">} : memref<2048xf32>
    %z = arith.mulf %x, %y : f32
    affine.store %z, %b[%i] : memref<1024xf32>
  } {md.loop = #md.loop<vectorize.width = 4, interleave.count = 1, unroll.disable>}
  return
}

// CHECK-NEXT: @unrolled instruction call: callq
// CHECK-NEXT: @unrolled instruction store: movq
// CHECK-NEXT: @unrolled instruction call: callq
// CHECK-NEXT: @unrolled instruction store: movq
// CHECK-NEXT: @unrolled instruction call: callq
// CHECK-NEXT: @unrolled instruction store: movq
func.func @unrolled(%p: !llvm.ptr) {
  affine.for %i = 0 to 3 {
    %n = arith.index_cast %i : index to i64
    llvm.call @external(%n) {md.mark = #md.mark<"call">} : (i64) -> ()
    llvm.store volatile %n, %p {md.mark = #md.mark<"store">} : i64, !llvm.ptr
  }
  return
}

llvm.func internal @callee(%p: !llvm.ptr, %x: i64) {
  llvm.store %x, %p {md.mark = #md.mark<"inner">} : i64, !llvm.ptr
  llvm.return
}
// CHECK-NEXT: @inlined instruction inner: movq
// CHECK-NEXT: @inlined instruction inner: movq
llvm.func @inlined(%p: !llvm.ptr, %q: !llvm.ptr, %x: i64) {
  llvm.call @callee(%p, %x) : (!llvm.ptr, i64) -> ()
  llvm.call @callee(%q, %x) : (!llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-NEXT: @common_subexpressions instruction load=1: movq
// CHECK-NEXT: @common_subexpressions instruction load=2: movq
// CHECK-NEXT: @common_subexpressions instruction div: divq
llvm.func @common_subexpressions(%p: !llvm.ptr, %x: i64) -> i64 {
  %a = llvm.load %p {md.mark = #md.mark<"load" = 1>} : !llvm.ptr -> i64
  %b = llvm.load %p {md.mark = #md.mark<"load" = 2>} : !llvm.ptr -> i64
  %c = llvm.udiv %x, %a : i64
  %d = llvm.udiv %x, %b {md.mark = #md.mark<"div">} : i64
  %e = llvm.mul %c, %d : i64
  llvm.return %e : i64
}

// CHECK-NEXT: @merged_stores instruction else: movq
// CHECK-NEXT: @merged_stores instruction then: movq
llvm.func @merged_stores(%c: i1, %p: !llvm.ptr, %x: i64, %y: i64) {
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.store %x, %p {md.mark = #md.mark<"then">} : i64, !llvm.ptr
  llvm.br ^end
^b:
  llvm.store %y, %p {md.mark = #md.mark<"else">} : i64, !llvm.ptr
  llvm.br ^end
^end:
  llvm.return
}

// CHECK-NEXT: @merged_calls instruction else: callq
// CHECK-NEXT: @merged_calls instruction then: callq
llvm.func @merged_calls(%c: i1, %x: i64, %y: i64) {
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.call @external(%x) {md.mark = #md.mark<"then">} : (i64) -> ()
  llvm.br ^end
^b:
  llvm.call @external(%y) {md.mark = #md.mark<"else">} : (i64) -> ()
  llvm.br ^end
^end:
  llvm.call @external(%y) : (i64) -> ()
  llvm.return
}

// CHECK-NEXT: @straight_line instruction load: vmovupd
// CHECK-NEXT: @straight_line instruction mul=0: vmulpd
// CHECK-NEXT: @straight_line instruction mul=1: vmulpd
// CHECK-NEXT: @straight_line instruction store=0: vmovupd
// CHECK-NEXT: @straight_line instruction store=1: vmovupd
func.func @straight_line(%a: memref<2xf64>, %b: memref<2xf64>) {
  %x = affine.load %a[0] : memref<2xf64>
  %y = affine.load %a[1] {md.mark = #md.mark<"load">} : memref<2xf64>
  %u = arith.mulf %x, %x {md.mark = #md.mark<"mul" = 0>} : f64
  %v = arith.mulf %y, %y {md.mark = #md.mark<"mul" = 1>} : f64
  affine.store %u, %b[0] {md.mark = #md.mark<"store" = 0>} : memref<2xf64>
  affine.store %v, %b[1] {md.mark = #md.mark<"store" = 1>} : memref<2xf64>
  return
}

// CHECK-NEXT: @joined_stores instruction high: movl
// CHECK-NEXT: @joined_stores instruction low: movl
func.func @joined_stores(%a: memref<2xi16>) {
  %one = arith.constant 1 : i16
  affine.store %one, %a[0] {md.mark = #md.mark<"low">} : memref<2xi16>
  affine.store %one, %a[1] {md.mark = #md.mark<"high">} : memref<2xi16>
  return
}

// CHECK-NEXT: @rewritten instruction mul: shlq
func.func @rewritten(%x: i64) -> i64 {
  %c = arith.constant 64 : i64
  %y = arith.muli %x, %c {md.mark = #md.mark<"mul">} : i64
  return %y : i64
}

// CHECK-NEXT: @hoisted instruction mul: imulq
func.func @hoisted(%p: !llvm.ptr, %x: i64, %y: i64, %n: index) {
  affine.for %i = 0 to %n {
    %z = arith.muli %x, %y {md.mark = #md.mark<"mul">} : i64
    llvm.store volatile %z, %p : i64, !llvm.ptr
  }
  return
}

// CHECK-NEXT: @idiom instruction store: jmp
func.func @idiom(%a: memref<?xi8>, %n: index) {
  %zero = arith.constant 0 : i8
  affine.for %i = 0 to %n {
    affine.store %zero, %a[%i] {md.mark = #md.mark<"store">} : memref<?xi8>
  }
  return
}

// CHECK-NEXT: @read_modify_write instruction add: addq
// CHECK-NEXT: @read_modify_write instruction load: addq
// CHECK-NEXT: @read_modify_write instruction store: addq
llvm.func @read_modify_write(%p: !llvm.ptr, %x: i64) {
  %a = llvm.load %p {md.mark = #md.mark<"load">} : !llvm.ptr -> i64
  %b = llvm.add %a, %x {md.mark = #md.mark<"add">} : i64
  llvm.store %b, %p {md.mark = #md.mark<"store">} : i64, !llvm.ptr
  llvm.return
}
// CHECK-NOT: {{^@}}
