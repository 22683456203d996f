// Two iterations that would fall to different threads are found, on any number of threads.

// RUN: env OMP_NUM_THREADS=4 LINK="%{libomp}" %{check} --threads=openmp --threads-min-work=1 | %{only-these}
// RUN: env OMP_NUM_THREADS=4 LINK="%{libomp}" %{check} --pipeline=convert-scf-to-openmp | %{only-these}
// RUN: env OMP_NUM_THREADS=4 LINK="%{libomp}" %{check} --pipeline='md-distribute-loops{min-work=1}' | %{only-these}

func.func @test(%lie: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %x = arith.constant 1.0 : f32
  %m = memref.alloc() : memref<64x64xf32>
  // CHECK: openmp.mlir:[[#@LINE+3]]:3: false: parallel: two iterations {{(of dimension 0 )?}}access
  // CHECK-NEXT: iteration 0 writes
  // CHECK-NEXT: iteration 63 writes
  scf.parallel (%i, %j) = (%c0, %c0) to (%c64, %c64) step (%c1, %c1) {
    %rows = arith.subi %c64, %lie : index
    %row = arith.remui %i, %rows : index
    memref.store %x, %m[%row, %j] : memref<64x64xf32>
  }
  %sum = scf.parallel (%i) = (%c0) to (%c64) step (%c1) init (%x) -> f32 {
    %own = memref.alloca() : memref<f32>
    %y = memref.load %m[%c0, %i] : memref<64x64xf32>
    memref.store %y, %own[] : memref<f32>
    scf.reduce(%y : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return
}
