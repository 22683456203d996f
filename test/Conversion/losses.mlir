// RUN: md-opt %s --md-lower-to-llvm --verify-diagnostics
// RUN: rm -f %t && not md-opt %s --md-lower-to-llvm --md-strict -o %t 2>&1 | FileCheck %s
// RUN: not ls %t
// RUN: echo earlier > %t && not md-opt %s --md-lower-to-llvm --md-strict -o %t && grep earlier %t

func.func @no_instruction(%m: memref<?xf32>) -> memref<?xf32> {
  // CHECK: losses.mlir:[[@LINE+2]]:8: error: dropped md.mark "acme.x" = 1
  // expected-warning @+1 {{dropped md.mark "acme.x" = 1 in 'expand-strided-metadata': no op is left of 'memref.cast'}}
  %r = memref.cast %m {md.mark = #md.mark<"acme.x" = 1>} : memref<?xf32> to memref<?xf32>
  // expected-warning @+1 {{this branch is no back edge, so LLVM will ignore its md.loop}}
  cf.br ^exit {md.loop = #md.loop<unroll.count = 2>}
^exit:
  return %r : memref<?xf32>
}
