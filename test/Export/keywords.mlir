// RUN: md-translate --mlir-to-llvmir %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=LOST --implicit-check-not=warning < %t

// `tail` is not true of a call that was inlined.
// CHECK-LABEL: @caller
// CHECK: {{^}}  tail call void @llvm.va_end
// CHECK: {{^}}  call void @llvm.va_end
llvm.func @caller(%p: !llvm.ptr, %x: i32) {
  llvm.intr.vaend %p {md.attach = #md.attach<keywords = #md.node<"tail", "caller">>} : !llvm.ptr
  llvm.intr.vaend %p {md.attach = #md.attach<keywords = #md.node<"tail", "callee">>} : !llvm.ptr

  // LOST: warning: dropped md.attach keywords = #md.node<"samesign"> {{.*}}LLVM has no such keyword for 'llvm.add'
  // CHECK: add nuw i32
  %y = llvm.add %x, %x {md.attach = #md.attach<keywords = [#md.node<"samesign">, #md.node<"nuw">]>} : i32

  // A pass has removed an argument, and there is no telling which.
  // LOST: warning: dropped md.attach {{.*}}parameter_attributes{{.*}}a node for the result and one for each argument
  // CHECK: call void @callee(ptr %0)
  llvm.call @callee(%p) {md.attach = #md.attach<parameter_attributes = [#md.node<>, #md.node<"dead_on_return">, #md.node<>]>} : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @callee(!llvm.ptr)
