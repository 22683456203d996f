// Passes on the LLVM dialect that edit in place: each does its work, and the load keeps its range.

// RUN: md-opt %s --md-strict --mlir-print-local-scope --llvm-add-comdats | FileCheck %s --check-prefixes=CHECK,COMDAT
// RUN: %if llvm-22 %{ md-opt %s --md-strict --mlir-print-local-scope --llvm-use-default-visibility=visibility=hidden | FileCheck %s --check-prefixes=CHECK,HIDDEN %}
// RUN: md-opt %s --md-strict --mlir-print-local-scope --set-llvm-module-datalayout=data-layout=e-n32 | FileCheck %s --check-prefixes=CHECK,LAYOUT
// RUN: md-opt %s --md-strict --mlir-print-local-scope --ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo | FileCheck %s --check-prefixes=CHECK,SCOPE
// RUN: md-opt %s --md-strict --mlir-print-local-scope --llvm-legalize-for-export | FileCheck %s --check-prefixes=CHECK,LEGAL

// COMDAT: llvm.func linkonce @f({{.*}} comdat(@__llvm_comdat::@f)
// HIDDEN: llvm.func linkonce hidden @f(
// LAYOUT: llvm.data_layout = "e-n32"
// CHECK: llvm.load {{.*}}range = #md.node<0 : i32, 2 : i32>
// SCOPE: #llvm.di_subprogram<{{.*}}name = "f"
// LEGAL: llvm.cond_br %{{.*}}, ^bb1(%{{.*}} : i32), ^bb2(%{{.*}} : i32)
llvm.func linkonce @f(%p: !llvm.ptr, %c: i1, %y: i32) -> i32 {
  %x = llvm.load %p {md.attach = #md.attach<"range" = #md.node<0, 2>>} : !llvm.ptr -> i32
  llvm.cond_br %c, ^join(%x : i32), ^join(%y : i32)
^join(%v: i32):
  llvm.return %v : i32
}
