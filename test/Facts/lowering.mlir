// Each fact becomes what LLVM reads at its place.
// RUN: md-opt %s --md-strict --md-lower-to-llvm | md-translate --mlir-to-llvmir | FileCheck %s

// CHECK-LABEL: define void @arguments(
// CHECK-SAME: ptr %0, ptr noalias readonly align 64 dereferenceable(128) %1, i64 %2, i64 range(i64 1, 1025) %3, i64 %4,
// CHECK-SAME: ptr noundef nonnull %5, i32 range(i32 -4, 256) %6, float nofpclass(nan inf) %7, <4 x i8> range(i8 0, 8) %8)
// CHECK: and i64 %3, 7
// CHECK: @llvm.assume
func.func @arguments(
    %m: memref<?xf32> {md.fact = #md.fact<noalias, readonly, align = 64, dereferenceable = 128,
                                         dim.0 = <range = [1, 1024], multiple_of = 8>>},
    %p: !llvm.ptr {md.fact = #md.fact<nonnull, noundef>},
    %i: i32 {md.fact = #md.fact<range = [-4, 255]>},
    %x: f32 {md.fact = #md.fact<nofpclass = [nan, inf]>},
    %v: vector<4xi8> {md.fact = #md.fact<range = [0, 7]>}) {
  return
}

// The alignment is that of the first element.
// CHECK-LABEL: define void @offset(ptr %0, ptr %1, i64 %2,
// CHECK: %[[FIRST:.*]] = getelementptr double, ptr %{{.*}}, i64 %
// CHECK: @llvm.assume(i1 true) [ "align"(ptr %[[FIRST]], i64 32) ]
func.func @offset(%m: memref<?xf64, strided<[1], offset: ?>> {md.fact = #md.fact<align = 32>}) {
  return
}

// CHECK-LABEL: declare noalias nonnull ptr @make()
func.func private @make() -> (!llvm.ptr {md.fact = #md.fact<noalias, nonnull>})
func.func private @count() -> (i32 {md.fact = #md.fact<multiple_of = 6>})
func.func private @table() -> (memref<?xi32> {md.fact = #md.fact<align = 16>}, i32 {md.fact = #md.fact<range = [0, 9]>})

// CHECK-LABEL: define void @results(
func.func @results(%m: memref<?xindex>, %i: index, %c: i1) {
  // CHECK: load i64, {{.*}} !range ![[BYTE:[0-9]+]], !noundef
  %a = memref.load %m[%i] {md.fact = #md.fact<range = [0, 255], noundef>} : memref<?xindex>
  // CHECK: call align 8 ptr @make()
  %p = call @make() {md.fact = #md.fact<align = 8>} : () -> !llvm.ptr
  // CHECK: %[[N:.*]] = call i32 @count()
  // CHECK: srem i32 %[[N]], 6
  %n = call @count() : () -> i32
  // CHECK: @table()
  // CHECK-DAG: "align"(ptr %{{.*}}, i64 16)
  // CHECK-DAG: icmp ule i32 %{{.*}}, 9
  %t:2 = call @table() : () -> (memref<?xi32>, i32)
  // CHECK: %[[JOINED:.*]] = phi i64
  // CHECK: icmp ule i64 %[[JOINED]], 77
  %r:2 = scf.if %c -> (index, i32) {
    scf.yield %a, %n : index, i32
  } else {
    scf.yield %i, %t#1 : index, i32
  } {md.fact = #md.fact<result.0 = <range = [0, 77]>>}
  // It is true of the result, and not of the steps to it.
  // CHECK: %[[SUM:.*]] = add {{.*}}, 3
  // CHECK: icmp ule i64 %[[SUM]], 99
  %s = affine.apply affine_map<()[s] -> (s * 2 + 3)>()[%r#0] {md.fact = #md.fact<range = [0, 99]>}
  memref.store %s, %m[%i] : memref<?xindex>
  return
}

func.func private @buffer() -> memref<4xi32>

// CHECK-LABEL: define i32 @scopes(
// CHECK: @llvm.experimental.noalias.scope.decl(metadata ![[SCOPE:[0-9]+]])
// CHECK: store i32 {{.*}} !alias.scope ![[SCOPE]]
// CHECK: load i32, {{.*}} !noalias ![[SCOPE]]
func.func @scopes(%other: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %m = call @buffer() {md.fact = #md.fact<noalias>} : () -> memref<4xi32>
  memref.store %x, %m[%i] : memref<4xi32>
  %y = memref.load %other[%i] : memref<4xi32>
  return %y : i32
}

// The pointer that is freed must derive from the one that is noalias.
// CHECK-LABEL: define void @frees(ptr %0, ptr noalias %1,
// CHECK: getelementptr i8, ptr %1
func.func @frees(%m: memref<4xi32> {llvm.noalias}) {
  memref.dealloc %m : memref<4xi32>
  return
}

// The wrapper's argument points to a descriptor. LLVM's inliner forgets the alignment.
// CHECK-LABEL: define void @wrapped(ptr %0, ptr noalias align 64 %1,
// CHECK: define void @_mlir_ciface_wrapped(ptr %0)
// CHECK: %[[ALIGNED:.*]] = extractvalue {{.*}}, 1
// CHECK: "align"(ptr %[[ALIGNED]], i64 64)
func.func @wrapped(%m: memref<4xf32> {llvm.noalias, llvm.align = 64 : i64}) attributes {llvm.emit_c_interface} {
  return
}

// CHECK: define void @temperatures() #[[HOT:[0-9]+]]
// CHECK: call i32 @count() #[[COLD:[0-9]+]]
func.func @temperatures() attributes {md.prof = #md.prof<hot>} {
  %n = call @count() {md.prof = #md.prof<cold>} : () -> i32
  return
}

// CHECK-LABEL: define void @access(
// CHECK: store float {{.*}} align 32
func.func @access(%m: memref<f32>, %x: f32) {
  memref.store %x, %m[] {md.attach = #md.attach<alignment = 32>} : memref<f32>
  return
}

// CHECK-DAG: attributes #[[HOT]] = { hot }
// CHECK-DAG: attributes #[[COLD]] = { cold }
// CHECK-DAG: ![[BYTE]] = !{i64 0, i64 256}
