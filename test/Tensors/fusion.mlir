// RUN: md-opt %s --md-lower-tensors=fuse --md-strict --mlir-print-local-scope | FileCheck %s

!t = tensor<8x16xf32>

// CHECK-LABEL: func @chain
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 :
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.addf
// CHECK-NEXT: math.exp
// CHECK-NEXT: arith.addf
// CHECK-NOT: linalg.{{generic|add|exp|reduce}}
func.func @chain(%x: !t, %bias: tensor<16xf32>, %start: tensor<8xf32>) -> tensor<8xf32> {
  %e = tensor.empty() : !t
  %b = linalg.broadcast ins(%bias : tensor<16xf32>) outs(%e : !t) dimensions = [0]
  %s = linalg.add ins(%x, %b : !t, !t) outs(%e : !t) -> !t
  %p = linalg.exp ins(%s : !t) outs(%e : !t) -> !t
  %r = linalg.reduce { arith.addf } ins(%p : !t) outs(%start : tensor<8xf32>) dimensions = [1]
  return %r : tensor<8xf32>
}

// A product would compute each element of its input many times. Its result is then overwritten.
// CHECK-LABEL: func @around_product
// CHECK: linalg.exp
// CHECK: linalg.matmul {{.*}} outs(%[[PRODUCT:[a-z_0-9]+]] :
// CHECK: linalg.abs ins(%[[PRODUCT]] : {{.*}} outs(%[[PRODUCT]] :
func.func @around_product(%x: !t, %w: tensor<16x16xf32>) -> !t {
  %e = tensor.empty() : !t
  %p = linalg.exp ins(%x : !t) outs(%e : !t) -> !t
  %m = linalg.matmul ins(%p, %w : !t, tensor<16x16xf32>) outs(%x : !t) -> !t
  %r = linalg.abs ins(%m : !t) outs(%e : !t) -> !t
  return %r : !t
}

// A cheap op is done again by each user, and a costly one is not.
// CHECK-LABEL: func @shared
// CHECK-COUNT-2: arith.negf
// CHECK: linalg.exp
// CHECK-NOT: math.exp
func.func @shared(%x: !t) -> (!t, !t, !t, !t) {
  %e = tensor.empty() : !t
  %cheap = linalg.negf ins(%x : !t) outs(%e : !t) -> !t
  %a = linalg.ceil ins(%cheap : !t) outs(%e : !t) -> !t
  %b = linalg.floor ins(%cheap : !t) outs(%e : !t) -> !t
  %costly = linalg.exp ins(%x : !t) outs(%e : !t) -> !t
  %c = linalg.ceil ins(%costly : !t) outs(%e : !t) -> !t
  %d = linalg.floor ins(%costly : !t) outs(%e : !t) -> !t
  return %a, %b, %c, %d : !t, !t, !t, !t
}

// CHECK-LABEL: func @scheduled
// CHECK: linalg.negf {md.loop = #md.loop<unroll.count = 2>}
// CHECK: linalg.abs
func.func @scheduled(%x: !t) -> !t {
  %e = tensor.empty() : !t
  %n = linalg.negf {md.loop = #md.loop<unroll.count = 2>} ins(%x : !t) outs(%e : !t) -> !t
  %r = linalg.abs ins(%n : !t) outs(%e : !t) -> !t
  return %r : !t
}
