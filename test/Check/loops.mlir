// RUN: %{check} -O0 | %{only-these}
// RUN: %{check} -O3 | %{only-these}

// CHECK: loops.mlir:[[#@LINE+2]]:3: warning: unchecked: parallel: md ignores it on dimension 1, since it is a reduction
func.func @written_on_reduction(%m: memref<4x4xf32>, %v: memref<4xf32>, %out: memref<4xf32>) {
  linalg.matvec {md.loop = #md.loop<parallel>} ins(%m, %v : memref<4x4xf32>, memref<4xf32>) outs(%out : memref<4xf32>)
  return
}

// The iterations are named by the induction variable.
func.func @write_after_read(%m: memref<64xi32>, %lie: index) {
  %c5 = arith.constant 5 : index
  %c10 = arith.constant 10 : index
  %c40 = arith.constant 40 : index
  // CHECK: loops.mlir:[[#@LINE+1]]:3: false: parallel: two iterations access the same memory, and one writes it
  scf.for %i = %c10 to %c40 step %c5 {
    %j = affine.apply affine_map<(i)[lie] -> (i + lie * 15)>(%i)[%lie]
    // CHECK-NEXT: loops.mlir:[[#@LINE+1]]:10: note: iteration 10 reads address [[ADDRESS:0x[0-9a-f]+]]
    %x = memref.load %m[%j] : memref<64xi32>
    // CHECK-NEXT: loops.mlir:[[#@LINE+1]]:5: note: iteration 25 writes address [[ADDRESS]]
    memref.store %x, %m[%i] : memref<64xi32>
    // CHECK-NEXT: loops.mlir:[[#@LINE-6]]:3: note: to withdraw the claim, remove parallel from its md.loop
  } {md.loop = #md.loop<parallel, vectorize.width = 4>}
  return
}

// Every iteration reads a cell, and the last one then writes it.
func.func @last_reader_writes(%m: memref<64xi32>, %lie: index) {
  %c0 = arith.constant 0 : index
  // CHECK: loops.mlir:[[#@LINE+4]]:3: false: parallel
  // CHECK-NEXT: iteration 0 reads
  // CHECK-NEXT: iteration 7 writes
  // CHECK-NEXT: to withdraw the claim, write md.loop = #md.loop<parallel = false>
  affine.parallel (%i) = (0) to (8) {
    %x = memref.load %m[%c0] : memref<64xi32>
    %j = affine.apply affine_map<(i)[lie] -> (8 - i - lie)>(%i)[%lie]
    memref.store %x, %m[%j] : memref<64xi32>
  }
  return
}

func.func @dimensions(%m: memref<8x8xi32>, %lie: index) {
  %x = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %true = arith.subi %c1, %lie : index
  // CHECK: loops.mlir:[[#@LINE+4]]:3: false: parallel: two iterations of dimension 0
  // CHECK-NEXT: iteration 0 writes
  // CHECK-NEXT: iteration 1 writes
  // CHECK-NEXT: write md.loop = #md.loop<dim.0 = <parallel = false>>
  scf.forall (%i, %j) in (8, 8) {
    %k = arith.muli %i, %true : index
    memref.store %x, %m[%k, %j] : memref<8x8xi32>
  }
  // CHECK: loops.mlir:[[#@LINE+1]]:3: false: parallel: two iterations of dimension 1
  scf.forall (%i, %j) in (8, 8) {
    %k = arith.muli %j, %true : index
    memref.store %x, %m[%i, %k] : memref<8x8xi32>
  }
  // A refused dimension is not checked, and the one inside it for each of its iterations.
  scf.forall (%i, %j) in (4, 4) {
    %k = arith.addi %i, %j : index
    memref.store %x, %m[%c1, %k] : memref<8x8xi32>
  } {md.loop = #md.loop<dim.0 = <parallel = false>>}
  return
}

// md would not pass these claims on, but the program has made them.
func.func @withheld(%m: memref<64xi32>, %lie: index) -> i32 {
  %x = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.addi %lie, %c1 : index
  // CHECK: loops.mlir:[[#@LINE+1]]:10: false: parallel
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> i32 {
    memref.store %x, %m[%c0] : memref<64xi32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  return %sum : i32
}

func.func @blocks(%m: memref<64xi32>, %lie: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  cf.br ^first(%c0 : index)
^first(%i: index):
  %x = memref.load %m[%i] : memref<64xi32>
  memref.store %x, %m[%i] : memref<64xi32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %next, %c8 : index
  // One loop leaves straight for the header of another.
  cf.cond_br %more, ^first(%next : index), ^second(%c0 : index) {md.loop = #md.loop<parallel>}
^second(%j: index):
  %k = arith.addi %j, %lie : index
  %y = memref.load %m[%j] : memref<64xi32>
  memref.store %y, %m[%k] : memref<64xi32>
  %after = arith.addi %j, %c1 : index
  %again = arith.cmpi ult, %after, %c8 : index
  // CHECK: loops.mlir:[[#@LINE+3]]:3: false: parallel
  // CHECK-NEXT: iteration 0 writes
  // CHECK-NEXT: iteration 1 reads
  cf.cond_br %again, ^second(%after : index), ^end {md.loop = #md.loop<parallel>}
^end:
  %z = memref.load %m[%c0] : memref<64xi32>
  memref.store %z, %m[%c1] : memref<64xi32>
  return
}

func.func @while(%m: memref<64xi32>, %lie: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  // CHECK: loops.mlir:[[#@LINE+1]]:8: false: parallel
  %r = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi ult, %i, %c8 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %k = arith.addi %i, %lie : index
    %y = memref.load %m[%i] : memref<64xi32>
    memref.store %y, %m[%k] : memref<64xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  } attributes {md.loop = #md.loop<parallel>}
  return
}

// Fills a range by halves. With a lie, two leaves that are far apart meet.
func.func @halves(%m: memref<64xi32>, %start: index, %size: index, %lie: index) {
  %x = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %is_leaf = arith.cmpi eq, %size, %c1 : index
  scf.if %is_leaf {
    %k = affine.min affine_map<(i)[lie] -> (i, 63 - lie)>(%start)[%lie]
    memref.store %x, %m[%k] : memref<64xi32>
  } else {
    %half = arith.shrui %size, %c1 : index
    // CHECK: loops.mlir:[[#@LINE+1]]:5: false: parallel
    scf.forall (%i) in (2) {
      %offset = arith.muli %i, %half : index
      %from = arith.addi %start, %offset : index
      func.call @halves(%m, %from, %half, %lie) : (memref<64xi32>, index, index, index) -> ()
    }
  }
  return
}

// Iterations of unequal length are still told apart.
func.func @triangle(%m: memref<8x8xi32>, %lie: index) {
  %x = arith.constant 1 : i32
  // CHECK: loops.mlir:[[#@LINE+3]]:3: false: parallel
  // CHECK-NEXT: iteration 6 writes
  // CHECK-NEXT: iteration 7 writes
  scf.forall (%i) in (8) {
    %row = affine.min affine_map<(i)[lie] -> (i, 7 - lie)>(%i)[%lie]
    scf.forall (%j) in (%i) {
      memref.store %x, %m[%row, %j] : memref<8x8xi32>
    }
  }
  return
}

func.func @test(%lie: index) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %m = memref.alloc() : memref<64xi32>
  %square = memref.expand_shape %m [[0, 1]] output_shape [8, 8] : memref<64xi32> into memref<8x8xi32>
  call @write_after_read(%m, %lie) : (memref<64xi32>, index) -> ()
  // Each fact is reported once.
  call @write_after_read(%m, %lie) : (memref<64xi32>, index) -> ()
  call @last_reader_writes(%m, %lie) : (memref<64xi32>, index) -> ()
  call @dimensions(%square, %lie) : (memref<8x8xi32>, index) -> ()
  %sum = call @withheld(%m, %lie) : (memref<64xi32>, index) -> i32
  call @blocks(%m, %lie) : (memref<64xi32>, index) -> ()
  call @while(%m, %lie) : (memref<64xi32>, index) -> ()
  call @halves(%m, %c0, %c64, %lie) : (memref<64xi32>, index, index, index) -> ()
  call @triangle(%square, %lie) : (memref<8x8xi32>, index) -> ()
  memref.dealloc %m : memref<64xi32>
  return
}
