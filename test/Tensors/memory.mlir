// Tensors beside memory that something else reads, writes or frees.
// RUN: split-file %s %t && cd %t

// Fusion must not move the read of a memref past a store to it.
// RUN: md-compile -O2 store.mlir -o main.o && bash run.sh %{runner-utils} | FileCheck %s --check-prefix=STORE
// STORE: 16

// The program frees its own buffer, in a callee.
// RUN: md-compile own.mlir -o main.o && bash run.sh %{runner-utils}

// A result is a new buffer, with or without a rank.
// RUN: md-compile unranked.mlir -o main.o && bash run.sh %{runner-utils} | FileCheck %s --check-prefix=UNRANKED
// UNRANKED: 6

// A value that was read from a variable stays what it was.
// RUN: md-compile variable.mlir -o main.o && bash run.sh %{runner-utils} | FileCheck %s --check-prefix=VARIABLE
// VARIABLE: {{^1$}}
// VARIABLE-NEXT: {{^11$}}

// What a sparse result does not store is zero.
// RUN: md-compile sparse.mlir -o main.o && bash run.sh %{runner-utils} | FileCheck %s --check-prefix=SPARSE
// SPARSE: ( ( 1, 0 ), ( 0, 4 ) )

// Only the argument that says so may be written, also after one that becomes several.
// RUN: md-opt --md-lower-tensors writable.mlir | FileCheck %s --check-prefix=WRITABLE
// WRITABLE-NOT: bufferization.
// WRITABLE: linalg.abs ins(%arg4 : {{.*}}) outs(%alloc

// RUN: md-opt --md-lower-tensors --verify-diagnostics tasks.mlir | FileCheck %s --check-prefix=TASKS
// TASKS: omp.taskwait
// TASKS-NEXT: memref.dealloc
// TASKS: async.await
// TASKS-NEXT: memref.dealloc
// TASKS-NOT: memref.dealloc

//--- run.sh
cc main.o -o main "$1" -Wl,-rpath,"$(dirname "$1")" && MALLOC_PERTURB_=165 ./main

//--- store.mlir
!t = tensor<4xf32>
func.func @main() -> i32 {
  %two = arith.constant 2.0 : f32
  %five = arith.constant 5.0 : f32
  %i = arith.constant 1 : index
  %m = memref.alloca() : memref<4xf32>
  linalg.fill ins(%two : f32) outs(%m : memref<4xf32>)
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to !t
  %u = arith.addf %t, %t : !t
  memref.store %five, %m[%i] : memref<4xf32>
  %v = arith.mulf %u, %u : !t
  %x = tensor.extract %v[%i] : !t
  vector.print %x : f32
  %status = arith.constant 0 : i32
  return %status : i32
}

//--- own.mlir
func.func @release(%m: memref<4xi32>) attributes {llvm.passthrough = ["noinline"]} {
  memref.dealloc %m : memref<4xi32>
  return
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %i = arith.constant 1 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%zero : i32) outs(%m : memref<4xi32>)
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %status = tensor.extract %t[%i] : tensor<4xi32>
  call @release(%m) : (memref<4xi32>) -> ()
  return %status : i32
}

//--- unranked.mlir
!t = tensor<2x3xi32>
func.func @same(%a: tensor<*xi32>) -> tensor<*xi32> {
  return %a : tensor<*xi32>
}
func.func @main() -> i32 {
  %i = arith.constant 1 : index
  %j = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !t
  %u = tensor.cast %t : !t to tensor<*xi32>
  %r = call @same(%u) : (tensor<*xi32>) -> tensor<*xi32>
  %v = tensor.cast %r : tensor<*xi32> to !t
  %x = tensor.extract %v[%i, %j] : !t
  vector.print %x : i32
  %status = arith.constant 0 : i32
  return %status : i32
}

//--- variable.mlir
!t = tensor<4xf32>
tosa.variable @sum = dense<1.0> : !t
func.func @add(%a: !t) -> !t {
  %old = tosa.variable_read @sum : !t
  %new = tosa.add %old, %a : (!t, !t) -> !t
  tosa.variable_write @sum, %new : !t
  return %old : !t
}
func.func @main() -> i32 {
  %i = arith.constant 1 : index
  %ten = arith.constant dense<10.0> : !t
  affine.for %n = 0 to 2 {
    %old = func.call @add(%ten) : (!t) -> !t
    %x = tensor.extract %old[%i] : !t
    vector.print %x : f32
  }
  %status = arith.constant 0 : i32
  return %status : i32
}

//--- sparse.mlir
!s = tensor<2x2xf64, #sparse_tensor.encoding<{map = (i, j) -> (i: dense, j: compressed)}>>
!d = tensor<2x2xf64>
func.func @main() -> i32 {
  %a = arith.constant dense<[[1.0, 0.0], [0.0, 2.0]]> : !d
  %s = sparse_tensor.convert %a : !d to !s
  %empty = tensor.empty() : !s
  %p = linalg.matmul ins(%s, %s : !s, !s) outs(%empty : !s) -> !s
  %r = sparse_tensor.convert %p : !s to !d
  %c0 = arith.constant 0 : index
  %pad = arith.constant 9.0 : f64
  %v = vector.transfer_read %r[%c0, %c0], %pad : !d, vector<2x2xf64>
  vector.print %v : vector<2x2xf64>
  %status = arith.constant 0 : i32
  return %status : i32
}

//--- writable.mlir
!s = tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>>
!t = tensor<4xf32>
func.func @f(%s: !s, %a: !t, %b: !t, %c: !t, %d: !t {bufferization.writable = true}) -> !t {
  %r = linalg.abs ins(%a : !t) outs(%a : !t) -> !t
  return %r : !t
}

//--- tasks.mlir
func.func @tasks(%x: f32, %i: index, %out: memref<f32>) {
  %a = tensor.splat %x : tensor<64xf32>
  omp.task {
    %y = tensor.extract %a[%i] : tensor<64xf32>
    memref.store %y, %out[] : memref<f32>
    omp.terminator
  }
  omp.taskwait
  return
}
func.func @coroutines(%t: tensor<64xf32>, %i: index, %out: memref<f32>) -> !async.token {
  %a = arith.addf %t, %t : tensor<64xf32>
  // expected-warning @below {{the buffer of this tensor is never freed}}
  %b = arith.mulf %t, %t : tensor<64xf32>
  %first = async.execute {
    %y = tensor.extract %a[%i] : tensor<64xf32>
    memref.store %y, %out[] : memref<f32>
    async.yield
  }
  async.await %first : !async.token
  %second = async.execute {
    %y = tensor.extract %b[%i] : tensor<64xf32>
    memref.store %y, %out[] : memref<f32>
    async.yield
  }
  return %second : !async.token
}
