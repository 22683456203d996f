// RUN: split-file %s %t
// DEFINE: %{opt} = md-opt --mlir-print-local-scope --md-audit
// RUN: %{opt} %t/unroll.mlir --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=4}))' 2>%t/log | FileCheck %t/unroll.mlir
// RUN: FileCheck %t/unroll.mlir --check-prefix=AUDIT < %t/log
// RUN: %{opt} %t/jam.mlir --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=4}))' | FileCheck %t/jam.mlir
// RUN: %{opt} %t/tile.mlir --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=8}))' | FileCheck %t/tile.mlir
// RUN: %{opt} %t/peel.mlir --scf-for-loop-peeling | FileCheck %t/peel.mlir
// RUN: %{opt} %t/coalesce.mlir --affine-loop-coalescing | FileCheck %t/coalesce.mlir
// RUN: %{opt} %t/fuse.mlir --affine-loop-fusion | FileCheck %t/fuse.mlir
// RUN: %{opt} %t/vectorize.mlir --affine-super-vectorize=virtual-vector-size=8 | FileCheck %t/vectorize.mlir
// RUN: %{opt} %t/dims.mlir --canonicalize --linalg-fold-unit-extent-dims | FileCheck %t/dims.mlir
// RUN: %{opt} %t/script.mlir --transform-interpreter | FileCheck %t/script.mlir

//--- unroll.mlir
// CHECK-LABEL: @consumed
// CHECK-COUNT-4: branch_weights = [200, 50]
// CHECK: {md.loop = #md.loop<estimated_trip_count = 25, licm.disable>, md.prof = #md.prof<branch_weights = [250, 10]>}
// CHECK: branch_weights = [16, 4]
// CHECK: {md.loop = #md.loop<estimated_trip_count = 2>, md.prof = #md.prof<branch_weights = [20, 10]>}
// AUDIT-DAG: remark: consumed md.loop unroll.count = 4 in 'affine-loop-unroll': the loop was unrolled
// AUDIT-DAG: remark: rescaled md.loop estimated_trip_count = 102 in 'affine-loop-unroll'
func.func private @work()
func.func @consumed(%n: index, %c: i1) {
  affine.for %i = 0 to %n {
    scf.if %c { func.call @work() : () -> () } {md.prof = #md.prof<branch_weights = [816, 204]>}
  } {md.loop = #md.loop<unroll.count = 4, estimated_trip_count = 102, unroll.followup_unrolled = <licm.disable>>,
     md.prof = #md.prof<branch_weights = [1020, 10]>}
  return
}
// CHECK-LABEL: @half_done
// CHECK: {md.loop = #md.loop<unroll.count = 2>}
func.func @half_done() {
  affine.for %i = 0 to 64 { func.call @work() : () -> () } {md.loop = #md.loop<unroll.count = 8>}
  return
}

//--- jam.mlir
// CHECK: } {md.loop = #md.loop<estimated_trip_count = 50>}
// CHECK: } {md.loop = #md.loop<estimated_trip_count = 25, unroll.count = 2>}
func.func @f(%m: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to 100 {
    affine.for %j = 0 to 50 {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    } {md.loop = #md.loop<parallel, estimated_trip_count = 50>}
  } {md.loop = #md.loop<unroll_and_jam.count = 4, unroll.count = 2, estimated_trip_count = 100>}
  return
}

//--- tile.mlir
// Every new loop has the outer loop's location.
// CHECK: affine.store
// CHECK-NEXT: } {md.loop = #md.loop<estimated_trip_count = 8, vectorize.width = 4>}
// CHECK-NEXT: } {md.loop = #md.loop<unroll.count = 2>}
// CHECK-NEXT: } {md.loop = #md.loop<estimated_trip_count = 10>}
// CHECK-NEXT: }{{$}}
func.func @f(%m: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    } {md.loop = #md.loop<vectorize.width = 4, estimated_trip_count = 80>}
  } {md.loop = #md.loop<unroll.count = 2>}
  return
}

//--- peel.mlir
// CHECK: {md.loop = #md.loop<estimated_trip_count = 99>}
// CHECK: {md.loop = #md.loop<estimated_trip_count = 1>}
func.func private @work()
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 { func.call @work() : () -> () } {md.loop = #md.loop<estimated_trip_count = 100>}
  return
}

//--- coalesce.mlir
// CHECK: affine.for %{{.*}} = 0 to
// CHECK-NOT: affine.for
// CHECK: {md.loop = #md.loop<unroll.count = 2>}
func.func @f(%m: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  } {md.loop = #md.loop<parallel, unroll.count = 2, vectorize.width = 4, estimated_trip_count = 100>}
  return
}

//--- fuse.mlir
// The producer's arithmetic had no permission to be reordered.
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: {md.loop = #md.loop<unroll.count = 2>}
func.func @f(%out: memref<100xf32>, %x: f32) {
  %t = memref.alloc() : memref<100xf32>
  affine.for %i = 0 to 100 {
    %y = arith.mulf %x, %x : f32
    affine.store %y, %t[%i] : memref<100xf32>
  } {md.loop = #md.loop<unroll.count = 2, licm.disable>}
  affine.for %i = 0 to 100 {
    %y = affine.load %t[%i] : memref<100xf32>
    affine.store %y, %out[%i] : memref<100xf32>
  } {md.loop = #md.loop<unroll.count = 2, vectorize.width = 4>}
  return
}

//--- vectorize.mlir
// CHECK: {md.loop = #md.loop<estimated_trip_count = 13, unroll.count = 2>}
func.func @f(%m: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 2, vectorize.width = 8, estimated_trip_count = 100>}
  return
}

//--- dims.mlir
// CHECK-LABEL: @merged_nest
// CHECK: scf.parallel (%{{.*}}, %{{.*}}) =
// CHECK: {md.loop = #md.loop<dim.0 = <unroll.disable>, unroll.count = 4>}
func.func @merged_nest(%m: memref<?x?xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    } {md.loop = #md.loop<unroll.count = 4>}
  } {md.loop = #md.loop<unroll.disable>}
  return
}
// CHECK-LABEL: @innermost_that_remains
// CHECK: scf.forall (%{{[a-z0-9]+}}) in
// CHECK: {md.loop = #md.loop<unroll.count = 4>}
func.func @innermost_that_remains(%m: memref<?x?xf32>, %x: f32, %n: index) {
  scf.forall (%i, %j) in (%n, 1) {
    memref.store %x, %m[%i, %j] : memref<?x?xf32>
  } {md.loop = #md.loop<unroll.count = 4, estimated_trip_count = 1>}
  return
}

//--- script.mlir
// CHECK-LABEL: @f
// CHECK: linalg.copy {md.loop = #md.loop<estimated_trip_count = 8, unroll.count = 4>}
// CHECK: } {md.loop = #md.loop<estimated_trip_count = 12>}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
    linalg.copy {md.loop = #md.loop<unroll.count = 4, estimated_trip_count = 96>} ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
    return
  }
}
