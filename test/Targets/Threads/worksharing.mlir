// Metadata that is written on OpenMP's own ops.
// RUN: md-translate %s --split-input-file --mlir-to-llvmir 2>%t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN --implicit-check-not=warning: < %t.err
// MLIR does not print the attributes of omp.loop_nest, and they outlast that.
// RUN: md-opt %s --split-input-file | md-translate --split-input-file --mlir-to-llvmir | FileCheck %s
// RUN: md-opt %s --split-input-file --convert-md-to-llvm | md-translate --split-input-file --mlir-to-llvmir \
// RUN:   | FileCheck %s --check-prefix=CLAIM

// A worksharing loop asserts nothing. Of two values, the nest's stands.
// CHECK-LABEL: @both
// CHECK: br label %omp_loop.header, !llvm.loop ![[LOOP:[0-9]+]]
// CHECK: ![[LOOP]] = distinct !{![[LOOP]], ![[#]], ![[#]]}
// CHECK-NEXT: !{!"llvm.loop.interleave.count", i32 2}
// CHECK-NEXT: !{!"llvm.loop.unroll.count", i32 4}
// WARN: warning: dropped md.loop unroll.count = 8 {{.*}} the loop that it wraps has metadata against it
// CLAIM-LABEL: @both
// CLAIM-NOT: parallel_accesses
llvm.func @both(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.wsloop {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    } {md.loop = #md.loop<unroll.count = 4>}
  } {md.loop = #md.loop<interleave.count = 2, unroll.count = 8>}
  llvm.return
}

// -----

// The loop that asks the runtime for chunks gets nothing.
// CHECK-LABEL: @dynamic
// CHECK-NOT: !llvm.loop
// CHECK: br label %omp_loop.header, !llvm.loop
// CHECK-NOT: !llvm.loop
// CHECK: !{!"llvm.loop.unroll.count", i32 4}
// WARN: warning: dropped md.loop parallel {{.*}} run --convert-md-to-llvm first
// CLAIM-LABEL: @dynamic
// CLAIM: store i64 {{.*}}!llvm.access.group ![[GROUP:[0-9]+]]
// CLAIM: !{!"llvm.loop.parallel_accesses", ![[GROUP]]}
llvm.func @dynamic(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.wsloop schedule(dynamic) {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    }
  } {md.loop = #md.loop<parallel, unroll.count = 4>}
  llvm.return
}

// -----

// CHECK-LABEL: @chunked
// CHECK-NOT: !llvm.loop
// CHECK: br label %omp_loop.header, !llvm.loop
// CHECK-NOT: !llvm.loop
// CHECK: !{!"llvm.loop.unroll.count", i32 4}
llvm.func @chunked(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.wsloop schedule(static = %n : i64) {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    }
  } {md.loop = #md.loop<unroll.count = 4>}
  llvm.return
}

// -----

// CHECK-LABEL: @uncollapsed
// CHECK-DAG: br label %omp_loop.header, !llvm.loop ![[OUTER:[0-9]+]]
// CHECK-DAG: br label %omp_loop.header{{[0-9]+}}, !llvm.loop ![[INNER:[0-9]+]]
// CHECK-DAG: ![[OUTER]] = distinct !{![[OUTER]], ![[DISABLE:[0-9]+]]}
// CHECK-DAG: ![[DISABLE]] = !{!"llvm.loop.unroll.disable"}
// CHECK-DAG: ![[INNER]] = distinct !{![[INNER]], ![[COUNT:[0-9]+]]}
// CHECK-DAG: ![[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
llvm.func @uncollapsed(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.wsloop {
    omp.loop_nest (%i, %j) : i64 = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    } {md.loop = #md.loop<dim.0 = <unroll.disable>, unroll.count = 4>}
  }
  llvm.return
}

// -----

// CHECK-LABEL: @collapsed
// CHECK-NOT: unroll.disable
// CHECK: !{!"llvm.loop.unroll.count", i32 4}
// WARN: warning: dropped md.loop unroll.disable {{.*}} its dimension is collapsed with others into one loop
llvm.func @collapsed(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.wsloop {
    omp.loop_nest (%i, %j) : i64 = (%c0, %c0) to (%n, %n) step (%c1, %c1) collapse(2) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    } {md.loop = #md.loop<dim.0 = <unroll.disable>, unroll.count = 4>}
  }
  llvm.return
}

// -----

// CHECK-LABEL: @simd
// CHECK-DAG: !{!"llvm.loop.vectorize.width", i64 4}
// CHECK-DAG: !{!"llvm.loop.interleave.count", i32 2}
// WARN: warning: dropped md.loop vectorize.width = 8 {{.*}} an OpenMP clause says otherwise
llvm.func @simd(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.simd simdlen(4) {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    }
  } {md.loop = #md.loop<vectorize.width = 8, interleave.count = 2>}
  llvm.return
}

// -----

// CHECK-LABEL: @tiled
// CHECK-NOT: !llvm.loop
// WARN: warning: dropped md.loop unroll.count = 4 {{.*}} the nest is tiled as it is translated
llvm.func @tiled(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  omp.wsloop {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) tiles(8) {
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %n, %q : i64, !llvm.ptr
      omp.yield
    }
  } {md.loop = #md.loop<unroll.count = 4>}
  llvm.return
}

// REQUIRES: has-omp-nest-clauses
