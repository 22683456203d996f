// Passes that print, or edit names and locations: each does its work, and every fact stays.

// RUN: md-opt %s --md-strict --mlir-print-local-scope --symbol-privatize | FileCheck %s --check-prefixes=CHECK,PRIVATE
// RUN: md-opt %s --md-strict --mlir-print-local-scope --llvm-request-c-wrappers | FileCheck %s --check-prefixes=CHECK,WRAPPER
// RUN: md-opt %s --md-strict --mlir-print-local-scope --strip-debuginfo --mlir-print-debuginfo | FileCheck %s --check-prefixes=CHECK,STRIPPED
// RUN: md-opt %s --md-strict --mlir-print-local-scope --snapshot-op-locations=filename=%t.snapshot --mlir-print-debuginfo | FileCheck %s --check-prefixes=CHECK,SNAPSHOT

// The printed copy has the facts too.
// RUN: md-opt %s --md-strict --mlir-print-local-scope --print-ir 2>%t.ir | FileCheck %s
// RUN: FileCheck %s < %t.ir
// RUN: md-opt %s --md-strict --mlir-print-local-scope --print-op-stats 2>%t.stats | FileCheck %s
// RUN: FileCheck %s --check-prefix=STATS < %t.stats
// RUN: md-opt %s --md-strict --mlir-print-local-scope --view-op-graph 2>%t.dot | FileCheck %s
// RUN: FileCheck %s --check-prefix=GRAPH < %t.dot

// PRIVATE: func.func private @f
// WRAPPER: llvm.emit_c_interface
// CHECK: affine.load {{.*}}range = #md.node<0 : i32, 2 : i32>
// STRIPPED-SAME: loc(unknown)
// SNAPSHOT-SAME: .snapshot":
// CHECK: } {md.loop = #md.loop<parallel>}
// STATS: affine.load {{ *}}, 1
// GRAPH: digraph
// GRAPH: md.attach
func.func @f(%a: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 2>>} : memref<?xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %a[%i] : memref<?xi32>
  } {md.loop = #md.loop<parallel>}
  return
}
