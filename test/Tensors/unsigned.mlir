// RUN: md-opt --md-lower-tensors --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @casts
// CHECK: arith.uitofp
// CHECK: arith.extui
// CHECK: arith.trunci
func.func @casts(%a: tensor<4xui8>, %b: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xui16>, tensor<4xui8>) {
  %x = tosa.cast %a : (tensor<4xui8>) -> tensor<4xf32>
  %y = tosa.cast %a : (tensor<4xui8>) -> tensor<4xui16>
  %z = tosa.cast %b : (tensor<4xi32>) -> tensor<4xui8>
  return %x, %y, %z : tensor<4xf32>, tensor<4xui16>, tensor<4xui8>
}

// -----

func.func @compares(%a: tensor<4xui8>) -> tensor<4xui8> {
  // expected-error @below {{cannot lower 'tosa.clamp': TOSA defines it only on signed integers}}
  %r = tosa.clamp %a {min_val = 10 : ui8, max_val = 200 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}
