// REQUIRES: x86-target
// DEFINE: %{compile} = md-compile -mtriple=x86_64-linux-gnu -mcpu=haswell

// Explaining changes neither the object nor the IR.
// RUN: %{compile} -O3 %S/hints.mlir -o %t.plain.o
// RUN: %{compile} -O3 %S/hints.mlir --explain -o %t.o && cmp %t.o %t.plain.o
// RUN: %{compile} -O3 -g %S/hints.mlir -o %t.plain.o
// RUN: %{compile} -O3 -g %S/hints.mlir --explain -o %t.o && cmp %t.o %t.plain.o
// RUN: %{compile} -O3 %s --emit=llvm -o %t.plain.ll
// RUN: %{compile} -O3 %s --emit=llvm --explain -o %t.ll && diff %t.ll %t.plain.ll

// RUN: %{compile} %s --explain=json -o %t.o | %{python} -m json.tool | FileCheck %s --check-prefix=JSON
// RUN: %{compile} %s --explain=json --explain-output=%t.json --emit=asm | not grep verdict
// RUN: FileCheck %s --check-prefix=JSON --input-file=%t.json
// RUN: %{compile} %s -O0 --explain -o %t.o | FileCheck %s --check-prefix=O0
// RUN: rm %t.o && not %{compile} %s --md-strict -o %t.o 2>&1 | FileCheck %s --check-prefix=STRICT --implicit-check-not=error:
// RUN: not test -e %t.o

func.func private @external(index)

func.func @kernel(%n: index) {
  // JSON:      "version": 1,
  // JSON:      "line": [[@LINE+8]],
  // JSON-NEXT: "column": 3,
  // JSON-NEXT: "function": "kernel",
  // JSON-NEXT: "kind": "hint",
  // JSON-NEXT: "hint": "unroll.count = 2",
  // JSON-NEXT: "verdict": "applied",
  // JSON-NEXT: "detail": "unrolled with count 2 and a remainder loop"
  // O0: modes.mlir:[[@LINE+1]]:3: ignored: unroll.count = 2: not unrolled: -O0 transforms no loops
  affine.for %i = 0 to %n {
    func.call @external(%i) : (index) -> ()
  } {md.loop = #md.loop<unroll.count = 2>}
  // STRICT: modes.mlir:[[@LINE+1]]:3: error: ignored vectorize.enable: not vectorized: call instruction
  affine.for %i = 0 to %n {
    func.call @external(%i) : (index) -> () loc(unknown)
  } {md.loop = #md.loop<vectorize.enable>}
  return
}
