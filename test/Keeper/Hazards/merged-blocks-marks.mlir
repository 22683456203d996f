// The one call left has both marks and the count 100, as after --canonicalize=region-simplify=aggressive.
// RUN: md-opt %s --expand-strided-metadata --mlir-print-local-scope | FileCheck %s
// CHECK: call @work({{.*}}"acme.side" = [1, 2]{{.*}}branch_weights = [100]
func.func private @work(i32)
func.func @f(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  call @work(%x) {md.prof = #md.prof<branch_weights = [1]>, md.mark = #md.mark<"acme.side" = 1>} : (i32) -> ()
  return
^b:
  call @work(%y) {md.prof = #md.prof<branch_weights = [99]>, md.mark = #md.mark<"acme.side" = 2>} : (i32) -> ()
  return
}
