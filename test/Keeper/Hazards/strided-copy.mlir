// The metadata of a strided memref.copy goes to the call that copies, not to the stack intrinsics around it.
// RUN: md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir | FileCheck %s
// CHECK: call void @memrefCopy({{.*}}!acme.note
func.func @f(%a: memref<4xf32, strided<[2]>>, %b: memref<4xf32>) {
  memref.copy %a, %b {md.attach = #md.attach<"acme.note">} : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}
