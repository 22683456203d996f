// RUN: md-translate --mlir-to-llvmir --md-strict %s | FileCheck %s

// CHECK: define void @f({{.*}} !md.mark ![[KERNEL:[0-9]+]]
llvm.func @f(%p: !llvm.ptr, %v: i8) attributes {md.mark = #md.mark<"acme.kernel">} {
  // CHECK: store {{.*}} !md.mark ![[STORE:[0-9]+]]
  llvm.store %v, %p {md.mark = #md.mark<"acme.stream" = 7, "acme.kernel">} : i8, !llvm.ptr
  // CHECK: ret void, !md.block_mark ![[BLOCK:[0-9]+]]
  llvm.return {md.block_mark = #md.mark<"acme.phase" = 2>}
}

// CHECK-DAG: ![[KERNEL]] = !{![[FLAG:[0-9]+]]}
// CHECK-DAG: ![[FLAG]] = !{!"acme.kernel"}
// CHECK-DAG: ![[STORE]] = !{![[FLAG]], ![[STREAM:[0-9]+]]}
// CHECK-DAG: ![[STREAM]] = !{!"acme.stream", i32 7}
// CHECK-DAG: ![[BLOCK]] = !{![[PHASE:[0-9]+]]}
// CHECK-DAG: ![[PHASE]] = !{!"acme.phase", i32 2}
