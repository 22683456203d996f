// Checks every build of one kernel against a C reference (bit-exact), then
// times them interleaved. Compile with -DK_<kernel>. Usage: driver <size>
// <param> <rounds>. Prints "<variant> <median ns> <median ratio> <q1> <q3>".
// Lint with: -DK_saxpy
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  void *base, *data;
  int64_t offset, size, stride;
} Memref1;
typedef struct {
  void *base, *data;
  int64_t offset, size[2], stride[2];
} Memref2;

enum { BUFFERS = 21, MAX_ROUNDS = 201 };
static int64_t n, param, pitch;
static float *arena, *f[BUFFERS];
static int32_t *perm;
static Memref1 v[BUFFERS], permView;
static Memref2 m[BUFFERS];

#define EACH for (int64_t i = 0; i < n; i++)
#if defined K_saxpy
#define PARAMS float, void *, void *
#define ARGS 0.5f, v, v + 1
static void reference(void) { EACH f[1][i] = 0.5f * f[0][i] + f[1][i]; }
#elif defined K_gather
#define PARAMS void *, void *, void *, void *
#define ARGS v, &permView, v + 1, v + 2
static void reference(void) { EACH f[2][i] = f[0][perm[i]] * f[1][i]; }
#elif defined K_gather_lj
#define PARAMS void *, void *, void *
#define ARGS v, &permView, v + 1
static void reference(void) {
  EACH {
    float d = f[0][i] - f[0][perm[i]], r2 = d * d + 1, inv = 1 / r2,
          i6 = inv * inv * inv;
    f[1][i] = (i6 * i6 - i6) / sqrtf(r2);
  }
}
#elif defined K_scatter
#define PARAMS void *, void *, void *
#define ARGS &permView, v, v + 1
static void reference(void) { EACH f[1][perm[i]] = f[0][i]; }
#elif defined K_scatter_adagrad
#define PARAMS void *, void *, void *, void *
#define ARGS &permView, v, v + 1, v + 2
static void reference(void) {
  EACH {
    f[1][perm[i]] += f[0][i] * f[0][i];
    f[2][perm[i]] -= f[0][i] / sqrtf(f[1][perm[i]]);
  }
}
#elif defined K_many_6x4 || defined K_many_12x9
#define P10                                                                    \
  void *, void *, void *, void *, void *, void *, void *, void *, void *, void *
#define A10(p) p, p + 1, p + 2, p + 3, p + 4, p + 5, p + 6, p + 7, p + 8, p + 9
#ifdef K_many_6x4
enum { IN = 6, OUT = 4 };
#define PARAMS P10
#define ARGS A10(v)
#else
enum { IN = 12, OUT = 9 };
#define PARAMS P10, P10, void *
#define ARGS A10(v), A10(v + 10), v + 20
#endif
static void reference(void) {
  for (int k = 0; k < OUT; k++)
    EACH f[IN + k][i] =
        f[k % IN][i] * f[(k + 1) % IN][i] + f[(k + IN / 2) % IN][i];
}
#elif defined K_stencil // param = columns
#define PARAMS void *, void *
#define ARGS m, m + 1
static void reference(void) {
  for (int64_t r = 1; r < n / param - 1; r++)
    for (int64_t i = r * param + 1; i < (r + 1) * param - 1; i++)
      f[1][i] = (f[0][i] + f[0][i - param] + f[0][i + param] + f[0][i - 1] +
                 f[0][i + 1]) *
                0.2f;
}
#elif defined K_bias_rows // param = columns
#define PARAMS void *, void *, void *, void *
#define ARGS m, v + 1, v + 2, m + 3
#define SETUP v[1].size = v[2].size = param
static void reference(void) {
  EACH f[3][i] = f[0][i] * f[1][i % param] + f[2][i % param];
}
#elif defined K_strided // param = stride
#define PARAMS void *, void *
#define ARGS v, v + 1
#define SETUP                                                                  \
  v[0].size = v[1].size = n / param, v[0].stride = v[1].stride = param
static void reference(void) {
  for (int64_t i = 0; i < n / param * param; i += param)
    f[1][i] = f[0][i] / sqrtf(f[0][i] * f[0][i] + 1);
}
#elif defined K_inplace // param = columns
#define PARAMS void *, void *, void *
#define ARGS m, m + 1, m
// y is tiny, so repeated calls neither overflow nor go denormal.
#define REFILL EACH f[1][i] *= 1e-6f
static void reference(void) { EACH f[0][i] = f[0][i] * f[1][i] + f[0][i]; }
#else
#error "define K_<kernel>"
#endif

// "again" is a second copy of the stock object: its ratio is the noise floor.
#ifndef VARIANTS
#define VARIANTS(X) X(stock) X(again) X(patched) X(distinct) X(noalias) X(md)
#endif
#define DEFINE(x)                                                              \
  void _mlir_ciface_##x(PARAMS);                                               \
  static void run_##x(void) { _mlir_ciface_##x(ARGS); }
VARIANTS(DEFINE)
#define ENTRY(x) {#x, run_##x},
static const struct {
  const char *name;
  void (*run)(void);
} variants[] = {VARIANTS(ENTRY)};
enum { COUNT = sizeof variants / sizeof *variants };

static uint32_t seed;
static uint32_t next(void) {
  return (seed = seed * 1664525u + 1013904223u) >> 8;
}
static void fill(void) {
  seed = 1;
  for (int64_t i = 0; i < pitch * BUFFERS; i++)
    arena[i] = 0.5f + next() / 16777216.0f;
#ifdef REFILL
  REFILL;
#endif
}
static double cpuTime(void (*run)(void), long calls) {
  struct timespec a, b;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &a);
  for (long i = 0; i < calls; i++)
    run();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &b);
  return ((b.tv_sec - a.tv_sec) * 1e9 + (b.tv_nsec - a.tv_nsec)) / calls;
}
static int ascending(const void *a, const void *b) {
  return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

int main(int argc, char **argv) {
  int rounds = argc == 4 ? atoi(argv[3]) : 0;
  if (rounds < 1 || rounds > MAX_ROUNDS || (n = atol(argv[1])) < 1 ||
      (param = atol(argv[2])) < 1 || n % param)
    return fprintf(stderr,
                   "usage: %s <size> <param dividing size> <rounds <= %d>\n",
                   argv[0], MAX_ROUNDS),
           2;
  pitch =
      (n + 1023) / 1024 * 1024 + 48; // stagger the buffers across cache sets
  size_t bytes = pitch * BUFFERS * sizeof(float);
  arena = aligned_alloc(64, bytes);
  perm = malloc(n * sizeof *perm);
  EACH perm[i] = i;
  EACH {
    int64_t j = next() % (i + 1);
    int32_t t = perm[i];
    perm[i] = perm[j], perm[j] = t;
  }
  permView = (Memref1){perm, perm, 0, n, 1};
  for (int b = 0; b < BUFFERS; b++) {
    f[b] = arena + b * pitch;
    v[b] = (Memref1){f[b], f[b], 0, n, 1};
    m[b] = (Memref2){f[b], f[b], 0, {n / param, param}, {param, 1}};
  }
#ifdef SETUP
  SETUP;
#endif
  fill(), reference();
  void *expected = memcpy(malloc(bytes), arena, bytes);
  for (int k = 0; k < COUNT; k++) {
    fill(), variants[k].run();
    if (memcmp(expected, arena, bytes))
      return fprintf(stderr, "WRONG RESULT: %s\n", variants[k].name), 1;
  }
  long calls = 1 + 1e6 / cpuTime(variants[0].run, 3); // about 1 ms per sample
  static double ns[COUNT][MAX_ROUNDS], ratio[COUNT][MAX_ROUNDS];
  for (int r = 0; r < rounds; r++) {
    for (int j = 0; j < COUNT; j++) {
      int k = (j + r) % COUNT;
      ns[k][r] = cpuTime(variants[k].run, calls);
    }
    for (int k = 0; k < COUNT; k++)
      ratio[k][r] = ns[0][r] / ns[k][r];
  }
  for (int k = 0; k < COUNT; k++) {
    qsort(ns[k], rounds, sizeof(double), ascending),
        qsort(ratio[k], rounds, sizeof(double), ascending);
    printf("%s %.0f %.2f %.2f %.2f\n", variants[k].name, ns[k][rounds / 2],
           ratio[k][rounds / 2], ratio[k][rounds / 4],
           ratio[k][3 * rounds / 4]);
  }
}
