// md-compile on modules of kernels.
// REQUIRES: nvptx-target, amdgpu-target, x86-target
// RUN: split-file %s %t

// A file of kernels with one target needs no option. Its modules become one.
// RUN: md-compile %t/kernels.mlir --md-strict --emit=asm -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_86 %t.ptx -o %t.cubin %}
// CHECK: .target sm_86
// CHECK: .entry step(
// CHECK: bar.sync
// CHECK: atom.{{.*}}global.cas
// CHECK: .entry second_step(
// RUN: md-compile %t/kernels.mlir -O0 --emit=llvm | FileCheck %s --check-prefix=IR
// IR: !acme.unit = !{
// IR: "llvm.loop.parallel_accesses"

// RUN: md-compile %t/kernels.mlir --md-strict -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 --emit=asm | FileCheck %s --check-prefix=AMD
// AMD: step:
// AMD: second_step:

// RUN: not md-compile %t/kernels.mlir 2>&1 | FileCheck %s --check-prefix=OBJECT
// OBJECT: error: LLVM writes no object for NVPTX

// A CPU's object does not lack them in silence.
// RUN: md-compile %t/kernels.mlir -mtriple=x86_64-linux-gnu -o %t.o 2>&1 | FileCheck %s --check-prefix=HOST
// HOST: warning: the kernels of @first are left out for 'x86_64-unknown-linux-gnu'
// RUN: not md-compile %t/launch.mlir -mtriple=x86_64-linux-gnu -o %t.o 2>&1 | FileCheck %s --check-prefix=LAUNCH
// LAUNCH: launch.mlir:3:3: error: cannot lower 'gpu.launch': compile its kernel alone

// Math comes from the vendor's library, and PTX has no section for marks.
// RUN: md-compile %t/launch.mlir -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a --emit=asm -o %t.s 2>&1 | FileCheck %s --check-prefix=MATH
// MATH: warning: '__ocml_tanh_f32' is left for the linker
// RUN: mkdir -p %t/cuda/nvvm/libdevice && llvm-as %t/libdevice.ll -o %t/cuda/nvvm/libdevice/libdevice.10.bc
// RUN: env CUDA_ROOT=%t/cuda md-compile %t/launch.mlir -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 --emit=asm -o %t.ptx 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MARKS
// RUN: FileCheck %s --check-prefix=LINKED --implicit-check-not=__nv_ --implicit-check-not=.b8 < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_80 %t.ptx -o %t.cubin %}
// MARKS: warning: {{.*}}only ELF, Mach-O and COFF objects list them
// LINKED: sqrt.rn.f32

//--- kernels.mlir
!global = memref<?xf32, #gpu.address_space<global>>
!shared = memref<32xf32, #gpu.address_space<workgroup>>
gpu.module @first [#nvvm.target<chip = "sm_86", features = "+ptx78">] attributes {md.attach = #md.attach<"acme.unit" = #md.node<1>>} {
  gpu.func @step(%a: !global, %n: index) workgroup(%tile: !shared) kernel {
    %t = gpu.thread_id x
    %x = memref.load %a[%t] : !global
    memref.store %x, %tile[%t] : !shared
    gpu.barrier
    %y = memref.load %tile[%n] : !shared
    %old = memref.atomic_rmw mulf %y, %a[%n] : (f32, !global) -> f32
    gpu.return
  }
}
gpu.module @second [#nvvm.target<chip = "sm_86", features = "+ptx78">] {
  gpu.func @step(%a: memref<?xf32>, %b: memref<?xf32>) kernel {
    linalg.add ins(%a, %a : memref<?xf32>, memref<?xf32>) outs(%b : memref<?xf32>)
    gpu.return
  }
}

//--- launch.mlir
func.func @f(%a: memref<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%i, %j, %k) in (%bx = %c1, %by = %c1, %bz = %c1) {
    %v = memref.load %a[%x] : memref<?xf32>
    %w = math.tanh %v : f32
    memref.store %w, %a[%x] {md.mark = #md.mark<"acme.result">} : memref<?xf32>
    gpu.terminator
  }
  return
}

//--- libdevice.ll
define float @__nv_tanhf(float %x) {
  %y = call float @llvm.sqrt.f32(float %x)
  ret float %y
}
