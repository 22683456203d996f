// md-compile gives LLVM profiles as it expects them. md-translate leaves them as they are.
// RUN: md-compile %s -O0 --emit=llvm | FileCheck %s --implicit-check-not=pipeline.disable
// RUN: md-translate %s --mlir-to-llvmir | FileCheck %s --check-prefix=SAME

// CHECK-DAG: !{!"VP", i32 1, i64 100, i64 8, i64 60, i64 4, i64 40}
// CHECK-DAG: !{!"branch_weights", i32 -2147483648, i32 500}
// CHECK-DAG: !{!"llvm.loop.unroll.disable"}
// SAME-DAG: !{!"VP", i32 1, i64 100, i64 8, i64 30, i64 4, i64 40, i64 8, i64 30}
// SAME-DAG: !{!"branch_weights", i64 4294967296, i64 1000}
// SAME-DAG: !{!"llvm.loop.pipeline.disable", i1 false}
llvm.func @work()
llvm.func @f(%c: i1) {
  llvm.br ^loop
^loop:
  llvm.call @work() {md.prof = #md.prof<value_profile = <memop_size, total = 100, [8 = 30, 4 = 40, 8 = 30]>>} : () -> ()
  llvm.cond_br %c, ^loop, ^exit {md.prof = #md.prof<branch_weights = [4294967296, 1000] : i64>,
                                 md.loop = #md.loop<pipeline.disable = false, unroll.disable>}
^exit:
  llvm.return
}
