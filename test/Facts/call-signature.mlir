// Metadata means nothing in the signature of a call, and is not dropped in silence.
// RUN: md-opt %s --md-lower-to-llvm --verify-diagnostics | FileCheck %s --implicit-check-not=md.
// RUN: not md-opt %s --md-lower-to-llvm --md-strict 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: sed '/^func.func/,/^}/d' %s | md-translate --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=EXPORT

// STRICT: error: dropped md.fact noalias

func.func @f(%a: memref<?xf32>, %n: i64) -> i64 {
  // expected-warning @+3 {{dropped md.fact noalias in 'convert-llvm-to-md': it is not read in a call's signature}}
  // expected-warning @+2 {{dropped md.mark "x"}}
  // expected-warning @+1 {{dropped md.fact noundef}}
  %r = func.call @f(%a, %n) {arg_attrs = [{md.fact = #md.fact<noalias>}, {md.mark = #md.mark<"x">}],
                             res_attrs = [{md.fact = #md.fact<noundef>}]} : (memref<?xf32>, i64) -> i64
  return %r : i64
}

// CHECK: llvm.call @g(%{{.*}}) : (!llvm.ptr {llvm.noundef}) -> ()
// EXPORT: warning: dropped md.fact nonnull in 'mlir-to-llvmir': it is not read in a call's signature
// EXPORT: call void @g(ptr noundef %
llvm.func @g(%p: !llvm.ptr) {
  // expected-warning @+1 {{dropped md.fact nonnull}}
  llvm.call @g(%p) : (!llvm.ptr {llvm.noundef, md.fact = #md.fact<nonnull>}) -> ()
  llvm.return
}
