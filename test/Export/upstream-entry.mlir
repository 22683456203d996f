// Registering the translation is enough for mlir::translateModuleToLLVMIR.
// RUN: md-test-upstream-export %s | FileCheck %s

// That verifies the module while symbols in nodes may still be stand-ins.
// CHECK: !{i32 5, !"CG Profile", ![[#]]}
// CHECK: !{ptr @caller, ptr @callee, i64 9}
module attributes {md.attach = #md.attach<"llvm.module.flags" =
    #md.node<5, "CG Profile", #md.node<#md.node<@caller, @callee, 9 : i64>>>>} {
  llvm.func @callee()
  llvm.func @caller() {
    llvm.call @callee() : () -> ()
    llvm.return
  }
}

// RUN: md-test-upstream-export %S/loops.mlir | FileCheck %S/loops.mlir
// RUN: %if has-ifunc-op %{ md-test-upstream-export %S/attachments.mlir | FileCheck %S/attachments.mlir %}
// RUN: md-test-upstream-export %S/ops.mlir | grep -q 'metadata !"A"'
