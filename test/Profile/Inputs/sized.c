// Checks sized.mlir against C: without arguments on one size, and with any on
// many others, padded rows included.
#include <stdio.h>
#include <stdlib.h>

#define VECTOR int *, int *, long, long, long
#define MATRIX VECTOR, long, long
void rows(MATRIX, VECTOR, VECTOR);
int total(MATRIX);
int segments(VECTOR, VECTOR, int);

static int x[4096], w[16], starts[256];

static void check(int height, int width, int stride) {
  int y[256] = {0}, sum = 0, flat = 0, wrong = 0;
  rows(x, x, 0, height, width, stride, 1, w, w, 0, width, 1, y, y, 0, height,
       1);
  for (int i = 0; i < height; i++) {
    int dot = 0;
    for (int j = 0; j < width; j++) {
      dot += x[i * stride + j] * w[j];
      sum += x[i * stride + j];
    }
    wrong |= y[i] != dot;
    starts[i + 1] = starts[i] + (i % 10 == 9 ? 1 : width);
  }
  for (int j = 0; j < starts[height]; j++)
    flat += x[j];
  wrong |= y[height] != 0;
  wrong |= total(x, x, 0, height, width, stride, 1) != sum;
  wrong |=
      segments(x, x, 0, 4096, 1, starts, starts, 0, 256, 1, height) != flat;
  if (wrong) {
    printf("wrong for %d by %d, stride %d\n", height, width, stride);
    exit(1);
  }
}

int main(int argc, char **argv) {
  for (int i = 0; i < 4096; i++)
    w[i % 16] = x[i] = i * 37 % 101;
  for (int i = 0; i < 10; i++)
    check(100, 4, 4);
  if (argc == 1)
    return 0;
  for (int height = 0; height < 210; height += height < 9 ? 1 : 13)
    for (int width = 0; width < 10; width++)
      for (int padding = 0; padding < 3; padding++)
        check(height, width, width + padding);
  return 0;
}
