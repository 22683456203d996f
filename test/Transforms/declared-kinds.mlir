// RUN: md-opt %s --cse --mlir-print-local-scope | FileCheck %s --check-prefix=CSE
// RUN: md-opt %s --md-unify-latches --mlir-print-local-scope | FileCheck %s --check-prefix=UNIFY
// RUN: md-opt %s --md-print-summary -o /dev/null 2>&1 | FileCheck %s --check-prefix=SUMMARY

// SUMMARY: md.loop 'distribute.followup_all' (hint)
// SUMMARY: md.loop 'unroll.followup_all' (fact)
// SUMMARY: md.loop 'vectorize.followup_all' (opaque)

module attributes {md.kinds = [
    #md.kind<attach "sum", nature = fact, combine = add>,
    #md.kind<attach "all", nature = fact, combine = min>,
    #md.kind<attach "any", nature = fact, combine = max>,
    #md.kind<loop "fact", nature = fact>, #md.kind<loop "hint", nature = hint>]} {
  // CSE: memref.load {{.*}} {md.attach = #md.attach<"all" = #md.node<false>, "any" = #md.node<true>>}
  func.func @merge(%m: memref<i32>) -> (i32, i32) {
    %a = memref.load %m[] {md.attach = #md.attach<"sum" = #md.node<1>, "all" = #md.node<true>, "any" = #md.node<true>>} : memref<i32>
    %b = memref.load %m[] {md.attach = #md.attach<"all" = #md.node<false>, "any" = #md.node<false>>} : memref<i32>
    return %a, %b : i32, i32
  }

  // UNIFY-COUNT-2: {md.loop = #md.loop<distribute.followup_all = <"hint">, "hint">}
  func.func @spread(%c: i1) {
    cf.br ^head
  ^head:
    cf.cond_br %c, ^head, ^tail {md.loop = #md.loop<"fact", "hint", "opaque",
        "md.verbatim.llvm.loop.vectorize.width" = 4, distribute.followup_all = <"hint">,
        unroll.followup_all = <"opaque", vectorize.followup_all = <"fact">>,
        vectorize.followup_all = <"opaque">>}
  ^tail:
    cf.cond_br %c, ^head, ^exit
  ^exit:
    return
  }
}
