// Options that opt and llc act on in their own drivers.
// REQUIRES: x86-target
// DEFINE: %{compile} = md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell

// RUN: %{compile} -vector-library=LIBMVEC --emit=asm | FileCheck %s
// RUN: %{compile} --emit=asm | not grep _ZGV
// CHECK-LABEL: by_llvm:
// CHECK: _ZGVdN8v_expf
// CHECK-LABEL: by_md:
// CHECK: _ZGVdN8v_expf

// RUN: %{compile} -print-pipeline-passes -o /dev/null 2>&1 | FileCheck %s --check-prefix=PASSES
// PASSES: loop-vectorize

// RUN: md-compile -mtriple=x86_64-linux-gnu -mcpu=help 2>&1 | FileCheck %s --check-prefix=CPUS
// CPUS: haswell

// RUN: md-compile --help | FileCheck %s --check-prefix=HELP --implicit-check-not=x86-
// HELP: --mcpu
// HELP: --pipeline
// HELP: --vector-library

func.func @by_llvm(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.exp ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

func.func @by_md(%a: memref<64x64xf32>, %b: memref<64xf32>) {
  linalg.reduce ins(%a : memref<64x64xf32>) outs(%b : memref<64xf32>) dimensions = [1] {md.loop = #md.loop<dim.0 = <vectorize.width = 8>>}
    (%x: f32, %sum: f32) {
      %e = math.exp %x : f32
      %next = arith.addf %sum, %e : f32
      linalg.yield %next : f32
    }
  return
}
