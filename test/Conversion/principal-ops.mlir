// RUN: md-opt %s --md-lower-to-llvm --md-strict | md-translate --mlir-to-llvmir | FileCheck %s --implicit-check-not='!tag'

#tag = #md.attach<"tag">
func.func private @take(memref<*xf32>) -> memref<*xf32>

// CHECK-LABEL: define {{.*}} @memory({{.*}} !tag
func.func @memory(%n: index, %i: index, %x: f32, %v: vector<4xf32>) attributes {md.attach = #tag, llvm.emit_c_interface} {
  // CHECK: call ptr @malloc({{.*}} !tag
  %m = memref.alloc(%n) {md.attach = #tag, alignment = 64} : memref<?xf32>
  // CHECK: alloca {{.*}} !tag
  %s = memref.alloca(%n) {md.attach = #tag} : memref<?xf32>
  // CHECK: store float {{.*}} !tag
  affine.store %x, %m[%n + 1] {md.attach = #tag} : memref<?xf32>
  // CHECK: atomicrmw fadd {{.*}} !tag
  %old = memref.atomic_rmw addf %x, %m[%n] {md.attach = #tag} : (f32, memref<?xf32>) -> f32
  // CHECK: call void @llvm.masked.store{{.*}} !tag
  vector.transfer_write %v, %m[%i] {md.attach = #tag} : vector<4xf32>, memref<?xf32>
  %lanes = arith.constant dense<[0, 2, 4, 6]> : vector<4xi32>
  %mask = vector.create_mask %i : vector<4xi1>
  // CHECK: call void @llvm.masked.scatter{{.*}} !tag
  vector.scatter %m[%i][%lanes], %mask, %v {md.attach = #tag} : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  // CHECK: call void @llvm.memcpy{{.*}} !tag
  memref.copy %m, %s {md.attach = #tag} : memref<?xf32> to memref<?xf32>
  %any = memref.cast %m : memref<?xf32> to memref<*xf32>
  // CHECK: call {{.*}} @take({{.*}} !tag
  %r = call @take(%any) {md.attach = #tag} : (memref<*xf32>) -> memref<*xf32>
  // CHECK: call void @free({{.*}} !tag
  memref.dealloc %m {md.attach = #tag} : memref<?xf32>
  // CHECK: ret void, !tag
  return {md.attach = #tag}
}
// CHECK-LABEL: define void @_mlir_ciface_memory

// CHECK-LABEL: @values
func.func @values(%a: i32, %x: f32, %c: i1) -> (i32, f32) {
  // CHECK: select i1 {{.*}} !tag
  %q = arith.ceildivsi %a, %a {md.attach = #tag} : i32
  // CHECK: call float @erff({{.*}} !tag
  %e = math.erf %x {md.attach = #tag} : f32
  // CHECK: br i1 {{.*}} !tag
  cf.assert %c, "failed" {md.attach = #tag}
  return %q, %e : i32, f32
}
