// RUN: md-opt %s --md-lower-to-llvm | FileCheck %s --implicit-check-not=__md_label --implicit-check-not=llvm.mlir.global

// Equal marks share a label, in each module by itself.
// CHECK: llvm.mlir.global private constant @[[SECOND:[^(]*]]("#md.mark<\22s\22 = 2>\00")
// CHECK: llvm.mlir.global private constant @[[FIRST:[^(]*]]("#md.mark<\22s\22 = 1>\00")

// CHECK: llvm.mlir.addressof @[[FIRST]]
// CHECK: llvm.mlir.addressof @[[SECOND]]
func.func @f(%p: !llvm.ptr) -> !llvm.ptr {
  %q = md.mark_ptr %p with <"s" = 1> : !llvm.ptr
  %r = md.mark_ptr %q with <"s" = 2> : !llvm.ptr
  return %r : !llvm.ptr
}

// CHECK: llvm.mlir.addressof @[[FIRST]]
func.func @g(%p: !llvm.ptr) -> !llvm.ptr {
  %q = md.mark_ptr %p with <"s" = 1> : !llvm.ptr
  return %q : !llvm.ptr
}

// CHECK: module @inner
// CHECK: llvm.mlir.global private constant @[[FIRST]]
// CHECK: llvm.mlir.addressof @[[FIRST]]
module @inner {
  func.func @h(%p: !llvm.ptr) -> !llvm.ptr {
    %q = md.mark_ptr %p with <"s" = 1> : !llvm.ptr
    return %q : !llvm.ptr
  }
}
