// Stock mlir-opt with the plugin gives what md-opt gives.

// DEFINE: %{opt} = %{outside} mlir-opt --load-dialect-plugin=%{lib}/MDPlugin.so \
// DEFINE:   --load-pass-plugin=%{lib}/MDPlugin.so %s

// RUN: %{opt} > %t.plugin
// RUN: md-opt %s | diff - %t.plugin

// RUN: %{opt} --pass-pipeline='builtin.module(md-lower-to-llvm)' > %t.plugin
// RUN: md-opt %s --md-lower-to-llvm | diff - %t.plugin
// RUN: md-translate --mlir-to-llvmir %t.plugin | FileCheck %s --check-prefix=LLVM

// RUN: %{opt} --pass-pipeline='builtin.module(md-keep{audit pipeline={canonicalize,func.func(convert-scf-to-cf)}})' \
// RUN:   > %t.plugin 2> %t.plugin-audit
// RUN: md-opt %s --md-audit --pass-pipeline='builtin.module(canonicalize,func.func(convert-scf-to-cf))' \
// RUN:   2> %t.audit | diff - %t.plugin
// RUN: diff %t.audit %t.plugin-audit
// RUN: FileCheck %s --check-prefix=KEPT < %t.plugin
// RUN: FileCheck %s --check-prefix=AUDIT < %t.plugin-audit

// The dialect plugin alone brings the passes too.
// RUN: %{outside} mlir-opt --load-dialect-plugin=%{lib}/MDPlugin.so %s \
// RUN:   --pass-pipeline='builtin.module(md-scrub)' | FileCheck %s --check-prefix=SCRUBBED

// RUN: not %{opt} --pass-pipeline='builtin.module(md-keep{pipeline=no-such-pass})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN

// LLVM-DAG: !{!"llvm.loop.unroll.count", i32 4}
// LLVM-DAG: !{!"branch_weights", i32 99, i32 1}

// Canonicalization swaps the arms, and the keeper the weights.
// KEPT-DAG: #md.prof<branch_weights = [99, 1]>
// KEPT-DAG: #md.loop<unroll.count = 4>
// AUDIT: remark: moved md.loop unroll.count = 4 in 'convert-scf-to-cf'

// SCRUBBED-NOT: #md
// SCRUBBED: scf.for
// SCRUBBED-NOT: #md

// UNKNOWN: 'no-such-pass' does not refer to a registered pass

func.func private @rare()
func.func private @common()

func.func @f(%n: index, %flags: memref<?xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  scf.for %i = %c0 to %n step %c1 {
    %flag = memref.load %flags[%i] : memref<?xi1>
    %not = arith.xori %flag, %true : i1
    scf.if %not {
      func.call @rare() : () -> ()
    } else {
      func.call @common() : () -> ()
    } {md.prof = #md.prof<branch_weights = [1, 99]>}
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
