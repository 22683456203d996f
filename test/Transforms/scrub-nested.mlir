// RUN: md-opt %s --md-scrub="key=dim.0" --mlir-print-local-scope | FileCheck %s --check-prefix=DIM
// RUN: md-opt %s --md-scrub="key=unroll.followup_all" --mlir-print-local-scope | FileCheck %s --check-prefix=FOLLOWUP
// RUN: md-opt %s --md-scrub="kind=fact" --mlir-print-local-scope | FileCheck %s --check-prefix=FACT
// RUN: md-opt %s --md-scrub="kind=hint" --mlir-print-local-scope | FileCheck %s --check-prefix=HINT

// DIM:      <dim.0 = <parallel = false>, unroll.followup_all = <mustprogress, unroll.disable, "acme">>}
// FOLLOWUP: <dim.0 = <licm.disable, parallel = false>>}
// FACT:     <dim.0 = <licm.disable, parallel = false>, unroll.followup_all = <unroll.disable>>}
// HINT:     <dim.0 = <parallel = false>, unroll.followup_all = <mustprogress, "acme">>}
module attributes {md.kinds = [#md.kind<loop "acme", nature = fact>]} {
  func.func @f(%n: index) {
    scf.forall (%i, %j) in (%n, %n) {
    } {md.loop = #md.loop<dim.0 = <parallel = false, licm.disable>,
                          unroll.followup_all = <mustprogress, unroll.disable, "acme">>}
    return
  }
}
