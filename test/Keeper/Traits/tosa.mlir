// The passes that lower TOSA and elementwise ops on tensors leave the facts around them alone.

// RUN: md-opt %s --md-strict --mlir-print-local-scope --pass-pipeline='builtin.module(func.func(tosa-convert-integer-type-to-signless,tosa-infer-shapes,tosa-layerwise-constant-fold,tosa-make-broadcastable,tosa-optional-decompositions,tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith,convert-elementwise-to-linalg),tosa-to-mlprogram)' \
// RUN:   | FileCheck %s --implicit-check-not=tosa.

// CHECK: affine.load {{.*}}range = #md.node<0 : i32, 2 : i32>
// CHECK: } {md.loop = #md.loop<parallel>}
// CHECK: linalg.transpose
// CHECK: math.absf
// CHECK: linalg.generic
// CHECK: arith.addf {{.*}} : f32
func.func @f(%a: memref<?xi32>, %n: index, %t: tensor<2x3xf32>) -> tensor<3x2xf32> {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 2>>} : memref<?xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %a[%i] : memref<?xi32>
  } {md.loop = #md.loop<parallel>}
  %u = tosa.transpose %t {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %v = tosa.abs %u : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %w = arith.addf %u, %v : tensor<3x2xf32>
  return %w : tensor<3x2xf32>
}
