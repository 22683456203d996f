// REQUIRES: x86-target
// DEFINE: %{ir} = md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir
// DEFINE: %{opt} = opt -mtriple=x86_64-- -mcpu=skylake-avx512 -S
// RUN: %{ir} | %{opt} -O2 | FileCheck %s
// RUN: %{ir} | %{opt} -passes='function(instcombine<no-verify-fixpoint>,loop(loop-rotate),loop-vectorize,loop-unroll)' | FileCheck %s --check-prefix=FOLLOWUP

// Lowering twice changes nothing, and stock's translator needs nothing of md.
// RUN: md-opt %s --md-lower-to-llvm | md-opt --md-lower-to-llvm --md-strict | md-translate --mlir-to-llvmir | %{opt} -O2 | FileCheck %s
// RUN: md-opt %s --md-lower-to-llvm=stock=true | mlir-translate --mlir-to-llvmir | %{opt} -O2 | FileCheck %s

// RUN: md-opt %s --md-lower-to-llvm=derive-parallel=false | md-translate --mlir-to-llvmir | %{opt} -O2 \
// RUN:   | FileCheck %s --check-prefix=SCALAR
// A pass that knows nothing of the claim adds an access.
// RUN: %{ir} | sed 's/^\(  store float %[0-9]*, ptr %[0-9]*\), align 4, !llvm.access.group.*/&\n  store float 0.0, ptr %0/' \
// RUN:   | %{opt} -O2 | FileCheck %s --check-prefix=SCALAR

func.func private @work(index)

// CHECK-LABEL: @by_three
// CHECK-COUNT-3: call void @work
// CHECK-NOT: call void @work
// CHECK: br i1
func.func @by_three() {
  affine.for %i = 0 to 3000 {
    func.call @work(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 3>}
  return
}

// FOLLOWUP-LABEL: @followup
// FOLLOWUP-COUNT-5: store <4 x i32>
// FOLLOWUP-NOT: store <4 x i32>
// FOLLOWUP-LABEL: @gather
func.func @followup(%m: memref<4000xi32>, %x: i32) {
  affine.for %i = 0 to 4000 {
    affine.store %x, %m[%i] : memref<4000xi32>
  } {md.loop = #md.loop<vectorize.width = 4, interleave.count = 1, vectorize.followup_all = <isvectorized, unroll.count = 5>>}
  return
}

// CHECK-LABEL: @gather
// CHECK: @llvm.masked.gather
// SCALAR-LABEL: @gather
// SCALAR-NOT: x float>
// SCALAR: ret void
func.func @gather(%table: memref<?xf32>, %at: memref<?xi32>, %out: memref<?xf32>, %n: index) {
  scf.forall (%i) in (%n) {
    %j = memref.load %at[%i] : memref<?xi32>
    %k = arith.index_cast %j : i32 to index
    %x = memref.load %table[%k] : memref<?xf32>
    %y = math.sqrt %x : f32
    memref.store %y, %out[%i] : memref<?xf32>
  }
  return
}
