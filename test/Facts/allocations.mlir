// With no fact written, LLVM knows that allocations are distinct, and their alignment.
// RUN: md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir | opt -O2 -S | FileCheck %s
func.func private @use(memref<4xi32>, memref<4xi32>)

// CHECK-LABEL: @f
// CHECK: store i32 1, {{.*}} align 64
// CHECK: ret i32 1
func.func @f(%i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = memref.alloc() {alignment = 64} : memref<4xi32>
  %b = memref.alloc() {alignment = 64} : memref<4xi32>
  memref.store %one, %a[%c0] : memref<4xi32>
  memref.store %two, %b[%i] : memref<4xi32>
  %x = memref.load %a[%c0] : memref<4xi32>
  call @use(%a, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  return %x : i32
}
