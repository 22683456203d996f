// A function without tensors keeps its facts about addresses when another is bufferized.
// RUN: split-file %s %t
// RUN: md-opt --md-lower-tensors --md-strict --mlir-print-local-scope %t/apart.mlir | FileCheck %s
// RUN: md-compile --md-strict %t/apart.mlir -o /dev/null

// It does not if it may be given a tensor's buffer.
// RUN: cat %t/apart.mlir %t/bridge.mlir | md-opt --md-lower-tensors 2>&1 | FileCheck %s --check-prefix=BRIDGE
// BRIDGE: warning: dropped md.attach invariant.load

// CHECK-LABEL: func.func @kernel(%arg0: memref<8xf32> {md.fact = #md.fact<noalias>}
// CHECK: memref.load {{.*}}invariant.load
// CHECK: } {md.loop = #md.loop<parallel>}
// CHECK-LABEL: func.func @caller(%arg0: memref<8xf32>
// CHECK: call @kernel

//--- apart.mlir
func.func @kernel(%to: memref<8xf32> {md.fact = #md.fact<noalias>}, %from: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = memref.load %from[%i] {md.attach = #md.attach<invariant.load>} : memref<8xf32>
    memref.store %x, %to[%i] : memref<8xf32>
  } {md.loop = #md.loop<parallel>}
  return
}
func.func @caller(%t: tensor<8xf32>, %to: memref<8xf32>, %from: memref<8xf32>) -> tensor<8xf32> {
  call @kernel(%to, %from) : (memref<8xf32>, memref<8xf32>) -> ()
  %r = arith.addf %t, %t : tensor<8xf32>
  return %r : tensor<8xf32>
}

//--- bridge.mlir
func.func @bridge(%t: tensor<8xf32>, %to: memref<8xf32>) {
  %from = bufferization.to_buffer %t read_only : tensor<8xf32> to memref<8xf32>
  call @kernel(%to, %from) : (memref<8xf32>, memref<8xf32>) -> ()
  return
}
