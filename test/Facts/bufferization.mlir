// RUN: md-opt %s --split-input-file --one-shot-bufferize=bufferize-function-boundaries --mlir-print-local-scope --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @only_read
// CHECK-SAME: {md.fact = #md.fact<align = 64, dim.0 = <multiple_of = 4>, noalias, readonly>}
// CHECK: memref.load {{.*}} {md.fact = #md.fact<range = [0, 9]>}
func.func @only_read(%t: tensor<?xi32> {md.fact = #md.fact<noalias, readonly, align = 64, range = [0, 9], dim.0 = <multiple_of = 4>>}, %i: index) -> i32 {
  %x = tensor.extract %t[%i] : tensor<?xi32>
  return %x : i32
}

// -----

// The range is of the old elements, so it must not reach the second load.
// CHECK-LABEL: @written_in_place
// CHECK-SAME: {md.fact = #md.fact<noalias>}
// CHECK-NEXT: memref.load {{.*}} {md.fact = #md.fact<range = [0, 9]>}
// CHECK-NEXT: memref.store
// CHECK-NOT: md.fact
// CHECK: return
// expected-warning @below {{dropped md.fact readonly in 'one-shot-bufferize': on argument 0, bufferization may have the function write it in place}}
func.func @written_in_place(%t: tensor<4xi32> {md.fact = #md.fact<noalias, readonly, range = [0, 9]>}, %i: index, %j: index, %x: i32) -> (i32, i32) {
  %old = tensor.extract %t[%i] : tensor<4xi32>
  %u = tensor.insert %x into %t[%i] : tensor<4xi32>
  %new = tensor.extract %u[%j] : tensor<4xi32>
  return %old, %new : i32, i32
}

// -----

// CHECK-LABEL: @gets_slice
// CHECK-SAME: {md.fact = #md.fact<noalias>}
// expected-warning @below {{dropped md.fact align = 64 in 'one-shot-bufferize': on argument 0, a call in the module passes a buffer that it is not known of}}
func.func @gets_slice(%t: tensor<4xf32> {md.fact = #md.fact<align = 64, noalias>}, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}
// CHECK-LABEL: @gets_whole
// CHECK-SAME: {md.fact = #md.fact<align = 32>}
func.func @gets_whole(%t: tensor<8xf32> {md.fact = #md.fact<align = 32>}, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<8xf32>
  return %x : f32
}
func.func @caller(%t: tensor<8xf32> {md.fact = #md.fact<align = 64, noalias>}, %i: index) -> (f32, f32) {
  %slice = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %x = call @gets_slice(%slice, %i) : (tensor<4xf32>, index) -> f32
  %y = call @gets_whole(%t, %i) : (tensor<8xf32>, index) -> f32
  return %x, %y : f32, f32
}

// -----

// CHECK-LABEL: @read_by_a_nest
// CHECK: ^bb0(%[[IN:.*]]: i32, %{{.*}}: i32):
// CHECK-NEXT: md.assume %[[IN]] {md.fact = #md.fact<range = [0, 255]>}
#id = affine_map<(i) -> (i)>
func.func @read_by_a_nest(%t: tensor<?xi32> {md.fact = #md.fact<range = [0, 255]>}, %o: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%t : tensor<?xi32>) outs(%o : tensor<?xi32>) {
  ^bb0(%x: i32, %y: i32):
    %q = arith.divsi %x, %y : i32
    linalg.yield %q : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
