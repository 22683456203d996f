// RUN: md-opt %s --md-scrub --mlir-print-local-scope | FileCheck %s --check-prefix=ALL --implicit-check-not=md.
// RUN: md-opt %s --md-scrub="kind=mark,attach" --mlir-print-local-scope | FileCheck %s --check-prefix=KIND
// RUN: md-opt %s --md-scrub="kind=fact" --mlir-print-local-scope | FileCheck %s --check-prefix=FACT
// RUN: md-opt %s --md-scrub="tag=call_stack key=unroll.count,acme.a,parallel" --mlir-print-local-scope | FileCheck %s --check-prefix=KEY
// RUN: not md-opt %s --md-scrub="kind=marks" 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: md-opt %s --md-print-summary -o /dev/null 2>&1 | FileCheck %s --check-prefix=SUMMARY

// BAD: error: --md-scrub: unknown kind 'marks'

// SUMMARY:      md summary: 10 items on 3 ops
// SUMMARY-NEXT: 1 md.prof 'branch_weights' (profile)
// SUMMARY:      1 md.loop 'mustprogress' (fact)
// SUMMARY:      2 md.loop 'unroll.count' (hint)
// SUMMARY-NEXT: 1 md.attach "acme.a" (opaque)

func.func @f(%n: index) {
  // KIND: call @f(%arg0) {md.prof = #md.prof<branch_weights = [5], call_stack = [1]>}
  // KEY: call @f(%arg0) {md.block_mark = #md.mark<"acme.c">, md.mark = #md.mark<"acme.b">, md.prof = #md.prof<branch_weights = [5]>}
  call @f(%n) {md.prof = #md.prof<branch_weights = [5], call_stack = [1]>, md.attach = #md.attach<"acme.a">,
               md.mark = #md.mark<"acme.b">, md.block_mark = #md.mark<"acme.c">} : (index) -> ()
  // FACT: {md.loop = #md.loop<dim.0 = <unroll.count = 3>, unroll.count = 2>}
  // KEY: {md.loop = #md.loop<mustprogress>}
  scf.forall (%i, %j) in (%n, %n) {} {md.loop = #md.loop<unroll.count = 2, mustprogress, dim.0 = <unroll.count = 3>>}
  // ALL: {md.loop = #md.loop<parallel = false>}
  // KEY-NOT: md.loop
  scf.forall (%i) in (%n) {} {md.loop = #md.loop<parallel = false, unroll.count = 2>}
  return
}
