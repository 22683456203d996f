// RUN: md-opt %s --split-input-file --md-strict --md-instrument --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s --split-input-file --md-strict --md-instrument --md-lower-to-llvm | md-translate --split-input-file --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM

// Iterations that share a counter are no longer independent.
// CHECK-LABEL: func.func @claims
// CHECK-NOT: md.loop
// CHECK: arith.constant 0.0
// CHECK: } {md.loop = #md.loop<parallel>}
func.func @claims(%m: memref<64xi32>, %x: i32, %c: i1) {
  affine.for %i = 0 to 64 {
    scf.if %c {
      affine.store %x, %m[%i] : memref<64xi32>
    }
  } {md.loop = #md.loop<parallel>}
  %between = arith.constant 0.0 : f32
  affine.for %i = 0 to 64 {
    affine.store %x, %m[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel>}
  return
}

// -----

// Nor is a claim derived for them.
// LLVM-LABEL: define void @derived
// LLVM-NOT: access.group
// LLVM: ret void
func.func @derived(%m: memref<64xi32>, %x: i32, %c: i1) {
  affine.parallel (%i) = (0) to (64) {
    scf.if %c {
      affine.store %x, %m[%i] : memref<64xi32>
    }
  }
  return
}

// -----

// A region that may not have effects gets no counter.
// CHECK-LABEL: func.func @atomic
// CHECK: memref.generic_atomic_rmw
// CHECK-NOT: llvm.store
// CHECK: memref.atomic_yield
func.func @atomic(%m: memref<i32>, %x: i32, %c: i1) {
  %old = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%value: i32):
    %new = arith.select %c, %value, %x : i32
    memref.atomic_yield %new : i32
  }
  return
}

// -----

// CHECK-LABEL: llvm.func @naked
// CHECK-NEXT: llvm.unreachable
llvm.func @naked() attributes {passthrough = ["naked"]} {
  llvm.unreachable
}

// -----

// The bag follows a back edge that is split.
// CHECK-LABEL: func.func @latch
// CHECK: cf.switch
// CHECK-NOT: md.loop
// CHECK: cf.br ^bb1 {md.loop = #md.loop<unroll.disable>}
func.func @latch(%m: memref<i32>) {
  cf.br ^loop
^loop:
  %x = memref.load %m[] : memref<i32>
  cf.switch %x : i32, [default: ^exit, 1: ^loop] {md.loop = #md.loop<unroll.disable>}
^exit:
  return
}

// -----

// The module's own list stays, and a function no longer claims to be pure.
// LLVM: @llvm.used = appending global [2 x ptr] [ptr @kept, ptr @__md_profu0]
// CHECK: llvm.func @pure() {
llvm.mlir.global internal @kept(0 : i32) : i32
llvm.mlir.global appending @llvm.used() {section = "llvm.metadata"} : !llvm.array<1 x ptr> {
  %empty = llvm.mlir.undef : !llvm.array<1 x ptr>
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  %list = llvm.insertvalue %kept, %empty[0] : !llvm.array<1 x ptr>
  llvm.return %list : !llvm.array<1 x ptr>
}
llvm.func @pure() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.return
}

// REQUIRES: llvm-22
