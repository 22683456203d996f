// A memref becomes several operands, and each attribute stays with its own.
// RUN: md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir | FileCheck %s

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
