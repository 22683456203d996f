// A program with OpenMP's loops can be profiled, and its marks reach the object.
// REQUIRES: libomp, x86-target
// RUN: md-opt %s --convert-scf-to-openmp --md-strict -o %t.mlir
// RUN: md-compile %t.mlir --profile-generate -o %t.o
// RUN: clang %t.o -fopenmp -Wl,-rpath,%{llvm-lib} -fprofile-instr-generate -o %t.train
// RUN: env OMP_NUM_THREADS=1 LLVM_PROFILE_FILE=%t.profraw %t.train
// RUN: llvm-profdata merge %t.profraw -o %t.profdata
// RUN: md-opt %t.mlir --md-apply-profile=file=%t.profdata --mlir-print-local-scope | FileCheck %s
// RUN: md-compile %t.mlir --profile-use=%t.profdata -o %t.o
// RUN: md-marks %t.o | FileCheck %s --check-prefix=MARKS
// CHECK: } {md.prof = #md.prof<branch_weights = [10, 40]>}
// CHECK: } {md.loop = #md.loop<parallel = derived, unroll.disable>}
// MARKS: omp_par{{.*}}acme.store
memref.global @cells : memref<50xf32> = uninitialized
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %c50 = arith.constant 50 : index
  %x = arith.constant 1.0 : f32
  %a = memref.get_global @cells : memref<50xf32>
  scf.parallel (%i) = (%c0) to (%c50) step (%c1) {
    %early = arith.cmpi ult, %i, %c10 : index
    scf.if %early {
      memref.store %x, %a[%i] {md.mark = #md.mark<"acme.store">} : memref<50xf32>
    }
  } {md.loop = #md.loop<unroll.disable>}
  %zero = arith.constant 0 : i32
  return %zero : i32
}
