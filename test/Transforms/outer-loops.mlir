// What --md-vectorize-outer-loops does with each nest. test/Property checks the results.
// DEFINE: %{pass} = --md-vectorize-outer-loops='vector-bits=256 has-extrema=false adds-product-pairs remarks'
// RUN: md-opt %s %{pass} --md-strict --mlir-print-local-scope --verify-diagnostics | FileCheck %s

!m = memref<64x64xf32>
!d = memref<?x?xf32>

// The fill only starts the accumulators, and a product is no fused multiply-add.
// CHECK-LABEL: func @product
// CHECK-NOT: {{linalg|scf.if|fma}}
// CHECK: iter_args{{.*}} -> (vector<8xf32>, vector<8xf32>,
// CHECK: arith.mulf {{.*}} : vector<8xf32>
// CHECK: arith.addf {{.*}} : vector<8xf32>
// CHECK-NOT: {{linalg|scf.if|fma}}
// CHECK: return
func.func @product(%a: !m, %b: !m, %c: !m {llvm.noalias}, %x: f32) {
  // expected-remark@+1 {{no tile would beat what LLVM makes of it}}
  linalg.fill ins(%x : f32) outs(%c : !m)
  // expected-remark-re@+1 {{dimension 0 unrolled and jammed with count {{.}}, dimension 1 vectorized with width 8}}
  linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m)
  return
}

// Where the buffers do overlap, the op runs as it was written.
// CHECK-LABEL: func @may_overlap
// CHECK: memref.extract_aligned_pointer_as_index
// CHECK: scf.if
// CHECK: vector.store
// CHECK: } else {
// CHECK-NEXT: linalg.matmul {{.*}}parallel = false
func.func @may_overlap(%a: !d, %b: !d, %c: !d) {
  // expected-remark@+1 {{an input packed on the stack, the reduction in blocks of 256, behind a check at run time}}
  linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d)
  return
}

// CHECK-LABEL: func @transposed
// CHECK: vector.load {{.*}} vector<4xf32>
// CHECK: vector.shuffle
// CHECK: vector.store {{.*}} vector<8xf32>
func.func @transposed(%a: !m, %b: !m) {
  // expected-remark@+1 {{side by side}}
  linalg.transpose ins(%a : !m) outs(%b : !m) permutation = [1, 0]
  return
}

// CHECK-LABEL: func @quantized
// CHECK: arith.muli {{.*}} : vector<16xi32>
func.func @quantized(%a: memref<64x64xi8>, %b: memref<64x64xi8>, %c: memref<64x64xi32> {llvm.noalias}) {
  // expected-remark@+1 {{side by side}}
  linalg.matmul ins(%a, %b : memref<64x64xi8>, memref<64x64xi8>) outs(%c : memref<64x64xi32>)
  return
}

// CHECK-LABEL: func @row_maxima
// CHECK: arith.maxsi
// CHECK: arith.maxui
// CHECK: arith.minui
func.func @row_maxima(%a: memref<64x500xf32>, %b: memref<64xf32> {llvm.noalias}) {
  // expected-remark@+1 {{the reduction on integers, for LLVM to vectorize}}
  linalg.reduce { arith.maximumf } ins(%a : memref<64x500xf32>) outs(%b : memref<64xf32>) dimensions = [1]
  return
}

// CHECK-LABEL: func @hints
// CHECK: iter_args{{.*}} -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
// CHECK-COUNT-5: linalg.matmul
func.func @hints(%a: !m, %b: !m, %c: !m {llvm.noalias}) {
  // expected-remark@+1 {{dimension 0 unrolled and jammed with count 3, dimension 1 vectorized with width 4 and interleave count 2}}
  linalg.matmul {md.loop = #md.loop<dim.0 = <unroll_and_jam.count = 3>, dim.1 = <vectorize.width = 4, interleave.count = 2>>} ins(%a, %b : !m, !m) outs(%c : !m)
  // expected-remark@+1 {{it has md.loop vectorize.enable = false}}
  linalg.matmul {md.loop = #md.loop<dim.1 = <vectorize.enable = false>>} ins(%a, %b : !m, !m) outs(%c : !m)
  // expected-remark@+1 {{it has md.loop unroll.count = 4}}
  linalg.matmul {md.loop = #md.loop<unroll.count = 4>} ins(%a, %b : !m, !m) outs(%c : !m)
  // expected-remark@+1 {{the loop has 'parallel = false'}}
  linalg.matmul {md.loop = #md.loop<parallel = false>} ins(%a, %b : !m, !m) outs(%c : !m)
  // expected-remark@+1 {{has md.mark, which must stay on it}}
  linalg.matmul {md.mark = #md.mark<"acme.id" = 1>} ins(%a, %b : !m, !m) outs(%c : !m)
  // expected-remark@+1 {{share a buffer}}
  linalg.matmul ins(%a, %c : !m, !m) outs(%c : !m)
  return
}

// CHECK-LABEL: func @view_and_choice
// CHECK: arith.select {{.*}} : vector<8xi1>, vector<8xf32>
func.func @view_and_choice(%a: !d, %sums: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  // expected-remark@+1 {{dimension 0 vectorized with width 8}}
  scf.for %j = %c0 to %n step %c1 {
    %column = memref.subview %a[0, %j] [%n, 1] [1, 1] : !d to memref<?xf32, strided<[?], offset: ?>>
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
      %x = memref.load %column[%i] : memref<?xf32, strided<[?], offset: ?>>
      %counts = arith.cmpf ogt, %x, %zero : f32
      %next = scf.if %counts -> f32 {
        %t = arith.addf %s, %x : f32
        scf.yield %t : f32
      } else {
        scf.yield %s : f32
      }
      scf.yield %next : f32
    }
    memref.store %sum, %sums[%j] : memref<?xf32>
  } {md.loop = #md.loop<parallel>}
  return
}

// CHECK-LABEL: func @left_alone
// CHECK-NOT: vector.
func.func @left_alone(%a: !m, %b: memref<64xf32>, %x: f32) {
  // expected-remark@+1 {{its iterations do not all take the same path}}
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %a[%i, %j] : !m
    }
  } {md.loop = #md.loop<parallel, vectorize.width = 8>}
  // expected-remark@+1 {{one iteration touches what another writes}}
  affine.parallel (%i) = (0) to (63) {
    affine.for %j = 0 to 64 {
      %y = affine.load %a[%i, %j] : !m
      affine.store %y, %a[%i + 1, %j] : !m
    }
  }
  // expected-remark@+1 {{its iterations are not known to be independent}}
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %y = affine.load %a[%j, %i] : !m
      affine.store %y, %b[%i] : memref<64xf32>
    }
  } {md.loop = #md.loop<vectorize.width = 8>}
  return
}
