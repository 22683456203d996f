// RUN: md-opt %s --md-lower-to-llvm --md-strict | md-translate --mlir-to-llvmir | FileCheck %s

func.func private @work(index)

// CHECK-LABEL: @nest
// CHECK: br i1 %{{[0-9]+}}, label %[[OUTER:[0-9]+]], label %{{[0-9]+$}}
// CHECK: br i1 {{.*}} !prof ![[LOOP_WEIGHTS:[0-9]+]]
// CHECK: call void @work
// CHECK: br label {{.*}} !llvm.loop ![[INNER:[0-9]+]]
// CHECK: br label {{.*}} !llvm.loop ![[OUTER:[0-9]+]]
func.func @nest(%n: index) {
  scf.forall (%i, %j) in (%n, %n) {
    func.call @work(%j) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 4, dim.0 = <unroll.disable>, parallel = false>, md.prof = #md.prof<branch_weights = [90, 10]>}
  return
}

// The lowering folds the negation away, and swaps the arms.
// CHECK-LABEL: @negated
// CHECK: br i1 %0, {{.*}} !prof ![[SWAPPED:[0-9]+]]
func.func @negated(%c: i1, %n: index, %k: index) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @work(%n) : (index) -> ()
  } else {
    func.call @work(%k) : (index) -> ()
  } {md.prof = #md.prof<branch_weights = [1, 99]>}
  return
}

// CHECK-LABEL: @switch
// CHECK: ], !prof ![[CASES:[0-9]+]]
func.func @switch(%n: index) {
  scf.index_switch %n {md.prof = #md.prof<branch_weights = [1, 2, 3]>}
  case 7 { func.call @work(%n) : (index) -> ()
           scf.yield }
  case -2 { scf.yield }
  default { func.call @work(%n) : (index) -> () }
  return
}

// CHECK-LABEL: @while
// CHECK: br i1 {{.*}} !prof ![[LOOP_WEIGHTS]]
// CHECK: br label {{.*}} !llvm.loop ![[INNER]]
func.func @while(%c: i1, %n: index) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    func.call @work(%n) : (index) -> ()
    scf.yield
  } attributes {md.loop = #md.loop<unroll.count = 4>, md.prof = #md.prof<branch_weights = [90, 10]>}
  return
}

// CHECK-DAG: ![[LOOP_WEIGHTS]] = !{!"branch_weights", i32 90, i32 10}
// CHECK-DAG: ![[SWAPPED]] = !{!"branch_weights", i32 99, i32 1}
// CHECK-DAG: ![[CASES]] = !{!"branch_weights", i32 1, i32 2, i32 3}
// CHECK-DAG: ![[BY_FOUR:[0-9]+]] = !{!"llvm.loop.unroll.count", i32 4}
// CHECK-DAG: ![[INNER]] = distinct !{![[INNER]], ![[BY_FOUR]]}
// CHECK-DAG: ![[NEVER:[0-9]+]] = !{!"llvm.loop.unroll.disable"}
// CHECK-DAG: ![[OUTER]] = distinct !{![[OUTER]], ![[NEVER]]}
