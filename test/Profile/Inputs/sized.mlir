// Nests of each sort that can be specialized; sized.c checks them.
func.func @rows(%x: memref<?x?xi32>, %w: memref<?xi32>, %y: memref<?xi32>) {
  linalg.matvec ins(%x, %w : memref<?x?xi32>, memref<?xi32>) outs(%y : memref<?xi32>)
  return
}

func.func @total(%x: memref<?x?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %rows = memref.dim %x, %c0 : memref<?x?xi32>
  %columns = memref.dim %x, %c1 : memref<?x?xi32>
  %total = affine.for %i = 0 to %rows iter_args(%outer = %zero) -> i32 {
    %row = affine.for %j = 0 to %columns iter_args(%inner = %outer) -> i32 {
      %element = affine.load %x[%i, %j] : memref<?x?xi32>
      %sum = arith.addi %inner, %element : i32
      affine.yield %sum : i32
    }
    affine.yield %row : i32
  }
  return %total : i32
}

func.func @segments(%x: memref<?xi32>, %starts: memref<?xi32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %c0) -> i32 : i32 {
    %next = arith.addi %i, %c1 : i32
    %at = arith.index_cast %i : i32 to index
    %nextAt = arith.index_cast %next : i32 to index
    %from = memref.load %starts[%at] : memref<?xi32>
    %to = memref.load %starts[%nextAt] : memref<?xi32>
    %segment = scf.for %j = %from to %to step %c1 iter_args(%inner = %outer) -> i32 : i32 {
      %index = arith.index_cast %j : i32 to index
      %element = memref.load %x[%index] : memref<?xi32>
      %sum = arith.addi %inner, %element : i32
      scf.yield %sum : i32
    }
    scf.yield %segment : i32
  }
  return %total : i32
}
