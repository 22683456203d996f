// RUN: md-opt %s --mlir-print-local-scope | md-opt --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s --emit-bytecode | md-opt --mlir-print-local-scope | FileCheck %s

// CHECK: %arg0: memref<?x?xf32> {md.fact = #md.fact<align = 64, dim.1 = <multiple_of = 16, range = [16, 4096]>, noalias, readonly>}
// CHECK-SAME: %arg1: f32 {md.fact = #md.fact<nofpclass = [nan, inf, nzero]>}
// CHECK-SAME: -> (i64 {md.fact = #md.fact<range = [-5000000000, 5000000000]>})
func.func @f(
    %m: memref<?x?xf32> {md.fact = #md.fact<noalias, readonly, align = 64, dim.1 = <range = [16, 4096], multiple_of = 16>>},
    %x: f32 {md.fact = #md.fact<nofpclass = [nzero, pinf, ninf, snan, qnan]>}, %i: i64)
    -> (i64 {md.fact = #md.fact<range = [-5000000000, 5000000000]>}) {
  // CHECK: {md.fact = #md.fact<result.0 = <noundef>, result.1 = <range = [0, 0]>>}
  %low, %high = arith.mului_extended %i, %i {md.fact = #md.fact<result.1 = <range = [0, 0]>, result.0 = <noundef>>} : i64
  // CHECK: md.assume %arg2 {md.fact = #md.fact<multiple_of = 3>} : i64
  md.assume %i {md.fact = #md.fact<multiple_of = 3>} : i64
  return %low : i64
}

// CHECK-LABEL: @attachments
llvm.func @attachments(%p: !llvm.ptr, %x: f32) attributes {md.prof = #md.prof<cold>} {
  // CHECK: #md.attach<align = 8, alignment = 16, dereferenceable = 64, invariant.load, nonnull, nontemporal>
  %q = llvm.load %p {md.attach = #md.attach<nonnull, "dereferenceable" = #md.node<64>, invariant.load, nontemporal, align = 8, alignment = 16>} : !llvm.ptr -> !llvm.ptr
  // CHECK: #md.attach<captures = ["address"], tbaa = "pointer" in "char" in "root">
  llvm.store %q, %p {md.attach = #md.attach<tbaa = "pointer" in "char" in "root", captures = "address">} : !llvm.ptr, !llvm.ptr
  // CHECK: #md.attach<fpmath = 2.500000e+00 : f32>
  %y = llvm.fdiv %x, %x {md.attach = #md.attach<fpmath = 2.5>} : f32
  // CHECK: #md.attach<callees = [@attachments]>
  llvm.call %q(%p, %x) {md.attach = #md.attach<callees = [@attachments]>} : !llvm.ptr, (!llvm.ptr, f32) -> ()
  llvm.return
}
