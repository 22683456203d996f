// A hot sum in memory moves to a register, but only where that is safe.

// clang-format off
// RUN: sed -n 's|^// MLIR: ||p' %s > %t.mlir
// RUN: md-compile --profile-generate %t.mlir -o %t.kernel.o
// RUN: clang -O1 -c %s -o %t.driver.o
// RUN: ld.lld -r %t.kernel.o %t.driver.o -o %t.o && %{train}
// RUN: md-compile -O3 --profile-use=%t.profdata %t.mlir --emit=llvm | FileCheck %s
// RUN: md-compile -O3 --profile-use=%t.profdata %t.mlir -o %t.o
// RUN: clang %t.o %t.driver.o -o %t.fast && %t.fast

// CHECK: call i32 @llvm.vector.reduce.add.v8i32
// CHECK: !"llvm.loop.align", i32 64

// MLIR: func.func @rows(%x: memref<?x8xi32>, %w: memref<8xi32>, %y: memref<?xi32>, %n: index) {
// MLIR:   affine.for %i = 0 to %n {
// MLIR:     affine.for %j = 0 to 8 {
// MLIR:       %a = affine.load %x[%i, %j] : memref<?x8xi32>
// MLIR:       %b = affine.load %w[%j] : memref<8xi32>
// MLIR:       %old = affine.load %y[%i] : memref<?xi32>
// MLIR:       %product = arith.muli %a, %b : i32
// MLIR:       %new = arith.addi %old, %product : i32
// MLIR:       affine.store %new, %y[%i] : memref<?xi32>
// MLIR:     }
// MLIR:   }
// MLIR:   return
// MLIR: }
// clang-format on

#include <string.h>

#define VECTOR unsigned *, unsigned *, long, long, long
void rows(VECTOR, long, long, VECTOR, VECTOR, long);

enum { Rows = 100, Weights = 1000, Size = 1200 };
static unsigned got[Size], expected[Size];

int main(void) {
  // The output starts at every place: in the matrix, on the weights, and apart.
  for (int start = 0; start + Rows <= Size; start++) {
    for (unsigned i = 0; i < Size; i++)
      got[i] = expected[i] = i * 2654435761U;
    for (int i = 0; i < Rows; i++)
      for (int j = 0; j < 8; j++)
        expected[start + i] += expected[i * 8 + j] * expected[Weights + j];
    unsigned *w = got + Weights, *y = got + start;
    rows(got, got, 0, Rows, 8, 8, 1, w, w, 0, 8, 1, y, y, 0, Rows, 1, Rows);
    if (memcmp(got, expected, sizeof got) != 0)
      return 1;
  }
  return 0;
}
