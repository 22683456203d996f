// Lint with: -DK_rows
//
// Compile with -DK_<program>. Checks the result against C, prints the best CPU
// time of 7 calls in ns. argv[1] picks the input: 0 for training, 1 for
// measuring.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define M1 void *, void *, long, long, long
#define VIEW(p, n) p, p, 0, n, 1
static uint32_t seed;
static uint32_t next(void) {
  return (seed = seed * 1664525u + 1013904223u) >> 8;
}
static uint64_t expected;
#if defined K_interp
typedef uint64_t Fn(uint64_t);
Fn mix, bits;
uint64_t kernel(M1, M1, Fn *, Fn *);
enum {
  ADD = 1,
  SUB,
  MUL,
  XOR,
  AND,
  OR,
  SHR,
  LD,
  ST,
  IMM,
  JNZ,
  CALL,
  DIV,
  N = 20000
};
#define I(op, arg) (op | (arg) << 8)
// r0 = state, r1 = multiplier, r2 = 1, r3 = counter, r4 = sum, r5 = 63
static int32_t code[] = {
    I(LD, 0),  I(MUL, 1),  I(ADD, 2), I(CALL, 0), I(ST, 0),  I(SHR, 20),
    I(AND, 5), I(JNZ, 12), I(LD, 0),  I(CALL, 1), I(ADD, 4), I(ST, 4),
    I(LD, 3),  I(SUB, 2),  I(ST, 3),  I(JNZ, 0),  I(LD, 4),  0};
static uint64_t start;
static void setup(void) {
  uint64_t x = start = next();
  for (int i = 0; i < N; i++) {
    x = x * 6364136223846793005u + 1, x ^= x >> 29;
    if (!(x >> 20 & 63))
      expected += __builtin_popcountll(x);
  }
}
static uint64_t call(void) {
  uint64_t r[] = {start, 6364136223846793005u, 1, N, 0, 63};
  return kernel(VIEW(code, sizeof code / 4), VIEW(r, 6), mix, bits);
}
#elif defined K_varint
uint64_t kernel(M1);
static uint8_t bytes[1 << 21];
static long n;
static void setup(void) {
  for (int i = 0; i < 300000; i++) {
    uint32_t v = next() % 100 < 97 ? next() % 128 : next();
    expected += v > 100000 ? v % 100000 : v;
    for (; v > 127; v >>= 7)
      bytes[n++] = v | 128;
    bytes[n++] = v;
  }
}
static uint64_t call(void) { return kernel(VIEW(bytes, n)); }
#elif defined K_rows
void kernel(M1, long, long, M1, M1);
enum { R = 1024, C = 4, CALLS = 100 };
static uint32_t x[R * C], w[C], o[R];
static void setup(void) {
  for (int j = 0; j < C; j++)
    w[j] = next();
  for (int i = 0; i < R * C; i++)
    x[i] = next(), expected += x[i] * w[i % C] * (i / C + 1) * CALLS;
  expected = (uint32_t)expected;
}
static uint64_t call(void) {
  uint32_t sum = 0;
  for (int k = 0; k < CALLS; k++)
    kernel(x, x, 0, R, C, C, 1, VIEW(w, C), VIEW(o, R));
  for (int i = 0; i < R; i++)
    sum += o[i] * (i + 1), o[i] = 0;
  return sum;
}
#elif defined K_matmul
void kernel(M1, long, long, M1, long, long, M1, long, long);
#define MATRIX(p, n) p, p, 0, n, n, n, 1
enum { BATCH = 64, MOST = 8, CALLS = 10 };
static float a[BATCH][MOST * MOST], b[BATCH][MOST * MOST],
    c[BATCH][MOST * MOST];
static long sizes[BATCH];
// The elements are small integers, so the sums are exact.
static void setup(void) {
  for (int m = 0; m < BATCH; m++) {
    long n = sizes[m] = next() % 100 < 95 ? MOST : 1 + next() % MOST;
    for (int i = 0; i < n * n; i++)
      a[m][i] = (float)(next() % 16), b[m][i] = (float)(next() % 16);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
          expected += (uint64_t)(a[m][i * n + k] * b[m][k * n + j]) *
                      (i * n + j + 1) * CALLS;
  }
}
static uint64_t call(void) {
  uint64_t sum = 0;
  for (int k = 0; k < CALLS; k++)
    for (int m = 0; m < BATCH; m++)
      kernel(MATRIX(a[m], sizes[m]), MATRIX(b[m], sizes[m]),
             MATRIX(c[m], sizes[m]));
  for (int m = 0; m < BATCH; m++)
    for (int i = 0; i < MOST * MOST; i++)
      sum += (int64_t)c[m][i] * (i + 1), c[m][i] = 0;
  return sum;
}
#elif defined K_sparse
void kernel(M1, M1, M1, M1, M1);
enum { R = 2048, MOST = 9, CALLS = 50 };
static int64_t starts[R + 1], columns[R * MOST];
static uint64_t values[R * MOST], x[R], y[R];
static void setup(void) {
  for (int i = 0; i < R; i++)
    x[i] = next();
  for (int i = 0; i < R; i++) {
    starts[i + 1] = starts[i] + (next() % 100 < 90 ? 5 : next() % MOST);
    for (int64_t k = starts[i]; k < starts[i + 1]; k++) {
      columns[k] = next() % R, values[k] = next();
      expected += values[k] * x[columns[k]] * (i + 1);
    }
  }
}
static uint64_t call(void) {
  uint64_t sum = 0;
  for (int k = 0; k < CALLS; k++)
    kernel(VIEW(starts, R + 1), VIEW(columns, starts[R]),
           VIEW(values, starts[R]), VIEW(x, R), VIEW(y, R));
  for (int i = 0; i < R; i++)
    sum += y[i] * (i + 1), y[i] = 0;
  return sum;
}
#endif
int main(int argc, char **argv) {
  seed = 1 + (argc > 1 ? atoi(argv[1]) : 0);
  setup();
  double best = 1e18;
  for (int i = 0; i < 7; i++) {
    struct timespec a, b;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &a);
    uint64_t got = call();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &b);
    if (got != expected)
      return puts("WRONG RESULT"), 1;
    double ns = (b.tv_sec - a.tv_sec) * 1e9 + (b.tv_nsec - a.tv_nsec);
    if (ns < best)
      best = ns;
  }
  printf("%.0f\n", best);
}
