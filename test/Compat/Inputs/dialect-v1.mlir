#g = #llvm.access_group<id = distinct[1]<>>
#ring = #md.graph<<"ping", ref(1)>, <"pong", ref(0)>>
module attributes {md.kinds = [#md.kind<attach "r", nature = hint, combine = either, on = ["access"]>], md.attach = #md.attach<"acme.e" = [#md.node<@f, @G>, #md.node<null, null : !llvm.ptr, 1.5 : f32>]>} {
llvm.mlir.global @G(0: i32) {md.attach = #md.attach<"type" = [#md.node<0 : i64, "a">, #md.node<1 : i64, "a">]>} : i32
llvm.func @g()
llvm.func @f(%p: !llvm.ptr, %c: i1) attributes {md.prof = #md.prof<entry_count = 5 imports [1]>, md.mark = #md.mark<"a" = [3, 1]>} {
  llvm.br ^a
^a:
  %v = llvm.load %p {md.attach = #md.attach<access_groups = [#g], "range" = #md.node<0, 5>, "r" = #md.member<#ring, 1>, "s" = #md.node<id = distinct[0]<>, self>>} : !llvm.ptr -> i32
  llvm.call @g() {md.prof = #md.prof<branch_weights = [4], value_profile = <indirect_call_target, total = 9, [1 = 2]>, heap_contexts = [<"cold", [1, 2]>], call_stack = [1], "x" = 3>} : () -> ()
  llvm.cond_br %c, ^a, ^b {md.prof = #md.prof<branch_weights = expected [1, 2000]>, md.loop = #md.loop<unroll.count = 4, parallel_accesses = [#g], vectorize.followup_all = <unroll.disable>, "acme" = [1, 2]>}
^b:
  llvm.return {md.block_mark = #md.mark<"b" = "x">}
}}
