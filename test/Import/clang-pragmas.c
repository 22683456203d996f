// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.c.ll
// RUN: %{roundtrip} %t.c.ll
// RUN: FileCheck %s --check-prefix=DEBUG < %t.mlir
// RUN: clang -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.c.ll
// RUN: %{roundtrip} %t.c.ll
// RUN: FileCheck %s < %t.mlir

// DEBUG: #md.loop<end_loc = {{.*}} start_loc = {{.*}} vectorize.width = 4
// CHECK: #md.loop<
// CHECK-SAME: vectorize.followup_{{.*}}unroll.count = 3
// CHECK-SAME: vectorize.width = 4
void bump(int *p, int n) {
#pragma clang loop vectorize_width(4) unroll_count(3)
  for (int i = 0; i < n; i++)
    p[i] += 7;
}
