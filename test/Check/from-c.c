// No alarm where a restrict pointer goes through variadic arguments, or its
// function is left by a jump. REQUIRES: clangxx RUN: clang -O1 -S -emit-llvm %s
// -o - | md-translate --import-llvm -o %t.mlir RUN: md-compile --check-facts
// %t.mlir -o %t.o 2>/dev/null && cc %t.o -o %t && %t RUN: not %t lie 2>&1 |
// FileCheck %s CHECK: false: noalias: {{.*}} argument 0 of @release

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#define NOINLINE __attribute__((noinline))

static jmp_buf back;
volatile float cell;

NOINLINE void set(int count, ...) {
  va_list list;
  va_start(list, count);
  *va_arg(list, volatile float *) = 2;
  va_end(list);
}

NOINLINE void pass(volatile float *restrict p) {
  *p = 1;
  set(1, p);
}

NOINLINE void jump(volatile float *restrict p) {
  *p = 1;
  longjmp(back, 1);
}

// To free memory is to write it.
NOINLINE void release(const float *restrict p, float *other) {
  cell = *p;
  free(other);
}

int main(int argc, char **argv) {
  pass(&cell);
  if (!setjmp(back))
    jump(&cell);
  cell = 5;
  float *a = calloc(1, sizeof *a), *b = calloc(1, sizeof *b);
  release(a, argc > 1 ? a : b);
  free(argc > 1 ? b : a);
  return 0;
}
