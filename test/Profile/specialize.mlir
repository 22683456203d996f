// RUN: md-opt %s --split-input-file --verify-diagnostics --md-strict --mlir-print-local-scope --md-specialize=max-growth=12 | FileCheck %s --implicit-check-not="sizes = [<"
// RUN: md-opt %s --split-input-file --md-specialize --canonicalize | FileCheck %s --check-prefix=FOLDED

// The counts are shared out, and the hints go to both versions.
// CHECK-LABEL: func.func @bound
// CHECK: %[[IS:.*]] = arith.cmpi eq, %arg0, %c8
// CHECK: scf.if %[[IS]] {
// CHECK:   scf.for %{{.*}} = %c0 to %c8
// CHECK:     call @work{{.*}}branch_weights = [800]
// CHECK:   #md.loop<estimated_trip_count = 10, unroll.count = 2>, md.prof = #md.prof<branch_weights = [800, 80]>
// CHECK: } else {
// CHECK:   scf.for %{{.*}} = %c0 to %arg0
// CHECK:     call @work{{.*}}branch_weights = [200]
// CHECK:   } {md.loop = #md.loop<unroll.count = 2>}
// CHECK: } {md.prof = #md.prof<branch_weights = [80, 20]>}
func.func private @work()
func.func @bound(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @+1 {{specialized a nest of 1000 iterations on argument 0 = 8 (80 of 100)}}
  scf.for %i = %c0 to %n step %c1 {
    func.call @work() {md.prof = #md.prof<branch_weights = [1000]>} : () -> ()
  } {md.loop = #md.loop<unroll.count = 2, estimated_trip_count = 10>,
     md.prof = #md.prof<branch_weights = [1000, 100], sizes = [<operand = 1, total = 100, [8 = 80, 18 = 20]>]>}
  return
}

// -----

// The general version is never made to look dead.
// CHECK-LABEL: func.func @tensors
// CHECK: scf.if {{.*}} -> (tensor<?x?xf32>)
// CHECK:   %[[FIXED:.*]] = linalg.fill {{.*}} -> tensor<?x3xf32>
// CHECK:   tensor.cast %[[FIXED]] : tensor<?x3xf32> to tensor<?x?xf32>
// CHECK: branch_weights = expected [31, 1]
func.func @tensors(%t: tensor<?x?xf32>, %x: f32) -> tensor<?x?xf32> {
  // expected-remark @+1 {{on dimension 1 of argument 0 = 3 (5 of 5)}}
  %r = linalg.fill {md.prof = #md.prof<branch_weights = [15000, 5000],
      sizes = [<operand = 1, dim = 0, total = 5, [1000 = 5]>, <operand = 1, dim = 1, total = 5, [3 = 5]>]>}
      ins(%x : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @refused
// CHECK-NOT: scf.if
func.func @refused(%n: index, %a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @+1 {{not specialized: no size has 70% of its samples; the commonest are argument 0 = 8 (60 of 100)}}
  scf.for %i = %c0 to %n step %c1 {
  } {md.prof = #md.prof<branch_weights = [1000, 100], sizes = [<operand = 1, total = 100, [13 = 40, 8 = 60]>]>}
  // expected-remark @+1 {{not specialized: the nest ran 0 iterations, and a hot one runs 1}}
  scf.for %i = %c0 to %n step %c1 {
  } {md.prof = #md.prof<branch_weights = [0, 100], sizes = [<operand = 1, total = 100, [0 = 100]>]>}
  // expected-remark @+1 {{not specialized: these sizes do not fit together}}
  linalg.copy {md.prof = #md.prof<branch_weights = [400, 100],
      sizes = [<operand = 0, dim = 0, total = 9, [4 = 9]>, <operand = 1, dim = 0, total = 9, [5 = 9]>]>}
      ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  // expected-remark @+1 {{not specialized: its commonest sizes are negative or too large: dimension 0 of argument 1 = -1 (9 of 9)}}
  linalg.copy {md.prof = #md.prof<branch_weights = [400, 100],
      sizes = [<operand = 0, dim = 0, total = 9, [18446744073709551615 = 9]>]>}
      ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  // Sizes that the op does not have, as after a rewrite.
  scf.for %i = %c0 to %n step %c1 {
  } {md.prof = #md.prof<branch_weights = [1000, 100], sizes = [<operand = 7, total = 1, [8 = 1]>,
      <operand = 1, dim = 2, total = 1, [8 = 1]>, <operand = 1, from = 1, total = 1, [8 = 1]>]>}
  return
}

// -----

// The static shape outlasts folding, and the strides are tested too.
// CHECK-LABEL: func.func @buffers
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [%{{.*}}, 3], strides: [3, 1]
// CHECK: arith.cmpi eq, %strides{{.*}}#0, %c3
// FOLDED: linalg.fill {{.*}} memref<?x3xf32>
func.func @buffers(%m: memref<?x?xf32>, %x: f32) {
  // expected-remark @+1 {{on dimension 1 of argument 0 = 3 (5 of 5)}}
  linalg.fill {md.prof = #md.prof<branch_weights = [15000, 5000], sizes = [<operand = 1, dim = 1, total = 5, [3 = 5]>]>}
      ins(%x : f32) outs(%m : memref<?x?xf32>)
  return
}

// -----

// A size that the nest might never have used may be poison.
// CHECK-LABEL: func.func @inner
// CHECK: %[[SAFE:.*]] = llvm.freeze
// CHECK-NEXT: scf.if %[[SAFE]]
func.func @inner(%m: index, %n: index) {
  // expected-remark @+1 {{on argument 1 = 4 (1 of 1)}}
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
    } {md.prof = #md.prof<branch_weights = [400, 100], sizes = [<operand = 0, total = 1, [4 = 1]>]>}
  }
  return
}

// -----

// The hotter nest gets the budget.
// CHECK-LABEL: func.func @growth
func.func @growth(%n: index, %m: memref<index>) {
  // expected-remark @+1 {{not specialized: a copy would add 7 ops, and max-growth leaves 5}}
  affine.for %i = 0 to %n {
    %a = affine.load %m[] : memref<index>
    %b = arith.addi %a, %i : index
    %c = arith.muli %b, %b : index
    %d = arith.muli %c, %b : index
    affine.store %d, %m[] : memref<index>
  } {md.prof = #md.prof<branch_weights = [40, 10], sizes = [<operand = 0, total = 10, [4 = 10]>]>}
  // expected-remark @+1 {{specialized a nest of 4000 iterations}}
  affine.for %i = 0 to %n {
    %a = affine.load %m[] : memref<index>
    %b = arith.addi %a, %i : index
    %c = arith.muli %b, %b : index
    %d = arith.muli %c, %b : index
    affine.store %d, %m[] : memref<index>
  } {md.prof = #md.prof<branch_weights = [4000, 1000], sizes = [<operand = 0, total = 1000, [4 = 1000]>]>}
  return
}
