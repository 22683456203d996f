// In each loop, the iterations come as close as they may. The lie moves them one byte, or one lane, closer.

// RUN: %{check} -O0 | %{only-these}
// RUN: %{check} -O2 -mcpu=native | %{only-these}

!bytes = memref<4096xi8>
!words = memref<1024xi32>

func.func @bytes(%m: !bytes, %lie: index) {
  %word = arith.constant 1 : i32
  %byte = arith.constant 1 : i8
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (500) {
    %at = affine.apply affine_map<(i) -> (i * 5)>(%i)
    %view = memref.view %m[%at][] : !bytes to memref<i32>
    memref.store %word, %view[] {alignment = 1} : memref<i32>
    %last = affine.apply affine_map<(i)[lie] -> (i * 5 + 4 + lie)>(%i)[%lie]
    memref.store %byte, %m[%last] : !bytes
  }
  return
}

func.func @vectors(%m: !words, %lie: index) {
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %three = arith.constant dense<1> : vector<3xi32>
  %v = arith.constant dense<1> : vector<8xi32>
  %lanes = arith.constant dense<[2, 1, 0, 3, 4, 5, 6, 7]> : vector<8xi32>
  %step = arith.subi %c3, %lie : index
  %count = arith.addi %c3, %lie : index
  %mask = vector.create_mask %count : vector<8xi1>
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %step : index
    vector.store %three, %m[%at] : !words, vector<3xi32>
  }
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %c3 : index
    vector.maskedstore %m[%at], %mask, %v : !words, vector<8xi1>, vector<8xi32>
  }
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %c3 : index
    %x = vector.maskedload %m[%at], %mask, %v : !words, vector<8xi1>, vector<8xi32> into vector<8xi32>
    memref.store %zero, %m[%at] : !words
  }
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %c3 : index
    vector.scatter %m[%at][%lanes], %mask, %v : !words, vector<8xi32>, vector<8xi1>, vector<8xi32>
  }
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %c3 : index
    %x = vector.gather %m[%at][%lanes], %mask, %v : !words, vector<8xi32>, vector<8xi1>, vector<8xi32> into vector<8xi32>
    memref.store %zero, %m[%at] : !words
  }
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %c3 : index
    vector.compressstore %m[%at], %mask, %v : !words, vector<8xi1>, vector<8xi32>
  }
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %c3 : index
    %x = vector.expandload %m[%at], %mask, %v : !words, vector<8xi1>, vector<8xi32> into vector<8xi32>
    memref.store %zero, %m[%at] : !words
  }
  // What is out of bounds is not written.
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %c0 = arith.constant 0 : index
    %at = arith.muli %i, %c3 : index
    %part = memref.subview %m[%at] [%count] [1] : !words to memref<?xi32, strided<[1], offset: ?>>
    vector.transfer_write %v, %part[%c0] : vector<8xi32>, memref<?xi32, strided<[1], offset: ?>>
  }
  %rows = memref.expand_shape %m [[0, 1]] output_shape [32, 32] : !words into memref<32x32xi32>
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = arith.muli %i, %step : index
    %x = vector.transfer_read %rows[%c3, %at], %zero : memref<32x32xi32>, vector<2x3xi32>
    vector.transfer_write %x, %rows[%c3, %at] : vector<2x3xi32>, memref<32x32xi32>
  }
  return
}

func.func @copies(%m: !words, %lie: index) {
  %source = memref.alloca() : memref<4xi32>
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (8) {
    %at = affine.apply affine_map<(i)[lie] -> (i * (4 - lie))>(%i)[%lie]
    %part = memref.subview %m[%at] [4] [1] : !words to memref<4xi32, strided<[1], offset: ?>>
    // CHECK-NEXT: accesses.mlir:[[#@LINE+1]]:5: note: iteration 0 writes
    memref.copy %source, %part : memref<4xi32> to memref<4xi32, strided<[1], offset: ?>>
  }
  // The two interleave.
  // CHECK: accesses.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (2) {
    %at = affine.apply affine_map<(i)[lie] -> (i * (1 + lie))>(%i)[%lie]
    %part = memref.subview %m[%at] [4] [2] : !words to memref<4xi32, strided<[2], offset: ?>>
    memref.copy %source, %part : memref<4xi32> to memref<4xi32, strided<[2], offset: ?>>
  }
  return
}

// Atomics do not conflict with each other, but do with a plain access.
func.func @atomics(%m: !words, %f: memref<f32>, %lie: index) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2.0 : f32
  %c1 = arith.constant 1 : index
  // CHECK: accesses.mlir:[[#@LINE+3]]:3: false: parallel
  // CHECK-NEXT: iteration 0 reads
  // CHECK-NEXT: iteration 1 atomically writes
  scf.forall (%i) in (8) {
    %old = memref.atomic_rmw addi %one, %m[%c1] : (i32, !words) -> i32
    %product = memref.atomic_rmw mulf %two, %f[] : (f32, memref<f32>) -> f32
    %any = memref.generic_atomic_rmw %m[%c1] : !words {
    ^bb0(%x: i32):
      %y = arith.muli %x, %x : i32
      memref.atomic_yield %y : i32
    }
    %x = memref.load %m[%lie] : !words
  }
  return
}

func.func @scratch(%x: i32) -> i32 attributes {no_inline} {
  %own = memref.alloca() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %y = memref.load %own[] : memref<i32>
  return %y : i32
}

func.func @allocations(%lie: index) {
  %x = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.forall (%i) in (50) {
    %n = arith.addi %i, %c1 : index
    %heap = memref.alloc(%n) {alignment = 64} : memref<?xi32>
    linalg.fill ins(%x : i32) outs(%heap : memref<?xi32>)
    %longer = memref.realloc %heap : memref<?xi32> to memref<100xi32>
    memref.store %x, %longer[%c0] : memref<100xi32>
    memref.dealloc %longer : memref<100xi32>
    memref.alloca_scope {
      %stack = memref.alloca() : memref<4xi32>
      memref.store %x, %stack[%c0] : memref<4xi32>
    }
    %y = func.call @scratch(%x) : (i32) -> i32
  }
  // One iteration frees what another has read.
  %shared = memref.alloc() : memref<4xi32>
  // CHECK: accesses.mlir:[[#@LINE+3]]:3: false: parallel
  // CHECK-NEXT: iteration 0 reads
  // CHECK-NEXT: iteration 1 frees
  scf.forall (%i) in (2) {
    %y = memref.load %shared[%c1] : memref<4xi32>
    %both = arith.andi %i, %lie : index
    %frees = arith.cmpi eq, %both, %c1 : index
    scf.if %frees {
      memref.dealloc %shared : memref<4xi32>
    }
  }
  return
}

func.func @test(%lie: index) {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() {alignment = 64} : !bytes
  %words = memref.view %bytes[%c0][] : !bytes to !words
  %float = memref.alloca() : memref<f32>
  call @bytes(%bytes, %lie) : (!bytes, index) -> ()
  call @vectors(%words, %lie) : (!words, index) -> ()
  call @copies(%words, %lie) : (!words, index) -> ()
  call @atomics(%words, %float, %lie) : (!words, memref<f32>, index) -> ()
  call @allocations(%lie) : (index) -> ()
  return
}
