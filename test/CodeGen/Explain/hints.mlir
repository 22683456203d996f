// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell --explain -o %t.o > %t.txt
// RUN: FileCheck %s --input-file=%t.txt --implicit-check-not=hints.mlir

func.func private @external(index)

func.func @vectorize(%a: memref<?xf32>, %n: index) {
  // CHECK: hints.mlir:[[@LINE+2]]:3: applied: interleave.count = 2: vectorized with width 4 and interleave count 2
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: vectorize.width = 4: vectorized with width 4 and interleave count 2
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 4, interleave.count = 2, mustprogress, "acme.tile" = 4>}
  // CHECK: hints.mlir:[[@LINE+3]]:3: ignored: vectorize.width = 7: 7 is not a power of two up to 64, so LLVM passes over it; vectorized with width 8 and interleave count 4 instead
  // CHECK: hints.mlir:[[@LINE+2]]:3: ignored: interleave.count = 3: 3 is not a power of two up to 16, so LLVM passes over it; vectorized with width 8 and interleave count 4 instead
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: pipeline.initiationinterval = 2: LLVM has no software pipeliner for x86_64
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 7, interleave.count = 3, pipeline.initiationinterval = 2>}
  // CHECK: hints.mlir:[[@LINE+4]]:3: applied: licm.disable: the loop still had the hint when LLVM's loop passes had run
  // CHECK: hints.mlir:[[@LINE+3]]:3: ignored: unrol: LLVM has no loop property of this name
  // CHECK: hints.mlir:[[@LINE+2]]:3: applied: unroll.disable: not unrolled
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: vectorize.enable = false: not vectorized
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.enable = false, unroll.disable, licm.disable, "llvm.loop.unrol">}
  // CHECK: hints.mlir:[[@LINE+3]]:3: applied: vectorize.enable: vectorized with width 8 and interleave count 1
  // CHECK: hints.mlir:[[@LINE+2]]:3: applied: vectorize.predicate.enable: vectorized with width 8 and interleave count 1, with the tail folded under a mask
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: vectorize.scalable.enable: vectorized with width 8 and interleave count 1 instead; the cost-model indicates that interleaving is not beneficial
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.enable, vectorize.predicate.enable, vectorize.scalable.enable>}
  // CHECK: hints.mlir:[[@LINE+2]]:3: applied: vectorize.width = 8: vectorized with width 8 and interleave count 4
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: vectorize.followup_vectorized: unroll.count = 2: unrolled with count 2 and a remainder loop
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 8, vectorize.followup_vectorized = <isvectorized, unroll.count = 2>>}
  // CHECK: hints.mlir:[[@LINE+2]]:3: ignored: vectorize.enable: not vectorized: call instruction cannot be vectorized (at {{.*}}.mlir:[[@LINE+3]]:5); instruction cannot be vectorized
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: vectorize.followup_all: unroll.count = 2: the transformation that it follows left no such loop
  affine.for %i = 0 to %n {
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<vectorize.enable, vectorize.followup_all = <unroll.count = 2>>}
  return
}

func.func @dependence(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<?xf32>, %n: index) {
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: vectorize.width = 8: not vectorized: unsafe dependent memory operations in loop: Backward loop carried data dependence. Memory location is the same as accessed at {{.*}}.mlir:[[@LINE+3]]:10 (at {{.*}}.mlir:[[@LINE+5]]:5)
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %w = affine.load %a[%i + 1] : memref<?xf32>
    %y = arith.mulf %x, %w : f32
    affine.store %y, %a[%i + 2] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.width = 8>}
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: distribute.enable: distributed
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %w = affine.load %b[%i] : memref<?xf32>
    %y = arith.mulf %x, %w : f32
    affine.store %y, %a[%i + 1] : memref<?xf32>
    %u = affine.load %c[%i] : memref<?xf32>
    %v = arith.mulf %u, %u : f32
    affine.store %v, %c[%i] : memref<?xf32>
  } {md.loop = #md.loop<distribute.enable>}
  return
}

func.func @unroll(%n: index) {
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: unroll.count = 4: unrolled with count 4 and a remainder loop
  affine.for %i = 0 to %n {
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 4>}
  // CHECK: hints.mlir:[[@LINE+2]]:3: ignored: vectorize.width = 4: the loop was first fully unrolled, with 5 iterations
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: unroll.full: fully unrolled, with 5 iterations
  affine.for %i = 0 to 5 {
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.full, vectorize.width = 4>}
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: unroll.full: not unrolled: Unable to fully unroll loop as directed by unroll(full) pragma because loop has a runtime trip count
  affine.for %i = 0 to %n {
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.full>}
  // CHECK: hints.mlir:[[@LINE+2]]:3: ignored: vectorize.enable: not vectorized: it is not an innermost loop
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: unroll_and_jam.count = 2: LLVM runs this transformation only with -enable-unroll-and-jam, from -O2
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      func.call @external(%j) : (index) -> ()
    }
  } {md.loop = #md.loop<unroll_and_jam.count = 2, vectorize.enable>}
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: hints.mlir:[[@LINE+1]]:3: applied: unroll.count = 2: unrolled with count 2 and a remainder loop
  scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^body(%i: index):
    func.call @external(%i) : (index) -> ()
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  } attributes {md.loop = #md.loop<unroll.count = 2>}
  return
}

func.func @deleted(%a: memref<?xi8>, %n: index) -> index {
  %zero = arith.constant 0 : i8
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: vectorize.width = 16: the loop was deleted when LLVM replaced it with a call of memset or memcpy
  affine.for %i = 0 to %n {
    affine.store %zero, %a[%i] : memref<?xi8>
  } {md.loop = #md.loop<vectorize.width = 16>}
  // CHECK: hints.mlir:[[@LINE+1]]:11: applied: unroll.count = 2: unrolled with count 2 and a remainder loop
  %last = affine.for %i = 0 to %n iter_args(%x = %n) -> index {
    affine.yield %i : index
  } {md.loop = #md.loop<unroll.count = 2>}
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: unroll.count = 8: the loop was deleted, or lost its hints, as LLVM simplified the function
  affine.for %i = 0 to 1 {
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 8>}
  // CHECK: hints.mlir:[[@LINE+1]]:3: ignored: unroll.disable: the loop was deleted by LoopDeletionPass
  affine.for %i = 0 to %n {
  } {md.loop = #md.loop<unroll.disable>}
  return %last : index
}

func.func @sum(%a: memref<?xf32>, %out: memref<f32>, %n: index) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  // CHECK: hints.mlir:[[@LINE+2]]:13: applied: vectorize.width = 8: vectorized with width 8 and interleave count 4
  // CHECK: hints.mlir:[[@LINE+1]]:13: warning: vectorize.width = 8: it lets LLVM reorder the fadd at {{.*}}.mlir:[[@LINE+3]]:10, which is a strict floating-point reduction, so the result may change
  %strict = affine.for %i = 0 to %n iter_args(%s = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  } {md.loop = #md.loop<vectorize.width = 8>}
  // CHECK: hints.mlir:[[@LINE+1]]:12: applied: vectorize.width = 8: vectorized with width 8 and interleave count 4
  %loose = affine.for %i = 0 to %n iter_args(%s = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x fastmath<reassoc> : f32
    affine.yield %t : f32
  } {md.loop = #md.loop<vectorize.width = 8>}
  // CHECK: hints.mlir:[[@LINE+1]]:11: ignored: interleave.count = 4: not vectorized: cannot prove it is safe to reorder floating-point operations (at {{.*}}.mlir:[[@LINE+3]]:10)
  %kept = affine.for %i = 0 to %n iter_args(%s = %strict) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  } {md.loop = #md.loop<interleave.count = 4>}
  return %kept, %loose : f32, f32
}
