// RUN: md-opt %s --split-input-file --verify-diagnostics --md-use-operator-new | FileCheck %s --implicit-check-not=@malloc --implicit-check-not=@free

// CHECK-DAG: llvm.func @_Znwm(i64) -> !llvm.ptr
// CHECK-DAG: llvm.func @_ZdlPv(!llvm.ptr)
// CHECK: llvm.call @_Znwm({{.*}}md.prof
// CHECK: llvm.call @_ZdlPv(
// CHECK: llvm.mlir.addressof @_ZdlPv
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @_ZdlPv(!llvm.ptr)
llvm.func @pair(%n: i64) -> !llvm.ptr {
  %p = llvm.call @malloc(%n) {md.prof = #md.prof<call_stack = [1]>} : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  %deleter = llvm.mlir.addressof @free : !llvm.ptr
  llvm.return %deleter : !llvm.ptr
}

// -----

llvm.func @free(!llvm.ptr)
// expected-error @+1 {{cannot allocate with operator new, since the module also uses @calloc, whose buffers need free}}
llvm.func @calloc(i64, i64) -> !llvm.ptr

// -----

// expected-error @+1 {{@malloc is not a declaration of C's function}}
llvm.func @malloc(%n: i64) -> !llvm.ptr {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.return %null : !llvm.ptr
}

// -----

func.func @early() {
  // expected-error @+1 {{'memref.alloc' is not lowered yet; run --md-use-operator-new after --md-lower-to-llvm}}
  %m = memref.alloc() : memref<4xf32>
  return
}
