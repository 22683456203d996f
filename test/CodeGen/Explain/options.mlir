// Transformations that LLVM runs only on request.
// REQUIRES: aarch64-target
// DEFINE: %{explain} = md-compile %s -O3 -mtriple=aarch64-linux-gnu -mcpu=neoverse-v1 --explain -o %t.o
// RUN: %{explain} | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %{explain} -enable-unroll-and-jam -allow-unroll-and-jam -aarch64-enable-pipeliner | FileCheck %s --check-prefixes=CHECK,ON

// CHECK: applied: vectorize.scalable.enable: vectorized with width vscale x 4
func.func @scalable(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 4, vectorize.scalable.enable>}
  return
}

// OFF: ignored: unroll_and_jam.count = 2: LLVM runs this transformation only with
// ON:  applied: unroll_and_jam.count = 2: unrolled and jammed with count 2
func.func @jam(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) {
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to 1000 {
    %i64 = arith.index_cast %i : index to i64
    %p = llvm.getelementptr inbounds %a[%i64] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %first = llvm.load %p : !llvm.ptr -> f32
    %sum = affine.for %j = 0 to 1000 iter_args(%s = %first) -> f32 {
      %j64 = arith.index_cast %j : index to i64
      %q = llvm.getelementptr inbounds %b[%j64] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %x = llvm.load %q : !llvm.ptr -> f32
      %t = arith.mulf %s, %x : f32
      affine.yield %t : f32
    }
    llvm.store %sum, %p : f32, !llvm.ptr
  } {md.loop = #md.loop<unroll_and_jam.count = 2>}
  return
}

// OFF: ignored: pipeline.initiationinterval = 4: the software pipeliner did not run
// ON:  applied: pipeline.initiationinterval = 4: pipelined with initiation interval 4
func.func @pipeline(%a: memref<?xf32>, %n: index) -> f32 {
  %one = arith.constant 1.0 : f32
  %sum = affine.for %i = 0 to %n iter_args(%s = %one) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    %t = arith.addf %s, %y : f32
    affine.yield %t : f32
  } {md.loop = #md.loop<pipeline.initiationinterval = 4, unroll.disable, vectorize.enable = false>}
  return %sum : f32
}

// CHECK: applied: unroll_and_jam.count = 1: not unrolled and jammed
func.func @no_jam(%a: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %a[%j, %i] : memref<?x?xf32>
    }
  } {md.loop = #md.loop<unroll_and_jam.count = 1>}
  return
}
