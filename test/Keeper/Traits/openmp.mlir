// RUN: md-opt %s --md-strict --mlir-print-local-scope --convert-openmp-to-llvm | FileCheck %s

// Only the load in the parallel region has the range, before and after.
// CHECK: llvm.func @f
// CHECK: llvm.load %{{[0-9]+}} : !llvm.ptr
// CHECK: omp.parallel
// CHECK: llvm.load {{.*}}range = #md.node<0 : i32, 2 : i32>
func.func private @use(i32)
func.func @f(%any: memref<i32>, %flag: memref<i32>) -> i32 {
  %x = memref.load %any[] : memref<i32>
  omp.parallel {
    %y = memref.load %flag[] {md.attach = #md.attach<"range" = #md.node<0, 2>>} : memref<i32>
    func.call @use(%y) : (i32) -> ()
    omp.terminator
  }
  return %x : i32
}
