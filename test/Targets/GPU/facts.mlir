// The facts of arguments, from the host's function through outlining to the assembly.
// REQUIRES: nvptx-target, amdgpu-target
// RUN: md-opt %s --md-strict --gpu-kernel-outlining --mlir-print-local-scope -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: md-opt %t.mlir --md-strict --gpu-lower-to-nvvm-pipeline='cubin-format=isa cubin-chip=sm_80 cubin-features=+ptx78' \
// RUN:   | %{lines} | FileCheck %s --check-prefix=PTX
// RUN: md-compile %s --md-strict -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 --emit=asm -o %t.ptx
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_80 %t.ptx -o %t.cubin %}
// RUN: md-compile %s --md-strict -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a --emit=asm | FileCheck %s --check-prefix=AMD
// RUN: md-compile %s --pipeline=md-scrub -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 --emit=asm \
// RUN:   | FileCheck %s --check-prefix=BARE --implicit-check-not=.nc --implicit-check-not=.v2
// BARE: .entry pairs_kernel
!buffer = memref<?xf32>

// Two loads and two stores that overlap nothing and are aligned become one of each.
// CHECK: gpu.func @pairs_kernel
// CHECK-SAME: #md.fact<align = 16, noalias, readonly>
// CHECK-SAME: #md.fact<align = 16, noalias>
// PTX-LABEL: .entry pairs_kernel
// PTX: ld.global.nc.{{v2|b64}}
// PTX: st.global.{{v2|b64}}
// AMD-LABEL: pairs_kernel:
// AMD: global_load_dwordx2
// AMD: global_store_dwordx2
func.func @pairs(%a: !buffer {md.fact = #md.fact<noalias, readonly, align = 16>},
                 %b: !buffer {md.fact = #md.fact<noalias, align = 16>}, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %u, %v) in (%bx = %n, %by = %c1, %bz = %c1) {
    %one = arith.constant 1 : index
    %even = arith.addi %t, %t : index
    %odd = arith.addi %even, %one : index
    %first = memref.load %a[%even] : !buffer
    memref.store %first, %b[%even] : !buffer
    %second = memref.load %a[%odd] : !buffer
    memref.store %second, %b[%odd] : !buffer
    gpu.terminator
  }
  return
}

// Threads read each other's writes here, so only the buffer that nobody writes is noalias.
// CHECK: gpu.func @exchange_kernel
// CHECK-SAME: #md.fact<noalias, readonly>
// CHECK-NOT: noalias
// CHECK-SAME: #md.fact<range = [0, 31]>
func.func @exchange(%a: !buffer {md.fact = #md.fact<noalias, readonly>}, %b: !buffer {md.fact = #md.fact<noalias>},
                    %n: index {md.fact = #md.fact<range = [0, 31]>}) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %u, %v) in (%bx = %n, %by = %c1, %bz = %c1) {
    %mine = memref.load %a[%t] : !buffer
    memref.store %mine, %b[%t] : !buffer
    gpu.barrier
    %other = memref.load %b[%n] : !buffer
    gpu.barrier
    memref.store %other, %b[%t] : !buffer
    gpu.terminator
  }
  return
}

// A buffer and a view of it are two arguments of the kernel.
// CHECK: gpu.func @twice_kernel
// CHECK-NOT: noalias
func.func @twice(%a: !buffer {md.fact = #md.fact<noalias>}, %n: index) {
  %c1 = arith.constant 1 : index
  %view = memref.cast %a : !buffer to memref<64xf32>
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %u, %v) in (%bx = %n, %by = %c1, %bz = %c1) {
    %old = memref.load %a[%t] : !buffer
    %new = arith.addf %old, %old : f32
    memref.store %new, %view[%t] : memref<64xf32>
    gpu.terminator
  }
  return
}
