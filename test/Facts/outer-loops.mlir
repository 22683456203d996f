// A fact does not keep md from vectorizing a nest.
// REQUIRES: x86-target
// RUN: md-compile %s -O2 -mtriple=x86_64-linux-gnu -mcpu=haswell --md-strict --emit=llvm | FileCheck %s
// CHECK: fadd <8 x float>
func.func @column_sums(%t: tensor<64x64xf32> {md.fact = #md.fact<nofpclass = nan, align = 64>}, %zero: tensor<64xf32>) -> tensor<64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (j)>], iterator_types = ["parallel", "reduction"]}
      ins(%t : tensor<64x64xf32>) outs(%zero : tensor<64xf32>) {
  ^bb0(%x: f32, %s: f32):
    %sum = arith.addf %x, %s {md.fact = #md.fact<noundef>} : f32
    linalg.yield %sum : f32
  } -> tensor<64xf32>
  return %r : tensor<64xf32>
}
