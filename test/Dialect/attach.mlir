// RUN: md-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s | md-opt --emit-bytecode | md-opt --mlir-print-local-scope | FileCheck %s

#group = #llvm.access_group<id = distinct[7]<>>
#ring = #md.graph<<"ping", ref(1)>, <"pong", ref(0)>>

// CHECK: module attributes {md.attach = #md.attach<"acme.entries" = [#md.node<@f>, #md.node<>]>,
// CHECK-SAME: md.kinds = [#md.kind<attach "acme.bank", nature = fact, combine = max, on = ["access", "func.call"]>,
// CHECK-SAME: #md.kind<mark "acme.seen", nature = mark>]}
module attributes {
  md.attach = #md.attach<"acme.entries" = [#md.node<@f>, #md.node<>]>,
  md.kinds = [#md.kind<attach "acme.bank", nature = fact, combine = max, on = ["access", "func.call"]>,
              #md.kind<mark "acme.seen", nature = mark, combine = union>]} {
  // CHECK: {md.attach = #md.attach<type = [#md.node<0 : i64, "A">, #md.node<8 : i64, "B">]>}
  memref.global @g : memref<2xi32> {md.attach = #md.attach<"type" = [#md.node<0 : i64, "A">, #md.node<8 : i64, "B">]>}

  // CHECK: attributes {md.mark = #md.mark<"acme.entry">}
  func.func @f(%m: memref<i32>) attributes {md.mark = #md.mark<"acme.entry">} {
    // CHECK: #md.attach<noundef, "acme.note" = #md.node<"hot", 3 : i32, -1 : i8, true, 1.500000e+00 : f32, @g, null, null : !llvm.ptr, #md.node<>>>
    %a = memref.load %m[] {md.attach = #md.attach<"noundef", "acme.note" = #md.node<"hot", 3, -1 : i8, true, 1.5 : f32, @g, null, null : !llvm.ptr, #md.node<>>>} : memref<i32>
    // CHECK: #md.attach<"acme.ring" = #md.member<#md.graph<<"ping", ref(1)>, <"pong", ref(0)>>, 1>, "acme.root" = #md.node<id = distinct[{{.}}]<>, self>>
    %b = memref.load %m[] {md.attach = #md.attach<"acme.ring" = #md.member<#ring, 1>, "acme.root" = #md.node<id = distinct[0]<>, self>>} : memref<i32>
    // CHECK: #md.attach<access_groups = [#llvm.access_group<id = distinct[{{.}}]<>>]>
    %c = memref.load %m[] {md.attach = #md.attach<access_groups = [#group]>} : memref<i32>
    // CHECK: {md.block_mark = #md.mark<"acme.phase" = 2>, md.mark = #md.mark<"acme.site" = [3, 7, "a"], "acme.stream" = 7 : i64>}
    memref.store %a, %m[] {md.mark = #md.mark<"acme.stream" = 7 : i64, "acme.site" = ["a", 7, 3, 7]>, md.block_mark = #md.mark<"acme.phase" = 2>} : memref<i32>
    return
  }
}
