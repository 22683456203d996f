// An unsigned loop's iterations are named as it counts them.
// REQUIRES: has-unsigned-loops
// RUN: %{check} -O0 | %{only-these}

func.func @test(%lie: index) {
  %m = memref.alloca() : memref<256xi8>
  %first = arith.constant 120 : i8
  %end = arith.constant 200 : i8
  %step = arith.constant 10 : i8
  // CHECK: unsigned-loop.mlir:[[#@LINE+3]]:3: false: parallel
  // CHECK-NEXT: iteration 180 writes
  // CHECK-NEXT: iteration 190 writes
  scf.for unsigned %i = %first to %end step %step : i8 {
    %wide = arith.index_castui %i : i8 to index
    %k = affine.min affine_map<(i)[lie] -> (i, 190 - lie * 10)>(%wide)[%lie]
    memref.store %i, %m[%k] : memref<256xi8>
  } {md.loop = #md.loop<parallel>}
  return
}
