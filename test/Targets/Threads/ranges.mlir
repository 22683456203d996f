// Each form of loop runs each iteration once, on any number of threads.
// REQUIRES: libomp
// RUN: md-compile %s -O2 --emit=llvm | %{lli} > %t.serial
// RUN: FileCheck %s < %t.serial
// RUN: md-compile %s -O2 --threads=openmp --threads-min-work=0 --explain --explain-output=%t.verdicts --emit=llvm -o %t.ll
// RUN: grep -c 'on threads' %t.verdicts | FileCheck %s --check-prefix=NESTS
// RUN: env OMP_NUM_THREADS=1 %{lli} %t.ll | diff - %t.serial
// RUN: env OMP_NUM_THREADS=2 %{lli} %t.ll | diff - %t.serial
// RUN: env OMP_NUM_THREADS=7 %{lli} %t.ll | diff - %t.serial
// RUN: not md-compile %s --threads=openmp -mtriple=nvptx64-nvidia-cuda 2>&1 | FileCheck %s --check-prefix=GPU
// NESTS: 6
// GPU: error: {{OpenMP's threads are those of a CPU|LLVM has no code generator}}
!cells = memref<1024xindex>

func.func private @add(%a: !cells, %i: index, %amount: index) {
  %old = memref.load %a[%i] : !cells
  %new = arith.addi %old, %amount : index
  memref.store %new, %a[%i] : !cells
  return
}

func.func @visit(%a: !cells, %from: index, %to: index, %step: index) attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    func.call @add(%a, %i, %c1) : (!cells, index, index) -> ()
  }
  scf.forall (%once, %i) = (0, %from) to (1, %to) step (1, %step) {
    func.call @add(%a, %i, %c2) : (!cells, index, index) -> ()
  }
  scf.for %i = %from to %to step %step {
    func.call @add(%a, %i, %c4) : (!cells, index, index) -> ()
  } {md.loop = #md.loop<parallel>}
  affine.for %i = max affine_map<()[s] -> (s, 5)>()[%from] to min affine_map<()[s] -> (s, 900)>()[%to] step 3 {
    func.call @add(%a, %i, %c8) : (!cells, index, index) -> ()
  } {md.loop = #md.loop<parallel>}
  affine.parallel (%once, %i) = (0, max(symbol(%from), 5)) to (1, min(symbol(%to), 900)) step (1, 2) {
    func.call @add(%a, %i, %c16) : (!cells, index, index) -> ()
  }
  %size = affine.max affine_map<()[s] -> (s floordiv 3, 0)>()[%to]
  %part = memref.subview %a[0] [%size] [1] : !cells to memref<?xindex, strided<[1]>>
  %copy = memref.alloca() : !cells
  memref.copy %a, %copy : !cells to !cells
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2 + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%copy : !cells) outs(%part : memref<?xindex, strided<[1]>>) {
  ^bb0(%x: index, %old: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %x, %old : index
    %new = arith.addi %sum, %i : index
    linalg.yield %new : index
  }
  return
}

func.func @check(%from: index, %to: index, %step: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %prime = arith.constant 31 : index
  %a = memref.alloca() : !cells
  affine.for %i = 0 to 1024 {
    affine.store %c0, %a[%i] : !cells
  }
  call @visit(%a, %from, %to, %step) : (!cells, index, index, index) -> ()
  %digest = affine.for %i = 0 to 1024 iter_args(%sofar = %c0) -> index {
    %x = affine.load %a[%i] : !cells
    %shifted = arith.muli %sofar, %prime : index
    %next = arith.addi %shifted, %x : index
    affine.yield %next : index
  }
  vector.print %digest : index
  return
}

// CHECK-COUNT-5: {{^[1-9][0-9]+$}}
// CHECK-NEXT: {{^0$}}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c448 = arith.constant 448 : index
  %c1001 = arith.constant 1001 : index
  %minus = arith.constant -4 : index
  call @check(%c0, %c1001, %c1) : (index, index, index) -> ()
  call @check(%c0, %c448, %c1) : (index, index, index) -> ()
  call @check(%c7, %c1001, %c3) : (index, index, index) -> ()
  call @check(%c3, %c7, %c1) : (index, index, index) -> ()
  call @check(%c0, %c1, %c7) : (index, index, index) -> ()
  call @check(%c3, %minus, %c1) : (index, index, index) -> ()
  %zero = arith.constant 0 : i32
  return %zero : i32
}
