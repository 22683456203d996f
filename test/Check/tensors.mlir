// RUN: %{check} -O0 | %{only-these}
// RUN: %{check} -O2 | %{only-these}

// Each element counts, also one that is never read.
// CHECK: tensors.mlir:[[#@LINE+2]]:1: false: multiple_of: size 1 of argument 0 of @tensors
// CHECK: tensors.mlir:[[#@LINE+1]]:1: false: range: an element of argument 0 of @tensors
func.func @tensors(%t: tensor<2x?xi8> {md.fact = #md.fact<range = [0, 0], dim.1 = <multiple_of = 8>>}) -> tensor<2x?xi8> {
  // CHECK: tensors.mlir:[[#@LINE+2]]:10: false: multiple_of: an element of the result
  // CHECK-NEXT: the value is 2
  %sum = arith.addi %t, %t {md.fact = #md.fact<multiple_of = 4>} : tensor<2x?xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%sum : tensor<2x?xi8>) {
  ^bb0(%x: i8):
    // CHECK: tensors.mlir:[[#@LINE+2]]:10: false: range: the result
    // CHECK-NEXT: the value is 4
    %y = arith.muli %x, %x {md.fact = #md.fact<range = [0, 3]>} : i8
    linalg.yield %y : i8
  } -> tensor<2x?xi8>
  return %r : tensor<2x?xi8>
}

func.func @test(%lie: index) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i8
  %byte = arith.index_cast %lie : index to i8
  %size = arith.addi %c8, %lie : index
  %zeros = tensor.splat %zero[%size] : tensor<2x?xi8>
  %t = tensor.insert %byte into %zeros[%c1, %c1] : tensor<2x?xi8>
  %r = call @tensors(%t) : (tensor<2x?xi8>) -> tensor<2x?xi8>
  return
}
