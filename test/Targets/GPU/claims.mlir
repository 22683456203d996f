// A claim gets its access groups, though upstream's pipeline has no --convert-md-to-llvm.
// REQUIRES: nvptx-target
// RUN: md-opt %s --md-audit --md-strict --gpu-lower-to-nvvm-pipeline='cubin-format=isa cubin-chip=sm_80 cubin-features=+ptx78' \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=erased
// CHECK: consumed md.loop parallel in 'convert-md-to-llvm': it is now an access group
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @fill(%a: memref<?xf32>, %x: f32, %n: index) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %i = %c0 to %n step %c1 {
        memref.store %x, %a[%i] : memref<?xf32>
      } {md.loop = #md.loop<parallel>}
      gpu.return
    }
  }
}
