// Counts past 2^32, from real runs that are then merged.

// RUN: md-compile --profile-generate %s -o %t.o && %{train}
// RUN: llvm-profdata merge %t.profraw %t.profraw -o %t.profdata
// RUN: %{apply} %s | FileCheck %s
// RUN: %{apply} --md-strict --md-lower-to-llvm %s | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM

// CHECK: entry_count = 2>
// CHECK: estimated_trip_count = 1000>, md.prof = #md.prof<branch_weights = [12000000000000, 12000000000]>
// CHECK: estimated_trip_count = 2147483647>, md.prof = #md.prof<branch_weights = [12000000000, 2]>
// CHECK: max_count = 12000000000000

// Scaled to 32 bits, the ratio stays and a rare arm does not become zero.
// LLVM-DAG: !{!"branch_weights", i32 -294967296, i32 1}
// LLVM-DAG: !{!"branch_weights", i32 -49616, i32 4294917}
func.func @main() -> i32 {
  %ok = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %thousand = arith.constant 1000 : index
  %many = arith.constant 6000000000 : index
  scf.for %i = %c0 to %many step %c1 {
    scf.for %j = %c0 to %thousand step %c1 {
    }
  }
  return %ok : i32
}
