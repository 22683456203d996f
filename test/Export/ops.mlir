// RUN: md-opt %s | md-opt | FileCheck %s --check-prefix=SYNTAX
// RUN: md-opt --inline --canonicalize --cse %s | md-translate --mlir-to-llvmir | FileCheck %s

llvm.func @test(%p: !llvm.ptr) -> i1 {
  // SYNTAX: md.metadata_as_value "A"{{$}}
  %id = md.metadata_as_value "A"
  %ok = llvm.call_intrinsic "llvm.type.test"(%p, %id) : (!llvm.ptr, !llvm.metadata) -> i1
  llvm.return %ok : i1
}

// CHECK-LABEL: @caller
// CHECK: call i1 @llvm.type.test(ptr %0, metadata !"A")
llvm.func @caller(%p: !llvm.ptr) -> i1 {
  %ok = llvm.call @test(%p) : (!llvm.ptr) -> i1
  llvm.return %ok : i1
}

// CHECK-LABEL: @loop
// CHECK: phi ptr {{.*}} !acme
llvm.func @loop(%p: !llvm.ptr) {
  llvm.br ^head(%p : !llvm.ptr)
^head(%q: !llvm.ptr):
  // SYNTAX: md.phi %{{.*}} {md.attach = #{{.*}}} : !llvm.ptr
  %r = md.phi %q {md.attach = #md.attach<"acme">} : !llvm.ptr
  %next = llvm.load volatile %r : !llvm.ptr -> !llvm.ptr
  llvm.br ^head(%next : !llvm.ptr)
}
