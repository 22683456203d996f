// Atomic counters lose nothing to threads.

// clang-format off
// RUN: echo 'func.func @pick(%%c: i1, %%a: i32, %%b: i32) -> i32 { %%r = arith.select %%c, %%a, %%b : i32 return %%r : i32 }' > %t.mlir
// RUN: md-compile --profile-generate=atomic --emit=llvm %t.mlir | FileCheck %s --check-prefix=LLVM
// RUN: md-compile --profile-generate=atomic %t.mlir -o %t.kernel.o
// RUN: clang -O1 -c %s -o %t.driver.o
// RUN: ld.lld -r %t.kernel.o %t.driver.o -o %t.o && %{train}
// RUN: %{apply} %t.mlir | FileCheck %s
// clang-format on

// LLVM-COUNT-2: atomicrmw add {{.*}} monotonic
// CHECK: entry_count = 4000000>
// CHECK: branch_weights = [1000000, 3000000]>

#include <pthread.h>
#include <stdbool.h>

int pick(bool first, int a, int b);

static void *work(void *unused) {
  for (int i = 0; i < 1000000; i++)
    pick(i % 4 == 0, 1, 2);
  return unused;
}

int main(void) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  return 0;
}
