// REQUIRES: x86-target, llvm-22
// RUN: md-opt %s --md-strict --mlir-print-local-scope --llvm-target-to-data-layout | FileCheck %s --check-prefixes=CHECK,LAYOUT
// RUN: md-opt %s --md-strict --mlir-print-local-scope --llvm-target-to-target-features | FileCheck %s --check-prefixes=CHECK,FEATURES

// LAYOUT: dlti.dl_spec
// FEATURES: "+avx2"
// CHECK: llvm.load {{.*}}range = #md.node<0 : i32, 2 : i32>
module attributes {llvm.target = #llvm.target<triple = "x86_64-unknown-linux", chip = "haswell">} {
  llvm.func @f(%p: !llvm.ptr) -> i32 {
    %x = llvm.load %p {md.attach = #md.attach<"range" = #md.node<0, 2>>} : !llvm.ptr -> i32
    llvm.return %x : i32
  }
}
