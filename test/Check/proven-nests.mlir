// An op that writes a buffer of its function's own runs unchecked, but other facts still see exactly the
// elements that it accesses.
// RUN: %{check} -O2 | %{only-these}
// RUN: md-opt --md-check-facts %s | grep 'llvm.func internal @__md_check_nest' | count 3

!row = memref<4xi32>
#same = affine_map<(i) -> (i)>

func.func @test(%lie: index) {
  %one = arith.constant 1 : i32
  %input = memref.alloc() : memref<8xi32>
  linalg.fill ins(%one : i32) outs(%input : memref<8xi32>)

  // The op reads only the even elements.
  // CHECK: proven-nests.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (2) {
    %own = memref.alloca() : !row
    // CHECK-NEXT: proven-nests.mlir:[[#@LINE+1]]:5: note: iteration 0 reads
    linalg.generic {indexing_maps = [affine_map<(i) -> (2 * i)>, #same], iterator_types = ["parallel"]}
        ins(%input : memref<8xi32>) outs(%own : !row) {
    ^bb0(%x: i32, %old: i32):
      linalg.yield %x : i32
    }
    %at = affine.apply affine_map<(i)[lie] -> (1 + i * (2 + lie))>(%i)[%lie]
    // CHECK-NEXT: proven-nests.mlir:[[#@LINE+1]]:5: note: iteration 1 writes
    memref.store %one, %input[%at] : memref<8xi32>
  }

  // With an empty reduction, it writes nothing.
  %sums = memref.alloc() : !row
  %terms = memref.alloc(%lie) : memref<4x?xi32>
  // CHECK: proven-nests.mlir:[[#@LINE+1]]:3: false: parallel
  scf.forall (%i) in (2) {
    // CHECK-NEXT: proven-nests.mlir:[[#@LINE+2]]:5: note: iteration 0 writes
    // CHECK-NEXT: proven-nests.mlir:[[#@LINE+1]]:5: note: iteration 1 writes
    linalg.reduce {arith.addi} ins(%terms : memref<4x?xi32>) outs(%sums : !row) dimensions = [1]
  }

  // Its input may be a view of its output, so this one is checked in full.
  %view = memref.subview %input[%lie] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  %front = memref.reinterpret_cast %input to offset: [0], sizes: [4], strides: [1] : memref<8xi32> to !row
  // CHECK: proven-nests.mlir:[[#@LINE+1]]:3: false: parallel
  linalg.copy ins(%view : memref<4xi32, strided<[1], offset: ?>>) outs(%front : !row)
  return
}
