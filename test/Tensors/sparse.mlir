// Sparse tensors, by the same rules as dense ones: no argument is written, and nothing leaks.
// RUN: %{run} %t %s -O0 | FileCheck %s
// RUN: %{run} %t %s -O3 --md-strict | FileCheck %s
// RUN: md-opt %s --md-lower-tensors --md-strict --mlir-print-local-scope | FileCheck %s --check-prefix=HINTS
#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#CSC = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>

// HINTS-LABEL: func @by_rows
// HINTS: } {{.*}}md.loop = #md.loop<unroll.count = 5>
// HINTS: } {{.*}}md.loop = #md.loop<unroll.disable>
func.func @by_rows(%a: tensor<?x?xf32, #CSR>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.matvec {md.loop = #md.loop<dim.0 = <unroll.disable>, dim.1 = <unroll.count = 5>>}
      ins(%a, %x : tensor<?x?xf32, #CSR>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// The loop over the rows is the inner one here. The input is the output too.
// HINTS-LABEL: func @by_columns
// HINTS: } {{.*}}md.loop = #md.loop<unroll.count = 3>
// HINTS: } {{.*}}md.loop = #md.loop<unroll.disable>
func.func @by_columns(%a: tensor<?x?xf32, #CSC>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %twice = arith.addf %x, %x : tensor<?xf32>
  %r = linalg.matvec {md.loop = #md.loop<dim.0 = <unroll.count = 3>, dim.1 = <unroll.disable>>}
      ins(%a, %twice : tensor<?x?xf32, #CSC>, tensor<?xf32>) outs(%twice : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// Walking two rows together takes a loop for both, and one for the rest of each.
// HINTS-LABEL: func @sum
// HINTS-COUNT-3: md.loop = #md.loop<licm.disable>
// HINTS: md.loop = #md.loop<unroll.disable>
#same = affine_map<(i, j) -> (i, j)>
func.func @sum(%a: tensor<3x3xf32, #CSR>, %b: tensor<3x3xf32, #CSR>) -> tensor<3x3xf32, #CSR> {
  %empty = tensor.empty() : tensor<3x3xf32, #CSR>
  %r = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3x3xf32, #CSR>, tensor<3x3xf32, #CSR>) outs(%empty : tensor<3x3xf32, #CSR>)
      attrs = {md.loop = #md.loop<dim.0 = <unroll.disable>, licm.disable>} {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> tensor<3x3xf32, #CSR>
  return %r : tensor<3x3xf32, #CSR>
}

// The sparse tensors between these ops are freed.
func.func @squared(%dense: tensor<3x3xf32>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %a = sparse_tensor.convert %dense : tensor<3x3xf32> to tensor<3x3xf32, #CSR>
  %empty = tensor.empty() : tensor<3x3xf32, #CSR>
  %square = linalg.matmul ins(%a, %a : tensor<3x3xf32, #CSR>, tensor<3x3xf32, #CSR>)
      outs(%empty : tensor<3x3xf32, #CSR>) -> tensor<3x3xf32, #CSR>
  %r = linalg.matvec ins(%square, %x : tensor<3x3xf32, #CSR>, tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @show(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %v = vector.transfer_read %t[%c0], %pad : tensor<?xf32>, vector<3xf32>
  vector.print %v : vector<3xf32>
  return
}

// CHECK: ( 603, 30, 504 )
// CHECK-NEXT: ( 404, 80, 208 )
// CHECK-NEXT: ( 210, 100, 904 )
// CHECK-NEXT: ( 1, 10, 100 )
func.func @main() -> i32 {
  %dense = arith.constant dense<[[1.0, 0.0, 2.0], [0.0, 3.0, 0.0], [4.0, 0.0, 0.0]]> : tensor<3x3xf32>
  %other = arith.constant dense<[[1.0, 0.0, 4.0], [0.0, -1.0, 0.0], [0.0, 0.0, 4.0]]> : tensor<3x3xf32>
  %vector = arith.constant dense<[1.0, 10.0, 100.0]> : tensor<3xf32>
  %x = tensor.cast %vector : tensor<3xf32> to tensor<?xf32>
  %a = sparse_tensor.convert %dense : tensor<3x3xf32> to tensor<3x3xf32, #CSR>
  %b = sparse_tensor.convert %other : tensor<3x3xf32> to tensor<3x3xf32, #CSR>
  %c = sparse_tensor.convert %dense : tensor<3x3xf32> to tensor<?x?xf32, #CSC>
  %s = call @sum(%a, %b) : (tensor<3x3xf32, #CSR>, tensor<3x3xf32, #CSR>) -> tensor<3x3xf32, #CSR>
  %any = tensor.cast %s : tensor<3x3xf32, #CSR> to tensor<?x?xf32, #CSR>
  %y = call @by_rows(%any, %x, %x) : (tensor<?x?xf32, #CSR>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %z = call @by_columns(%c, %x) : (tensor<?x?xf32, #CSC>, tensor<?xf32>) -> tensor<?xf32>
  call @show(%y) : (tensor<?xf32>) -> ()
  call @show(%z) : (tensor<?xf32>) -> ()
  %w = call @squared(%dense, %vector) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %any_w = tensor.cast %w : tensor<3xf32> to tensor<?xf32>
  call @show(%any_w) : (tensor<?xf32>) -> ()
  call @show(%x) : (tensor<?xf32>) -> ()
  bufferization.dealloc_tensor %a : tensor<3x3xf32, #CSR>
  bufferization.dealloc_tensor %b : tensor<3x3xf32, #CSR>
  bufferization.dealloc_tensor %c : tensor<?x?xf32, #CSC>
  bufferization.dealloc_tensor %s : tensor<3x3xf32, #CSR>
  %zero = arith.constant 0 : i32
  return %zero : i32
}
