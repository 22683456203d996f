// Exact counts, by each way of collecting them.

// RUN: md-compile --profile-generate %s -o %t.o && %{train}
// RUN: %{apply} %s | FileCheck %s

// RUN: md-compile -O0 --profile-generate=atomic %s -o %t.o && %{train}
// RUN: %{apply} %s | FileCheck %s

// RUN: md-opt --md-strict --md-instrument --md-lower-to-llvm %s | md-translate --mlir-to-llvmir | llc -relocation-model=pic -filetype=obj -o %t.o && %{train}
// RUN: %{apply} %s | FileCheck %s

// Counters stay exact through later scheduling.
// RUN: md-opt --md-instrument --inline --affine-loop-tile=tile-size=3 --canonicalize %s | md-compile -O3 -o %t.o && %{train}
// RUN: %{apply} %s | FileCheck %s

// RUN: md-test-profile-jit %s %t.profdata | FileCheck %s
// RUN: %{apply} %s | FileCheck %s

// Applying twice changes nothing, and nothing is lost on the way to LLVM.
// RUN: %{apply} --md-apply-profile=file=%t.profdata %s | FileCheck %s
// RUN: %{apply} --md-strict --md-lower-to-llvm %s | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM --implicit-check-not=sizes

// LLVM-DAG: !{!"function_entry_count", i64 100}
// LLVM-DAG: !{!"branch_weights", i32 90, i32 10}
// LLVM-DAG: !{!"branch_weights", i32 9, i32 5, i32 5, i32 4}
// LLVM-DAG: !{!"llvm.loop.estimated_trip_count", i32 100}
// LLVM-DAG: !{!"VP", i32 0, i64 100, i64 {{-?[0-9]+}}, i64 90, i64 {{-?[0-9]+}}, i64 10}
// LLVM-DAG: !{!"VP", i32 1, i64 2, i64 2400, i64 2}
// LLVM-DAG: !"ProfileSummary"

// CHECK-LABEL: func.func private @common
// CHECK-SAME: entry_count = 90>
func.func private @common() {
  return
}

// CHECK-LABEL: func.func private @rare
// CHECK-SAME: entry_count = 10>
func.func private @rare() {
  return
}

// CHECK-LABEL: func.func @never
// CHECK-SAME: entry_count = 0>
// CHECK-NOT: branch_weights
func.func @never(%c: i1, %a: i32, %b: i32) -> i32 {
  %r = arith.select %c, %a, %b : i32
  return %r : i32
}

// Other tags stay, and a guess or "unknown" gives way.
// CHECK-LABEL: func.func @choices
// CHECK-SAME: #md.prof<entry_count = 100, "acme.cycles" = 7>
func.func @choices(%i: index) attributes {md.prof = #md.prof<unknown, "acme.cycles" = 7>} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c90 = arith.constant 90 : index
  %third = arith.remui %i, %c3 : index
  %isThird = arith.cmpi eq, %third, %c0 : index
  // CHECK: } {md.prof = #md.prof<branch_weights = [34, 66]>}
  scf.if %isThird {
  } {md.prof = #md.prof<branch_weights = expected [2000, 1]>}

  %quarter = arith.remui %i, %c4 : index
  // CHECK: scf.index_switch {{.*}}branch_weights = [50, 25, 25]>
  scf.index_switch %quarter
  case 1 {
    scf.yield
  }
  case 3 {
    scf.yield
  }
  default {
    // CHECK: } {md.prof = #md.prof<branch_weights = [17, 33]>}
    scf.if %isThird {
    }
  }

  // CHECK: } {md.prof = #md.prof<branch_weights = [5, 95]>}
  affine.if affine_set<()[s] : (s - 95 >= 0)>()[%i] {
  }

  %early = arith.cmpi ult, %i, %c90 : index
  %f = func.constant @common : () -> ()
  %g = func.constant @rare : () -> ()
  // CHECK: arith.select {{.*}}branch_weights = [90, 10]>
  %callee = arith.select %early, %f, %g : () -> ()
  // CHECK: call_indirect {{.*}}branch_weights = [100], value_profile = <indirect_call_target, total = 100, [{{[0-9]+}} = 90, {{[0-9]+}} = 10]>
  func.call_indirect %callee() : () -> ()
  return
}

// CHECK-LABEL: func.func @blocks
func.func @blocks(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  cf.br ^header(%c0 : i32)
^header(%i: i32):
  %go = arith.cmpi slt, %i, %n : i32
  // CHECK: cf.cond_br {{.*}}branch_weights = [23, 1]>
  cf.cond_br %go, ^body, ^exit
^body:
  %next = arith.addi %i, %c1 : i32
  %fifth = arith.remui %i, %c5 : i32
  // CHECK: ] {md.prof = #md.prof<branch_weights = [9, 5, 5, 4]>}
  cf.switch %fifth : i32, [default: ^latch, 0: ^latch, 2: ^own, 4: ^latch]
^own:
  %first = arith.cmpi slt, %i, %c5 : i32
  // CHECK: cf.cond_br {{.*}}branch_weights = [1, 4]>
  cf.cond_br %first, ^latch, ^latch
^latch:
  // CHECK: cf.br {{.*}}#md.loop<estimated_trip_count = 23, unroll.disable>
  cf.br ^header(%next : i32) {md.loop = #md.loop<unroll.disable>}
^exit:
  return
}

// CHECK-LABEL: func.func @loops
func.func @loops(%rows: index, %columns: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0.0 : f32
  // CHECK: memref.alloc{{.*}}sizes = [<operand = 0, total = 2, [20 = 2]>, <operand = 1, total = 2, [30 = 2]>]
  %a = memref.alloc(%rows, %columns) : memref<?x?xf32>
  %b = memref.alloc(%rows, %columns) : memref<?x?xf32>
  // CHECK: linalg.fill {md.loop = #md.loop<dim.0 = <estimated_trip_count = 20>, estimated_trip_count = 30>, md.prof = #md.prof<branch_weights = [1200, 40], sizes = [<operand = 1, dim = 0, total = 2, [20 = 2]>, <operand = 1, dim = 1, total = 2, [30 = 2]>]>}
  linalg.fill ins(%zero : f32) outs(%a : memref<?x?xf32>)
  // CHECK: memref.copy {{.*}}value_profile = <memop_size, total = 2, [2400 = 2]>
  memref.copy %a, %b : memref<?x?xf32> to memref<?x?xf32>

  // CHECK: } {md.loop = #md.loop<estimated_trip_count = 5>, md.prof = #md.prof<branch_weights = [10, 2], sizes = [<operand = 1, total = 2, [30 = 2]>]>}
  scf.for %i = %c0 to %columns step %c7 {
  }
  // It never iterates.
  // CHECK: branch_weights = [0, 2], sizes = [<operand = 1, from = 0,
  scf.for %i = %columns to %rows step %c1 {
  }
  // CHECK: branch_weights = [200, 40]
  scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %c7) {
  }
  // CHECK: affine.store {{.*}}sizes = [<operand = 1, dim = 1, total = 2, [30 = 2]>]
  // CHECK: branch_weights = [380, 40]
  // CHECK: branch_weights = [40, 2], sizes = [<operand = 0, total = 2, [20 = 2]>]
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to affine_map<(d) -> (d)>(%i) {
      affine.store %zero, %b[%i, %j] : memref<?x?xf32>
    }
  }
  // CHECK: } attributes {md.loop = #md.loop<estimated_trip_count = 3>, md.prof = #md.prof<branch_weights = [6, 2]>}
  %end = scf.while (%i = %c0) : (index) -> index {
    %go = arith.cmpi ult, %i, %rows : index
    scf.condition(%go) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c7 : index
    scf.yield %next : index
  }

  // From -100 to 100, or without sign from 100 to 156.
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %step = arith.constant 8 : i8
  // CHECK: branch_weights = [50, 2]
  scf.for %i = %low to %high step %step : i8 {
  }
  // CHECK: branch_weights = [14, 2]
  scf.for unsigned %i = %high to %low step %step : i8 {
  }
  memref.dealloc %a : memref<?x?xf32>
  memref.dealloc %b : memref<?x?xf32>
  return
}

// CHECK-LABEL: func.func @main
// CHECK-SAME: entry_count = 1>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %c30 = arith.constant 30 : index
  %c100 = arith.constant 100 : index
  scf.for %i = %c0 to %c100 step %c1 {
    // CHECK: call @choices{{.*}}branch_weights = [100]>
    func.call @choices(%i) : (index) -> ()
  }
  %n = arith.constant 23 : i32
  func.call @blocks(%n) : (i32) -> ()
  func.call @loops(%c20, %c30) : (index, index) -> ()
  func.call @loops(%c20, %c30) : (index, index) -> ()
  %ok = arith.constant 0 : i32
  return %ok : i32
}

// CHECK: "ProfileSummary"{{.*}}max_count = 1200,{{.*}}num_functions = 7
// CHECK-NOT: ProfileSummary

// REQUIRES: llvm-22
