// RUN: md-opt %s --md-lower-to-llvm --md-strict | md-translate --mlir-to-llvmir | FileCheck %s

// CHECK-LABEL: define i32 @power
// CHECK: load i32, {{.*}} !range
// CHECK: call i32 @__mlir_math_ipowi_i32
func.func @power(%m: memref<i32>, %b: i32) -> i32 {
  %a = memref.load %m[] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<i32>
  %0 = math.ipowi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: define float @float_powers
// CHECK: call float @llvm.powi.f32.i32
// CHECK: call float @__mlir_math_fpowi_f32_i64
func.func @float_powers(%x: f32, %a: i32, %b: i64) -> f32 {
  %0 = math.fpowi %x, %a : f32, i32
  %1 = math.fpowi %0, %b : f32, i64
  return %1 : f32
}

// CHECK-LABEL: define float @float_product
// CHECK: %[[OLD:.*]] = phi float
// CHECK: %[[NEW:.*]] = fmul float %[[OLD]],
// CHECK: %[[OLD_BITS:.*]] = bitcast float %[[OLD]] to i32
// CHECK: %[[NEW_BITS:.*]] = bitcast float %[[NEW]] to i32
// CHECK: cmpxchg ptr %{{.*}}, i32 %[[OLD_BITS]], i32 %[[NEW_BITS]] {{.*}} !acme
// CHECK: %[[SEEN:.*]] = bitcast i32 %{{.*}} to float
// CHECK: ret float %[[SEEN]]
func.func @float_product(%m: memref<f32>, %x: f32) -> f32 {
  %0 = memref.atomic_rmw mulf %x, %m[] {md.attach = #md.attach<"acme">} : (f32, memref<f32>) -> f32
  return %0 : f32
}

// CHECK-LABEL: define void @integer_product
// CHECK: mul i32
// CHECK: cmpxchg
// CHECK: br {{.*}} !llvm.loop
func.func @integer_product(%m: memref<i32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %0 = memref.atomic_rmw muli %x, %m[] : (i32, memref<i32>) -> i32
  } {md.loop = #md.loop<unroll.disable>}
  return
}

// CHECK-LABEL: define void @float_body
// CHECK: fdiv double
// CHECK: cmpxchg ptr %{{.*}}, i64
func.func @float_body(%m: memref<?xf64>, %x: f64) {
  affine.for %i = 0 to 8 {
    %0 = memref.generic_atomic_rmw %m[%i] : memref<?xf64> {
    ^bb0(%old: f64):
      %new = arith.divf %old, %x : f64
      memref.atomic_yield %new : f64
    }
  }
  return
}
