// Two functions that differ only in !fpmath stay two: the exact division must not become inexact.
// RUN: md-opt %s --duplicate-function-elimination --mlir-print-local-scope | FileCheck %s
// CHECK: func @rough
// CHECK-NEXT: fpmath
// CHECK: func @exact
// CHECK-NOT: fpmath
// CHECK: call @exact
func.func @rough(%a: f32, %b: f32) -> f32 {
  %q = arith.divf %a, %b {md.attach = #md.attach<"fpmath" = #md.node<2.5 : f32>>} : f32
  return %q : f32
}
func.func @exact(%a: f32, %b: f32) -> f32 {
  %q = arith.divf %a, %b : f32
  return %q : f32
}
func.func @user(%a: f32, %b: f32) -> f32 {
  %q = call @exact(%a, %b) : (f32, f32) -> f32
  return %q : f32
}
