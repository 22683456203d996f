// A dimension that becomes threads has used its claim, and cannot use a hint. One that stays a loop keeps both.
// RUN: md-opt %s --convert-parallel-loops-to-gpu --verify-diagnostics --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' --mlir-print-local-scope | FileCheck %s --check-prefix=AFFINE
#block = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>
#serial = #gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>

// CHECK-LABEL: func @partly
// CHECK: gpu.launch
// CHECK: } {md.loop = #md.loop<parallel, unroll.count = 3>}
func.func @partly(%a: memref<?x?xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-warning@+1 {{dropped md.loop unroll.count = 5 in 'convert-parallel-loops-to-gpu': its iterations are now threads}}
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  } {mapping = [#serial, #block], md.loop = #md.loop<parallel, dim.0 = <unroll.count = 3>, unroll.count = 5>}
  return
}

// AFFINE-LABEL: func @affine
// AFFINE: gpu.launch
// AFFINE: memref.load {{.*}}range
// AFFINE: } {md.loop = #md.loop<unroll.count = 3>}
// AFFINE-NOT: md.loop
func.func @affine(%a: memref<?x?x?xi32>, %b: memref<?x?x?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %x = memref.load %a[%i, %j, %k] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<?x?x?xi32>
        memref.store %x, %b[%i, %j, %k] : memref<?x?x?xi32>
      } {md.loop = #md.loop<unroll.count = 3>}
    } {md.loop = #md.loop<parallel>}
  } {md.loop = #md.loop<parallel>}
  return
}
