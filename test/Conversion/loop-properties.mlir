// Upstream's exporter and ours must emit the same for every property that both know.
// RUN: md-opt %s --md-lower-to-llvm=stock=true --md-strict | mlir-translate --mlir-to-llvmir | FileCheck %s
// RUN: md-opt %s --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts | md-translate --mlir-to-llvmir | FileCheck %s

// CHECK-DAG: !{!"llvm.loop.disable_nonforced"}
// CHECK-DAG: !{!"llvm.loop.mustprogress"}
// CHECK-DAG: !{!"llvm.loop.isvectorized", i32 1}
// CHECK-DAG: !{!"llvm.loop.vectorize.enable", i1 true}
// CHECK-DAG: !{!"llvm.loop.vectorize.predicate.enable", i1 false}
// CHECK-DAG: !{!"llvm.loop.vectorize.scalable.enable", i1 true}
// CHECK-DAG: !{!"llvm.loop.vectorize.width", i32 8}
// CHECK-DAG: !{!"llvm.loop.interleave.count", i32 2}
// CHECK-DAG: !{!"llvm.loop.unroll.enable"}
// CHECK-DAG: !{!"llvm.loop.unroll.count", i32 3}
// CHECK-DAG: !{!"llvm.loop.unroll.runtime.disable"
// CHECK-DAG: !{!"llvm.loop.unroll_and_jam.enable"}
// CHECK-DAG: !{!"llvm.loop.unroll_and_jam.count", i32 5}
// CHECK-DAG: !{!"llvm.licm.disable"}
// CHECK-DAG: !{!"llvm.loop.licm_versioning.disable"}
// CHECK-DAG: !{!"llvm.loop.distribute.enable", i1 false}
// CHECK-DAG: !{!"llvm.loop.pipeline.initiationinterval", i32 6}
// CHECK-DAG: !{!"llvm.loop.peeled.count", i32 7}
// CHECK-DAG: !{!"llvm.loop.unswitch.partial.disable"}
// CHECK-DAG: !{!"llvm.loop.unroll.disable"}
// CHECK-DAG: !{!"llvm.loop.unroll_and_jam.disable"}
// CHECK-DAG: !{!"llvm.loop.pipeline.disable", i1 true}
// CHECK-DAG: !{!"llvm.loop.unroll.full"}
func.func private @work()
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n { func.call @work() : () -> () } {md.loop = #md.loop<
    disable_nonforced, mustprogress, isvectorized, vectorize.enable, vectorize.predicate.enable = false,
    vectorize.scalable.enable, vectorize.width = 8, interleave.count = 2, unroll.enable, unroll.count = 3,
    unroll.runtime.disable, unroll_and_jam.enable, unroll_and_jam.count = 5, licm.disable,
    licm_versioning.disable, distribute.enable = false, pipeline.initiationinterval = 6, peeled.count = 7,
    unswitch.partial.disable>}
  scf.for %i = %n to %n step %n { func.call @work() : () -> () } {md.loop = #md.loop<unroll.disable, unroll_and_jam.disable, pipeline.disable>}
  scf.for %i = %n to %n step %n { func.call @work() : () -> () } {md.loop = #md.loop<unroll.full>}
  return
}
