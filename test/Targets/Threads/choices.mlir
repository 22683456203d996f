// Which nests go to threads, and along which dimension.
// RUN: md-opt %s --md-distribute-loops=remarks --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @small
// CHECK-NOT: omp.parallel
func.func @small(%a: memref<64x64xf32>, %x: f32) {
  // expected-remark@+1 {{on one thread: it has too little work}}
  linalg.fill ins(%x : f32) outs(%a : memref<64x64xf32>)
  return
}

// CHECK-LABEL: func @dynamic
// CHECK: arith.cmpf oge
// CHECK: omp.parallel
// CHECK: call @dynamic.range
// CHECK: } else {
// CHECK: call @dynamic.range
// CHECK: } {md.block_mark = #md.mark<"acme.phase">}
// What the caller knew of overlaps is known inside, and the op has its metadata.
// CHECK: func private @dynamic.range(%{{.*}}: memref<?xf32> {llvm.noalias}, %{{.*}}: memref<?xf32> {llvm.noalias}, %{{[a-z0-9]+}}: index, %{{[a-z0-9]+}}: index)
// CHECK: linalg.copy {md.loop = #md.loop<interleave.count = 2>}
func.func @dynamic(%a: memref<?xf32>, %n: index) -> memref<?xf32> {
  %b = memref.alloc(%n) : memref<?xf32>
  // expected-remark@+1 {{md runs dimension 0 on threads, if the nest is large}}
  linalg.copy {md.loop = #md.loop<interleave.count = 2>, md.block_mark = #md.mark<"acme.phase">} ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return %b : memref<?xf32>
}

// CHECK-LABEL: func private @may_overlap.range
// CHECK-NOT: noalias
// CHECK: return
func.func @may_overlap(%a: memref<2x1024x1024xf32>, %b: memref<2x1024x1024xf32>) {
  // expected-remark@+1 {{md runs dimension 1 on threads}}
  linalg.copy ins(%a : memref<2x1024x1024xf32>) outs(%b : memref<2x1024x1024xf32>)
  return
}

func.func @reductions(%a: memref<1024x1024xf32>, %columns: memref<1024xf32>, %all: memref<f32>) {
  // expected-remark@+1 {{md runs dimension 1 on threads}}
  linalg.reduce { arith.addf } ins(%a : memref<1024x1024xf32>) outs(%columns : memref<1024xf32>) dimensions = [0]
  linalg.reduce { arith.addf } ins(%a : memref<1024x1024xf32>) outs(%all : memref<f32>) dimensions = [0, 1]
  return
}

func.func private @log(index)
func.func private @through(%i: index) {
  call @log(%i) : (index) -> ()
  return
}

func.func @order_shows(%a: memref<?xf32>, %sum: memref<?xf32>, %n: index, %x: f32) {
  // expected-remark@+1 {{the order of 'memref.atomic_rmw' among its iterations may show}}
  scf.forall (%i) in (%n) {
    %old = memref.atomic_rmw addf %x, %sum[%n] : (f32, memref<?xf32>) -> f32
  }
  // expected-remark@+1 {{the order of 'func.call' among its iterations may show}}
  scf.forall (%i) in (%n) {
    func.call @through(%i) : (index) -> ()
  }
  // expected-remark@+1 {{the order of 'memref.copy' among its iterations may show}}
  scf.forall (%i) in (%n) {
    memref.copy %a, %sum : memref<?xf32> to memref<?xf32>
  }
  return
}

func.func @doubted(%a: memref<?x?xf32>, %n: index, %x: f32) {
  // expected-remark@+1 {{on one thread: the loop has 'parallel = false'}}
  scf.forall (%i, %j) in (%n, %n) {
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  } {md.loop = #md.loop<dim.0 = <parallel = false>>}
  // expected-remark@+1 {{on one thread: the loop writes an outside buffer at an address that does not depend on the iteration}}
  scf.forall (%i) in (%n) {
    memref.store %x, %a[%n, %n] : memref<?x?xf32>
  }
  return
}

// Only the outermost parallel loop, and none that is on threads already.
func.func @nested(%a: memref<?x?xf32>, %n: index, %x: f32) {
  affine.for %t = 0 to %n {
    // expected-remark@+1 {{md runs dimension 0 on threads}}
    scf.forall (%i) in (%n) {
      scf.forall (%j) in (%n) {
        memref.store %x, %a[%i, %j] : memref<?x?xf32>
      }
    }
  }
  omp.parallel {
    linalg.fill ins(%x : f32) outs(%a : memref<?x?xf32>)
    omp.terminator
  }
  return
}

// -----

// expected-error@+1 {{threads need 'omp_get_thread_num' to be OpenMP's}}
func.func private @omp_get_thread_num(f32)
func.func @f(%a: memref<?xf32>, %x: f32) {
  // expected-remark@+1 {{on threads}}
  linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
  return
}
