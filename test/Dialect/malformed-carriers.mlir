// RUN: md-opt %s --split-input-file --verify-diagnostics

// MLIR verifies an op's attributes first, so kinds meet ops that nobody has checked.

func.func @maps(%a: memref<4xf32>) {
  // expected-error @below {{'dim.0' is out of range}}
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]} outs(%a : memref<4xf32>)
      attrs = {md.loop = #md.loop<dim.0 = <unroll.disable>>} {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @map_dims(%a: memref<4xf32>) {
  // expected-error @below {{'dim.0' is out of range}}
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k)>], iterator_types = ["parallel"]}
      outs(%a : memref<4xf32>) attrs = {md.loop = #md.loop<dim.0 = <unroll.disable>>} {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @bounds() {
  // expected-error @below {{'affine.for' op requires attribute 'lowerBoundMap'}}
  "affine.for"() ({
  ^bb0(%i: index):
    affine.yield
  }) {md.loop = #md.loop<dim.0 = <unroll.disable>>} : () -> ()
  return
}
// -----
func.func @induction_variable() {
  // expected-error @below {{'affine.for' op different number of inits}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
                   step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
    affine.yield
  }) {md.loop = #md.loop<dim.0 = <unroll.disable>>} : () -> ()
  return
}
// -----
func.func @cases(%c: index) {
  // expected-error @below {{'scf.index_switch' op requires attribute 'cases'}}
  "scf.index_switch"(%c) ({scf.yield}, {scf.yield}) {md.prof = #md.prof<branch_weights = [1, 2]>} : (index) -> ()
  return
}
// -----
module attributes {md.kinds = [#md.kind<mark "acme", nature = mark, on = ["access"]>]} {
  func.func @operands() {
    // expected-error @below {{'memref.store' op expected 2 or more operands}}
    "memref.store"() {md.mark = #md.mark<"acme">} : () -> ()
    return
  }
}
