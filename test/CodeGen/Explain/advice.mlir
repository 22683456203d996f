// REQUIRES: x86-target
// DEFINE: %{compile} = md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell -o /dev/null
// RUN: %{compile} --explain | FileCheck %s --implicit-check-not="access group" --implicit-check-not=": loop:"
// RUN: %{compile} --explain-all-loops | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: %{compile} --explain --vectorize-outer-loops=false | FileCheck %s --check-prefix=OFF --implicit-check-not="access group" --implicit-check-not="side by side"

func.func @gather(%table: memref<?xf32>, %keys: memref<?xindex>, %out: memref<?xf32>, %n: index) {
  // CHECK: :[[@LINE+1]]:3: ignored: vectorize.enable: {{.*}}; if the iterations are independent, add `parallel`, or `noalias` on %table, %keys and %out{{$}}
  affine.for %i = 0 to %n {
    %k = affine.load %keys[%i] : memref<?xindex>
    %x = memref.load %table[%k] : memref<?xf32>
    affine.store %x, %out[%i] : memref<?xf32>
  } {md.loop = #md.loop<vectorize.enable>}
  return
}

!m = memref<256x256xf32>
func.func @product(%a: !m, %b: !m, %c: !m) {
  // CHECK: :[[@LINE+2]]:3: applied: parallel: md runs its iterations side by side: dimension 0 unrolled and jammed
  // OFF: :[[@LINE+1]]:3: ignored: parallel: not vectorized
  linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m)
  return
}

func.func @outer(%a: !m, %sums: memref<256xf32>) {
  // CHECK: :[[@LINE+1]]:3: ignored: vectorize.width = 8: {{.*}}add `parallel`, or `noalias` on %a and %sums{{$}}
  affine.for %i = 0 to 256 {
    // ALL: :[[@LINE+1]]:5: {{.*}}: loop: not vectorized
    affine.for %k = 0 to 256 {
      %x = affine.load %a[%k, %i] : !m
      %s = affine.load %sums[%i] : memref<256xf32>
      %t = arith.addf %s, %x : f32
      affine.store %t, %sums[%i] : memref<256xf32>
    }
  } {md.loop = #md.loop<vectorize.width = 8>}
  return
}

// The cure works.
func.func @cured(%a: !m, %sums: memref<256xf32> {llvm.noalias}) {
  // CHECK: :[[@LINE+1]]:3: applied: vectorize.width = 8: md runs its iterations side by side
  affine.for %i = 0 to 256 {
    affine.for %k = 0 to 256 {
      %x = affine.load %a[%k, %i] : !m
      %s = affine.load %sums[%i] : memref<256xf32>
      %t = arith.addf %s, %x : f32
      affine.store %t, %sums[%i] : memref<256xf32>
    }
  } {md.loop = #md.loop<vectorize.width = 8>}
  return
}

// CHECK: generated.py:1:1: applied: unroll.count = 2: unrolled with count 2{{.*}} (loop 1 of 2 here, in @twins)
// CHECK: generated.py:1:1: applied: unroll.count = 2: unrolled with count 2{{.*}} (loop 2 of 2 here, in @twins)
func.func private @use(index)
func.func @twins(%n: index) {
  affine.for %i = 0 to %n {
    func.call @use(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 2>} loc("~/generated.py":1:1)
  affine.for %i = 0 to %n {
    func.call @use(%n) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 2>} loc("~/generated.py":1:1)
  return
}
