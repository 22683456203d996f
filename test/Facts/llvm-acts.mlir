// LLVM makes use of each fact, also after either inliner and after the user's own lowering.
// RUN: md-compile %s -O2 --md-strict --emit=llvm | FileCheck %s
// RUN: md-compile %s -O2 --md-strict --emit=llvm --pipeline=inline,canonicalize,cse | FileCheck %s
// RUN: md-opt %s --md-strict --convert-scf-to-cf --convert-arith-to-llvm --finalize-memref-to-llvm --convert-func-to-llvm \
// RUN:   --convert-cf-to-llvm --reconcile-unrealized-casts --convert-md-to-llvm | md-translate --mlir-to-llvmir | opt -O2 -S | FileCheck %s
// RUN: md-opt %s --md-lower-to-llvm=stock | mlir-translate --mlir-to-llvmir | opt -O2 -S | FileCheck %s

func.func private @is_small(%x: i32 {md.fact = #md.fact<range = [0, 9]>}, %limit: i32) -> i1 {
  %r = arith.cmpi slt, %x, %limit : i32
  return %r : i1
}
// CHECK-LABEL: @inlined_range(
// CHECK: ret i1 true
func.func @inlined_range(%x: i32) -> i1 {
  %ten = arith.constant 10 : i32
  %r = call @is_small(%x, %ten) : (i32, i32) -> i1
  return %r : i1
}

func.func private @reload(%a: memref<i32> {md.fact = #md.fact<noalias>}, %b: memref<i32>) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[] : memref<i32>
  memref.store %two, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
// CHECK-LABEL: @inlined_noalias(
// CHECK: ret i32 1
func.func @inlined_noalias(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %r = call @reload(%a, %b) : (memref<i32>, memref<i32>) -> i32
  return %r : i32
}

// CHECK-LABEL: @size(
// CHECK: ret i64 0
func.func @size(%m: memref<?xf32> {md.fact = #md.fact<dim.0 = <multiple_of = 16>>}) -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %r = arith.remui %n, %c8 : index
  return %r : index
}

// CHECK-LABEL: @no_nan(
// CHECK: ret i1 false
func.func @no_nan(%x: f32, %y: f32) -> i1 {
  %q = arith.divf %x, %y {md.fact = #md.fact<nofpclass = nan>} : f32
  %r = arith.cmpf uno, %q, %q : f32
  return %r : i1
}

// CHECK-LABEL: @loop_result(
// CHECK: ret i1 true
func.func @loop_result(%n: index, %x: i32) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  } {md.fact = #md.fact<range = [-7, 7]>}
  %limit = arith.constant -8 : i32
  %r = arith.cmpi sgt, %s, %limit : i32
  return %r : i1
}

// CHECK-LABEL: @named_scopes(
// CHECK: ret i32 1
func.func @named_scopes(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[] : memref<i32>
  memref.store %two, %b[] {md.attach = #md.attach<alias.scope = ["out" in "buffers"]>} : memref<i32>
  %r = memref.load %a[] {md.attach = #md.attach<noalias = ["out" in "buffers"]>} : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @types(
// CHECK: ret i32 1
func.func @types(%a: memref<i32>, %b: memref<f32>, %x: f32) -> i32 {
  %one = arith.constant 1 : i32
  memref.store %one, %a[] : memref<i32>
  memref.store %x, %b[] {md.attach = #md.attach<tbaa = "float" in "root">} : memref<f32>
  %r = memref.load %a[] {md.attach = #md.attach<tbaa = "int" in "root">} : memref<i32>
  return %r : i32
}
