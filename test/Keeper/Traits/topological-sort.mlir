// RUN: md-opt %s --md-strict --mlir-print-local-scope --topological-sort | FileCheck %s

// The pass orders graph regions, such as a module's, and no op leaves its region.
// CHECK: arith.constant
// CHECK-NEXT: arith.addi {{.*}}"acme.max" = #md.node<2 : i32>
%two = arith.addi %one, %one {md.attach = #md.attach<"acme.max" = #md.node<2>>} : i32
%one = arith.constant 1 : i32
