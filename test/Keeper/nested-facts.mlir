// RUN: md-opt %s --buffer-loop-hoisting --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// A declared fact is no less one inside a follow-up.
// CHECK: } {md.loop = #md.loop<unroll.count = 2>}
module attributes {md.kinds = [#md.kind<loop "acme.independent", nature = fact>]} {
  func.func @fact_in_a_followup(%m: memref<?xi32>, %x: i32, %n: index) {
    // expected-warning @+1 {{in 'buffer-loop-hoisting': the pass is not known to keep this fact true}}
    affine.for %i = 0 to %n {
      affine.store %x, %m[%i] : memref<?xi32>
    } {md.loop = #md.loop<unroll.count = 2, unroll.followup_all = <"acme.independent">>}
    return
  }
}
