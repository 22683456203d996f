// The accesses of one unrolled iteration share a scope, which no other iteration has.
// RUN: md-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' \
// RUN:   --mlir-print-local-scope | FileCheck %s
// CHECK: affine.load {{.*}}noalias{{.*}}alias_scope<id = distinct[[FIRST:\[[0-9]+\]]]
// CHECK-NEXT: affine.store {{.*}}alias.scope{{.*}}alias_scope<id = distinct[[FIRST]]
// CHECK: affine.load
// CHECK-NOT: alias_scope<id = distinct[[FIRST]]
// CHECK-SAME: alias_scope<id = distinct[[SECOND:\[[0-9]+\]]]
// CHECK: affine.store {{.*}}alias_scope<id = distinct[[SECOND]]
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#out = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
func.func @f(%a: memref<64xi32>, %b: memref<64xi32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] {md.attach = #md.attach<"noalias" = #md.node<#out>>} : memref<64xi32>
    affine.store %x, %b[%i] {md.attach = #md.attach<"alias.scope" = #md.node<#out>>} : memref<64xi32>
  }
  return
}
