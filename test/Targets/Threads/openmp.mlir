// From parallel ops through OpenMP to the loop that each thread runs.
// DEFINE: %{convert} = md-opt --md-strict --scf-forall-to-parallel --lower-affine --convert-scf-to-openmp --mlir-print-local-scope
// DEFINE: %{export} = md-opt --md-strict --md-lower-to-llvm | md-translate --md-strict --mlir-to-llvmir
// RUN: split-file %s %t
// RUN: %{convert} %t/gather.mlir | FileCheck %t/gather.mlir --check-prefix=OMP
// RUN: %{convert} %t/gather.mlir | %{export} | FileCheck %t/gather.mlir
// RUN: %{convert} %t/collapsed.mlir | %{export} | FileCheck %t/collapsed.mlir
// RUN: %{convert} %t/strips.mlir | %{export} > %t/strips.ll
// RUN: FileCheck %t/strips.mlir < %t/strips.ll
// RUN: %if libomp %{ opt -O2 %t/strips.ll | %{lli} | FileCheck %t/strips.mlir --check-prefix=OUTPUT %}
// RUN: %{convert} %t/unclaimed.mlir | %{export} | FileCheck %t/unclaimed.mlir --implicit-check-not=parallel_accesses
// RUN: %if x86-target %{ %{convert} %t/gather.mlir | md-compile -O3 -mtriple=x86_64-linux-gnu -mcpu=skylake \
// RUN:   --pipeline=canonicalize,cse --explain -o /dev/null | FileCheck %t/gather.mlir --check-prefix=EXPLAIN %}

//--- gather.mlir
// OMP: } {md.loop = #md.loop<estimated_trip_count = 500, interleave.count = 2, parallel = derived>, md.prof = #md.prof<branch_weights = [500, 1]>}
// OMP-NEXT: omp.terminator
// CHECK: br i1 %omp_loop.cmp, {{.*}}, !prof ![[WEIGHTS:[0-9]+]]
// CHECK: store float {{.*}}!llvm.access.group ![[GROUP:[0-9]+]], !acme.note
// CHECK: br label %omp_loop.header, !llvm.loop ![[LOOP:[0-9]+]]
// CHECK-DAG: ![[WEIGHTS]] = !{!"branch_weights", i32 500, i32 1}
// CHECK-DAG: !{!"llvm.loop.estimated_trip_count", i32 500}
// CHECK-DAG: !{!"llvm.loop.interleave.count", i32 2}
// CHECK-DAG: !{!"llvm.loop.parallel_accesses", ![[GROUP]]}
// EXPLAIN-DAG: applied: interleave.count = 2
// EXPLAIN-DAG: applied: parallel: vectorized
func.func @gather(%t: memref<?xf32>, %idx: memref<?xi32>, %o: memref<?xf32>, %n: index) {
  scf.forall (%i) in (%n) {
    %j = memref.load %idx[%i] : memref<?xi32>
    %k = arith.index_cast %j : i32 to index
    %x = memref.load %t[%k] : memref<?xf32>
    %y = math.sqrt %x : f32
    memref.store %y, %o[%i] {md.attach = #md.attach<"acme.note">} : memref<?xf32>
  } {md.loop = #md.loop<interleave.count = 2, estimated_trip_count = 500>, md.prof = #md.prof<branch_weights = [500, 1]>}
  return
}

//--- collapsed.mlir
// Two dimensions become one loop, with the iterations of both. The loop inside keeps its own bag.
// CHECK-DAG: br label %omp_collapsed.header, !llvm.loop
// CHECK-DAG: !{!"llvm.loop.estimated_trip_count", i32 60}
// CHECK-DAG: !{!"llvm.loop.unroll.count", i32 4}
// CHECK-DAG: !{!"llvm.loop.unroll.disable"}
// CHECK-DAG: !{!"llvm.loop.parallel_accesses"
func.func @nest(%a: memref<?xf32>, %o: memref<6x512xf32>, %x: f32, %n: index) {
  affine.parallel (%i, %j) = (0, 0) to (6, symbol(%n)) {
    %sum = affine.for %k = 0 to %n iter_args(%sofar = %x) -> f32 {
      %y = affine.load %a[%k] : memref<?xf32>
      %next = arith.addf %sofar, %y : f32
      affine.yield %next : f32
    } {md.loop = #md.loop<unroll.disable>}
    affine.store %sum, %o[%i, %j] : memref<6x512xf32>
  } {md.loop = #md.loop<unroll.count = 4, estimated_trip_count = 10>}
  return
}

//--- strips.mlir
// A light body gets a loop of its own, since the collapsed one divides in each iteration.
// CHECK-COUNT-2: br label %omp_collapsed.header{{$}}
// CHECK: store i64 {{.*}}!llvm.access.group ![[GROUP:[0-9]+]]
// CHECK-DAG: !{!"llvm.loop.estimated_trip_count", i32 750}
// CHECK-DAG: !{!"llvm.loop.interleave.count", i32 2}
// CHECK-DAG: !{!"llvm.loop.parallel_accesses", ![[GROUP]]}
// The odd numbers from 3 to 4099 add up to 4202499.
// OUTPUT: 12607497
func.func @strips(%o: memref<3x4100xindex>, %n: index) attributes {no_inline} {
  affine.parallel (%i, %j) = (0, 3) to (3, symbol(%n)) step (1, 2) {
    %old = affine.load %o[%i, %j] : memref<3x4100xindex>
    %new = arith.addi %old, %j : index
    affine.store %new, %o[%i, %j] : memref<3x4100xindex>
  } {md.loop = #md.loop<interleave.count = 2, estimated_trip_count = 1500>}
  return
}

memref.global "private" @cells : memref<3x4100xindex> = dense<0>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %n = arith.constant 4100 : index
  %o = memref.get_global @cells : memref<3x4100xindex>
  call @strips(%o, %n) : (memref<3x4100xindex>, index) -> ()
  %sum = affine.for %k = 0 to 12300 iter_args(%sofar = %c0) -> index {
    %x = affine.load %o[%k floordiv 4100, %k mod 4100] : memref<3x4100xindex>
    %next = arith.addi %sofar, %x : index
    affine.yield %next : index
  }
  vector.print %sum : index
  %zero = arith.constant 0 : i32
  return %zero : i32
}

//--- unclaimed.mlir
// Nothing is claimed that the source op did not assert: not of a refused dimension, nor of a reduction.
func.func @refused(%o: memref<?x?xf32>, %x: f32, %n: index) {
  scf.forall (%i, %j) in (%n, %n) {
    memref.store %x, %o[%i, %j] : memref<?x?xf32>
  } {md.loop = #md.loop<dim.0 = <parallel = false>>}
  return
}

func.func @sum(%a: memref<?xf32>, %n: index) -> f32 {
  %sum = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("addf") -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.yield %x : f32
  }
  return %sum : f32
}

// The scope that the conversion adds holds a loop and a stack buffer.
// CHECK: call ptr @llvm.stacksave
// CHECK: call void @llvm.stackrestore
func.func @scratch(%o: memref<?xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %t = memref.alloca(%n) : memref<?xf32>
    affine.for %k = 0 to %n {
      affine.store %x, %t[%k] : memref<?xf32>
    }
    %y = affine.load %t[%i] : memref<?xf32>
    affine.store %y, %o[%i] : memref<?xf32>
  } {md.loop = #md.loop<parallel = false>}
  return
}
