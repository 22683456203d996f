// Only the loops that hold the body inherit, however tasks are started.
// RUN: md-opt %s --md-strict --async-parallel-for --mlir-print-local-scope | FileCheck %s --implicit-check-not=md.loop
// RUN: md-opt %s --md-strict --async-parallel-for=async-dispatch=false --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=md.loop
// CHECK-LABEL: func private @parallel_compute_fn
// CHECK: memref.load {{.*}}range
// CHECK: } {md.loop = #md.loop<estimated_trip_count = 90, interleave.count = 2, parallel = derived>}
// CHECK-NEXT: } {md.loop = #md.loop<parallel = derived, unroll.disable>}

// RUN: md-opt %s --md-strict --async-parallel-for=min-task-size=16 --async-func-to-async-runtime --async-to-async-runtime \
// RUN:   --async-runtime-ref-counting --async-runtime-ref-counting-opt --arith-expand --convert-async-to-llvm --md-lower-to-llvm \
// RUN:   | md-translate --md-strict --mlir-to-llvmir -o %t.ll
// RUN: FileCheck %s --check-prefix=LLVM < %t.ll
// RUN: %if libomp %{ opt -O2 %t.ll | %{lli} | FileCheck %s --check-prefix=OUTPUT %}
// RUN: md-opt %s --md-strict --async-parallel-for --async-to-async-runtime --async-runtime-policy-based-ref-counting \
// RUN:   --arith-expand --convert-async-to-llvm --md-lower-to-llvm | md-translate --md-strict --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// LLVM-LABEL: define {{.*}}@parallel_compute_fn(
// LLVM: load i32{{.*}}!range{{.*}}!llvm.access.group
// LLVM-COUNT-2: !llvm.loop
// LLVM-NOT: !llvm.loop
// LLVM: !{!"llvm.loop.interleave.count", i32 2}
// OUTPUT: 16200
func.func @twice(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    %x = memref.load %a[%i, %j] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<?x?xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %b[%i, %j] : memref<?x?xi32>
  } {md.loop = #md.loop<dim.0 = <unroll.disable>, interleave.count = 2, estimated_trip_count = 90>}
  return
}

func.func @main() -> i32 {
  %n = arith.constant 90 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %a = memref.alloca(%n, %n) : memref<?x?xi32>
  %b = memref.alloca(%n, %n) : memref<?x?xi32>
  %sum = memref.alloca() : memref<i32>
  linalg.fill ins(%one : i32) outs(%a : memref<?x?xi32>)
  memref.store %zero, %sum[] : memref<i32>
  call @twice(%a, %b, %n) : (memref<?x?xi32>, memref<?x?xi32>, index) -> ()
  linalg.reduce { arith.addi } ins(%b : memref<?x?xi32>) outs(%sum : memref<i32>) dimensions = [0, 1]
  %total = memref.load %sum[] : memref<i32>
  vector.print %total : i32
  return %zero : i32
}
