// A generator may give many loops one location. Each has its own verdict.
// REQUIRES: x86-target
// DEFINE: %{explain} = md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell -o %t.o
// RUN: %{explain} --explain | FileCheck %s --implicit-check-not=k.py
// RUN: %{explain} --explain=json | FileCheck %s --check-prefix=JSON

func.func private @external()

// CHECK: k.py:1:1: applied: parallel: vectorized
// CHECK: k.py:1:1: ignored: parallel: the call of @external
func.func @stores(%a: memref<?xf32>, %t: memref<f32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<parallel>} loc("k.py":1:1)
  return
}
func.func @calls(%a: memref<?xf32>, %t: memref<f32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    func.call @external() : () -> ()
  } {md.loop = #md.loop<parallel>} loc("k.py":1:1)
  return
}

// CHECK: k.py:2:1: applied: parallel: vectorized
// CHECK: k.py:2:1: ignored: parallel: the call of @external
func.func @both(%a: memref<?xf32>, %t: memref<f32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<parallel>} loc("k.py":2:1)
  affine.for %i = 0 to %n {
    func.call @external() : () -> ()
  } {md.loop = #md.loop<parallel>} loc("k.py":2:1)
  return
}

// CHECK: k.py:3:1: applied: parallel: vectorized
// CHECK: k.py:3:1: ignored: parallel: withheld the parallel claim
// JSON: "function": "withheld",
// JSON: "detail": "withheld the parallel claim
func.func @derived(%a: memref<?xf32>, %t: memref<f32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    affine.store %x, %a[%i] : memref<?xf32>
  } loc("k.py":3:1)
  return
}
func.func @withheld(%a: memref<?xf32>, %t: memref<f32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    affine.store %x, %t[] : memref<f32>
  } loc("k.py":3:1)
  return
}

// Bytes that are not UTF-8 are escaped, and those that are stay.
// CHECK: é\FF\0A.py:1:1: applied: unroll.disable
func.func @bytes(%a: memref<?xf32>, %t: memref<f32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    func.call @external() : () -> ()
  } {md.loop = #md.loop<unroll.disable>} loc("é\FF\0A.py":1:1)
  return
}
