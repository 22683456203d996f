// RUN: md-translate --mlir-to-llvmir --md-strict %s | FileCheck %s
// RUN: md-opt --emit-bytecode %s | md-translate --mlir-to-llvmir | FileCheck %s

#root = #md.node<id = distinct[0]<>, self, "root">
#twin = #md.node<id = distinct[1]<>, self, "root">
#ring = #md.graph<<"ping", ref(1)>, <"pong", ref(0)>>
#scope = #llvm.alias_scope<id = distinct[2]<>, domain = <id = distinct[3]<>>>

// The module's nodes are made before any symbol that they name.
// CHECK: @table = global i32 0, !type ![[A:[0-9]+]], !type ![[B:[0-9]+]]
module attributes {md.attach = #md.attach<"acme.list" = [#md.node<@table, @f, @chosen>, #root]>} {
  llvm.mlir.global external @table(0 : i32)
      {md.attach = #md.attach<"type" = [#md.node<0 : i64, "A">, #md.node<8 : i64, "B">]>} : i32
  llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolver
  llvm.func @resolver() -> !llvm.ptr {
    %0 = llvm.mlir.addressof @declared : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }

  // CHECK: declare !acme ![[ROOT:[0-9]+]] void @declared()
  llvm.func @declared() attributes {md.attach = #md.attach<"acme" = #root>}

  // CHECK: define void @f({{.*}} !acme ![[TWIN:[0-9]+]]
  llvm.func @f(%p: !llvm.ptr) attributes {md.attach = #md.attach<"acme" = #twin>} {
    // CHECK: load {{.*}} !range ![[RANGE:[0-9]+]], !alias.scope ![[SCOPES:[0-9]+]], !acme ![[SCOPES]]
    %v = llvm.load %p {alias_scopes = [#scope],
        md.attach = #md.attach<"range" = #md.node<0, 9>, "acme" = #md.node<#scope>>} : !llvm.ptr -> i32
    // CHECK: store {{.*}} !acme ![[PING:[0-9]+]]
    llvm.store %v, %p {md.attach = #md.attach<"acme" = #md.member<#ring, 0>>} : i32, !llvm.ptr
    // CHECK: ret void, !acme ![[VALUES:[0-9]+]]
    llvm.return {md.attach = #md.attach<"acme" = #md.node<true, 1.5 : f32, null, null : !llvm.ptr, #root,
        #md.constant<"ptrtoint"(@table) : i64>>>}
  }
}

// CHECK: !acme.list = !{![[SYMBOLS:[0-9]+]], ![[ROOT]]}
// CHECK-DAG: ![[SYMBOLS]] = !{ptr @table, ptr @f, ptr @chosen}
// CHECK-DAG: ![[A]] = !{i64 0, !"A"}
// CHECK-DAG: ![[B]] = !{i64 8, !"B"}
// CHECK-DAG: ![[ROOT]] = distinct !{![[ROOT]], !"root"}
// CHECK-DAG: ![[TWIN]] = distinct !{![[TWIN]], !"root"}
// CHECK-DAG: ![[RANGE]] = !{i32 0, i32 9}
// CHECK-DAG: ![[PING]] = !{!"ping", ![[PONG:[0-9]+]]}
// CHECK-DAG: ![[PONG]] = !{!"pong", ![[PING]]}
// CHECK-DAG: ![[VALUES]] = !{i1 true, float 1.500000e+00, null, ptr null, ![[ROOT]], i64 ptrtoint (ptr @table to i64)}

// REQUIRES: has-ifunc-op
