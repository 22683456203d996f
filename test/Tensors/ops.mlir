// Ops on tensors that need more than bufferization.
// RUN: %{run} %t %s -O0 | FileCheck %s
// RUN: %{run} %t %s -O3 | FileCheck %s

func.func @show(%t: tensor<?xf32>) attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %v = vector.transfer_read %t[%c0], %pad : tensor<?xf32>, vector<8xf32>
  vector.print %v : vector<8xf32>
  return
}

func.func @show2(%t: tensor<?x?xf32>) attributes {passthrough = ["noinline"]} {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  call @show(%flat) : (tensor<?xf32>) -> ()
  return
}

// CHECK: ( 0.0900306, 0.244728, 0.665241, 0.0900306, 0.244728, 0.665241, -1, -1 )
func.func @softmax(%x: tensor<?x?xf32>) attributes {passthrough = ["noinline"]} {
  %r = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show2(%r) : (tensor<?x?xf32>) -> ()
  return
}

// CHECK-NEXT: ( 0.5, 0.5 )
func.func @softmax_in_place() {
  %c0 = arith.constant 0 : index
  %x = arith.constant 3.0 : f32
  %m = memref.alloca() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
  linalg.softmax dimension(0) ins(%m : memref<2xf32>) outs(%m : memref<2xf32>)
  %v = vector.load %m[%c0] : memref<2xf32>, vector<2xf32>
  vector.print %v : vector<2xf32>
  return
}

// CHECK-NEXT: ( 1, 2, 4, 5, 3, 9, 6, 9 )
// CHECK-NEXT: ( 1, 2, 3, 4, 5, 6, -1, -1 )
func.func @pack_static(%x: tensor<2x3xf32>) attributes {passthrough = ["noinline"]} {
  %pad = arith.constant 9.0 : f32
  %e = tensor.empty() : tensor<2x2x2xf32>
  %p = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %e : tensor<2x3xf32> -> tensor<2x2x2xf32>
  %flat = tensor.collapse_shape %p [[0, 1, 2]] : tensor<2x2x2xf32> into tensor<8xf32>
  %any = tensor.cast %flat : tensor<8xf32> to tensor<?xf32>
  call @show(%any) : (tensor<?xf32>) -> ()
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %x : tensor<2x2x2xf32> -> tensor<2x3xf32>
  %back = tensor.cast %u : tensor<2x3xf32> to tensor<?x?xf32>
  call @show2(%back) : (tensor<?x?xf32>) -> ()
  return
}

// CHECK-NEXT: ( 1, 2, 4, 5, 3, 9, 6, 9 )
// CHECK-NEXT: ( 1, 2, 3, 4, 5, 6, -1, -1 )
func.func @pack_dynamic(%x: tensor<?x?xf32>, %two: index) attributes {passthrough = ["noinline"]} {
  %pad = arith.constant 9.0 : f32
  %e = tensor.empty(%two, %two, %two) : tensor<?x?x?xf32>
  %p = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%two]
      into %e : tensor<?x?xf32> -> tensor<?x?x?xf32>
  %flat = tensor.collapse_shape %p [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  call @show(%flat) : (tensor<?xf32>) -> ()
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%two]
      into %x : tensor<?x?x?xf32> -> tensor<?x?xf32>
  call @show2(%u) : (tensor<?x?xf32>) -> ()
  return
}

// Strided copies need no runtime library.
// CHECK-NEXT: ( 0, 1, 3, 0, 0, 4, 6, 0 )
// CHECK-NEXT: ( 1, 3, 1, 3, 4, 6, 4, 6 )
// CHECK-NEXT: ( 1, 9, 16, 36, -1, -1, -1, -1 )
func.func @slices(%x: tensor<?x?xf32>) attributes {passthrough = ["noinline"]} {
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %x[0, 0] [2, 2] [1, 2] : tensor<?x?xf32> to tensor<2x2xf32>
  %p = tensor.pad %s low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<2x2xf32> to tensor<2x4xf32>
  %c = tensor.concat dim(1) %s, %s : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %m = arith.mulf %s, %s : tensor<2x2xf32>
  %pp = tensor.cast %p : tensor<2x4xf32> to tensor<?x?xf32>
  %cc = tensor.cast %c : tensor<2x4xf32> to tensor<?x?xf32>
  %mm = tensor.cast %m : tensor<2x2xf32> to tensor<?x?xf32>
  call @show2(%pp) : (tensor<?x?xf32>) -> ()
  call @show2(%cc) : (tensor<?x?xf32>) -> ()
  call @show2(%mm) : (tensor<?x?xf32>) -> ()
  return
}

// CHECK-NEXT: ( 2, 4, 6, 8, 10, 12, -1, -1 )
func.func @rows(%x: tensor<2x3xf32>) attributes {passthrough = ["noinline"]} {
  %r = scf.forall (%i) in (2) shared_outs(%o = %x) -> tensor<2x3xf32> {
    %row = tensor.extract_slice %x[%i, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<3xf32>
    %twice = arith.addf %row, %row : tensor<3xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %o[%i, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<2x3xf32>
    }
  }
  %any = tensor.cast %r : tensor<2x3xf32> to tensor<?x?xf32>
  call @show2(%any) : (tensor<?x?xf32>) -> ()
  return
}

// CHECK-NEXT: ( 46, 109, -1, -1, -1, -1, -1, -1 )
func.func @tosa(%x: tensor<2x3xf32>) attributes {passthrough = ["noinline"]} {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %shape = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %a = tosa.reshape %x, %shape : (tensor<2x3xf32>, !tosa.shape<3>) -> tensor<1x2x3xf32>
  %b = tosa.transpose %a {perms = array<i32: 0, 2, 1>} : (tensor<1x2x3xf32>) -> tensor<1x3x2xf32>
  %p = tosa.matmul %a, %b, %zero, %zero
      : (tensor<1x2x3xf32>, tensor<1x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %c = tosa.clamp %p {min_val = 0.0 : f32, max_val = 95.0 : f32} : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %s = tosa.reduce_sum %c {axis = 2 : i32} : (tensor<1x2x2xf32>) -> tensor<1x2x1xf32>
  %flat = tensor.collapse_shape %s [[0, 1, 2]] : tensor<1x2x1xf32> into tensor<2xf32>
  %any = tensor.cast %flat : tensor<2xf32> to tensor<?xf32>
  call @show(%any) : (tensor<?xf32>) -> ()
  return
}

// An op that writes only some elements keeps the others.
// CHECK-NEXT: ( 0, 2, 0, 4, 5, 6, -1, -1 )
func.func @every_other(%x: tensor<2x3xf32>) attributes {passthrough = ["noinline"]} {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0, i * 2)>], iterator_types = ["parallel"]}
      ins(%zeros : tensor<2xf32>) outs(%x : tensor<2x3xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  } -> tensor<2x3xf32>
  %any = tensor.cast %r : tensor<2x3xf32> to tensor<?x?xf32>
  call @show2(%any) : (tensor<?x?xf32>) -> ()
  return
}

func.func @main() -> i32 {
  %two = arith.constant 2 : index
  %x = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %any = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  call @softmax(%any) : (tensor<?x?xf32>) -> ()
  call @softmax_in_place() : () -> ()
  call @pack_static(%x) : (tensor<2x3xf32>) -> ()
  call @pack_dynamic(%any, %two) : (tensor<?x?xf32>, index) -> ()
  call @slices(%any) : (tensor<?x?xf32>) -> ()
  call @rows(%x) : (tensor<2x3xf32>) -> ()
  call @tosa(%x) : (tensor<2x3xf32>) -> ()
  call @every_other(%x) : (tensor<2x3xf32>) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
