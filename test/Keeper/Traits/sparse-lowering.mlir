// The passes after the sparsifier keep a fact in the body, and the hint of a loop around a sparse tensor.
// RUN: md-opt %s --md-strict --pre-sparsification-rewrite --stage-sparse-ops --lower-sparse-ops-to-foreach=enable-runtime-library=false --lower-sparse-foreach-to-scf \
// RUN:   --sparse-tensor-codegen --sparse-buffer-rewrite --sparse-storage-specifier-to-llvm --mlir-print-local-scope | FileCheck %s
// CHECK-LABEL: func @f
// CHECK: memref.load {{.*}}range
// CHECK-NOT: range
// CHECK: } {md.loop = #md.loop<mustprogress, unroll.count = 2>}
#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(%dense: tensor<8xi32>, %flags: memref<8xi32>, %n: index) -> tensor<8xi32, #vector> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = sparse_tensor.convert %dense : tensor<8xi32> to tensor<8xi32, #vector>
  %last = scf.for %t = %c0 to %n step %c1 iter_args(%sparse = %first) -> tensor<8xi32, #vector> {
    sparse_tensor.foreach in %sparse : tensor<8xi32, #vector> do {
    ^bb0(%i: index, %x: i32):
      %flag = memref.load %flags[%i] {md.attach = #md.attach<"range" = #md.node<0, 2>>} : memref<8xi32>
      %both = arith.andi %flag, %x : i32
      memref.store %both, %flags[%t] : memref<8xi32>
    }
    %next = sparse_tensor.convert %dense : tensor<8xi32> to tensor<8xi32, #vector>
    scf.yield %next : tensor<8xi32, #vector>
  } {md.loop = #md.loop<mustprogress, unroll.count = 2>}
  return %last : tensor<8xi32, #vector>
}
