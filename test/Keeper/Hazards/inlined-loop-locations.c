// The module exports after --inline, as with stock MLIR, whose inliner moves
// a loop's start and end locations into the caller.
// RUN: clang -g -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | md-translate --import-llvm --mlir-print-debuginfo \
// RUN:   | md-opt --inline --mlir-print-debuginfo \
// RUN:   | md-translate --mlir-to-llvmir | opt -passes=verify -S 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=invalid
// CHECK: define {{.*}}@outer({{.*}}!dbg
// CHECK: !llvm.loop
static void clear(int *p, int n) {
  for (int i = 0; i < n; i++)
    p[i] = 0;
}
void outer(int *p, int n) { clear(p, n); }
