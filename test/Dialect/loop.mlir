// RUN: md-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s | md-opt --emit-bytecode | md-opt --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s | FileCheck %s --check-prefix=ALIAS

#group = #llvm.access_group<id = distinct[0]<>>

// Neither the order nor the spelling makes another bag.
// ALIAS-LABEL: @equal
// ALIAS-COUNT-3: {md.loop = #loop}
// CHECK-LABEL: @equal
// CHECK-COUNT-3: #md.loop<mustprogress, unroll.count = 4, vectorize.enable = true, "acme.tile" = 32>
func.func @equal(%n: index) {
  affine.for %i = 0 to %n {} {md.loop = #md.loop<unroll.count = 4, mustprogress, vectorize.enable, "acme.tile" = 32>}
  affine.for %i = 0 to %n {} {md.loop = #md.loop<"acme.tile" = 32 : i32, vectorize.enable = true, mustprogress, unroll.count = 4 : i64>}
  affine.for %i = 0 to %n {} {md.loop = #md.loop<"llvm.loop.unroll.count" = 4, "acme.tile" = [32], vectorize.enable = 1, mustprogress = true>}
  return
}

// CHECK-LABEL: @values
func.func @values(%n: index) {
  // CHECK: #md.loop<estimated_trip_count = 4294967295, licm.disable, vectorize.enable = false>
  affine.for %i = 0 to %n {} {md.loop = #md.loop<estimated_trip_count = 4294967295, licm.disable, vectorize.enable = false>}
  // CHECK: #md.loop<vectorize.followup_all = <unroll.followup_unrolled = <licm.disable>>>
  affine.for %i = 0 to %n {} {md.loop = #md.loop<vectorize.followup_all = <unroll.followup = #md.loop<licm.disable>>>}
  // CHECK: #md.loop<"a b\22\0A" = [-1, 2 : i64, "x", #md.node<1 : i32>]>
  affine.for %i = 0 to %n {} {md.loop = #md.loop<"a b\"\n" = [-1, 2 : i64, "x", #md.node<1>]>}
  // CHECK: #md.loop<parallel_accesses = [#llvm.access_group<id = distinct[0]<>>]>
  affine.for %i = 0 to %n {} {md.loop = #md.loop<parallel_accesses = [#group]>}
  // CHECK: #md.loop<dim.0 = <parallel = false, unroll.disable>, parallel>
  scf.forall (%i, %j) in (%n, %n) {} {md.loop = #md.loop<parallel, dim.0 = <unroll.disable, parallel = false>>}
  // CHECK: #md.loop<parallel = derived>
  scf.forall (%i) in (%n) {} {md.loop = #md.loop<parallel = derived>}
  return
}
