// A memref becomes several operands, and each attribute stays with its own.
// RUN: md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir | FileCheck %s
// RUN: md-opt %s --md-lower-to-llvm --verify-diagnostics -o /dev/null
// RUN: not md-opt %s --md-lower-to-llvm --md-strict 2>&1 | FileCheck %s --check-prefix=STRICT

func.func private @ranked(memref<?xf32>, !llvm.ptr)
func.func private @unranked(memref<*xf32>, !llvm.ptr)
func.func private @bare(memref<4xf32>, !llvm.ptr) attributes {llvm.bareptr}

// CHECK: call void @ranked(ptr %{{[0-9]+}}, ptr align 16 %{{[0-9]+}}, {{(i64 %[0-9]+, ){3}ptr}} nonnull %
// CHECK: call void @unranked(i64 %{{[0-9]+}}, ptr %{{[0-9]+}}, ptr nonnull %
// CHECK: call void @bare(ptr %{{[0-9]+}}, ptr nonnull %
func.func @f(%a: memref<?xf32>, %b: memref<*xf32>, %c: memref<4xf32>, %p: !llvm.ptr) {
  func.call @ranked(%a, %p) {arg_attrs = [{llvm.align = 16}, {llvm.nonnull}]} : (memref<?xf32>, !llvm.ptr) -> ()
  func.call @unranked(%b, %p) {arg_attrs = [{}, {llvm.nonnull}]} : (memref<*xf32>, !llvm.ptr) -> ()
  func.call @bare(%c, %p) {arg_attrs = [{}, {llvm.nonnull}]} : (memref<4xf32>, !llvm.ptr) -> ()
  return
}

func.func private @one() -> i32
func.func private @two() -> (i32, i32)
func.func private @buffer() -> memref<?xf32>

// On the struct, noundef would be a promise about the second result too.
// CHECK: call noundef i32 @one()
// CHECK: call { i32, i32 } @two()
// CHECK: call { ptr, {{.*}} } @buffer()
// STRICT: error: dropped llvm.noundef of result 0
func.func @results() {
  %a = func.call @one() {res_attrs = [{llvm.noundef}]} : () -> i32
  // expected-warning @+1 {{dropped llvm.noundef of result 0: LLVM has no attributes for a part of a returned struct}}
  %b:2 = func.call @two() {res_attrs = [{llvm.noundef}, {}]} : () -> (i32, i32)
  // expected-warning @+1 {{dropped llvm.noalias of result 0}}
  %c = func.call @buffer() {res_attrs = [{llvm.noalias}]} : () -> memref<?xf32>
  return
}
