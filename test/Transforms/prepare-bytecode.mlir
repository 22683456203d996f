// Through bytecode, each anonymous domain stays one, and apart from the others.
// REQUIRES: has-distinct-bytecode
// RUN: md-opt %s --emit-bytecode | md-translate --mlir-to-llvmir | FileCheck %s
// RUN: md-opt %s --emit-bytecode | md-opt --emit-bytecode | md-translate --mlir-to-llvmir | FileCheck %s

#first = #llvm.alias_scope_domain<id = distinct[0]<>>
#second = #llvm.alias_scope_domain<id = distinct[1]<>>
#numbered = #llvm.alias_scope_domain<id = 0>
#a = #llvm.alias_scope<id = distinct[2]<>, domain = #first, description = "a">
#b = #llvm.alias_scope<id = distinct[3]<>, domain = #first, description = "b">
#c = #llvm.alias_scope<id = distinct[4]<>, domain = #second, description = "c">
#d = #llvm.alias_scope<id = distinct[5]<>, domain = #numbered, description = "d">
#e = #llvm.alias_scope<id = distinct[6]<>, domain = #second, description = "e">

// CHECK:      distinct !{![[#]], ![[FIRST:[0-9]+]], !"a"}
// CHECK-NEXT: ![[FIRST]] = distinct !{![[FIRST]]}
// CHECK-NEXT: distinct !{![[#]], ![[FIRST]], !"b"}
// CHECK-NEXT: distinct !{![[#]], ![[SECOND:[0-9]+]], !"c"}
// CHECK-NEXT: ![[SECOND]] = distinct !{![[SECOND]]}
// CHECK-NEXT: distinct !{![[#]], ![[THIRD:[0-9]+]], !"d"}
// CHECK-NEXT: ![[THIRD]] = distinct !{![[THIRD]]}
// CHECK:      distinct !{![[#]], ![[SECOND]], !"e"}
llvm.func @f(%p: !llvm.ptr) {
  llvm.store %p, %p {alias_scopes = [#a, #b, #c, #d], md.attach = #md.attach<"acme.scope" = #md.node<#e>>} : !llvm.ptr, !llvm.ptr
  llvm.return
}
