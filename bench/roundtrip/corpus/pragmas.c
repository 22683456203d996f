// Lint with: -fopenmp -fopenmp-version=51 -std=c23
//
/* Loop pragmas and the builtins and attributes that clang lowers to metadata.
 */
#define LOOP(name, pragma)                                                     \
  void name(float *a, const float *b, int n) {                                 \
    _Pragma(pragma) for (int i = 0; i < n; ++i) a[i] += 2 * b[i];              \
  }

LOOP(vectorize, "clang loop vectorize(enable)")
LOOP(no_vectorize, "clang loop vectorize(disable)")
LOOP(width, "clang loop vectorize_width(8) interleave_count(2)")
LOOP(scalable, "clang loop vectorize_width(4, scalable)")
LOOP(predicate, "clang loop vectorize_predicate(enable)")
LOOP(assume_safety, "clang loop vectorize(assume_safety)")
LOOP(no_interleave, "clang loop interleave(disable)")
LOOP(unroll, "unroll")
LOOP(unroll_count, "unroll 4")
LOOP(unroll_full, "clang loop unroll(full)")
LOOP(no_unroll, "nounroll")
LOOP(distribute, "clang loop distribute(enable)")
LOOP(no_pipeline, "clang loop pipeline(disable)")
LOOP(pipeline, "clang loop pipeline_initiation_interval(10)")
LOOP(vectorize_then_unroll, "clang loop vectorize(enable) unroll_count(2)")
LOOP(three_stages,
     "clang loop distribute(enable) vectorize_width(4) unroll_count(3)")
LOOP(simd, "omp simd")
LOOP(simd_length, "omp simd simdlen(8)")
LOOP(simd_safelen, "omp simd safelen(4)")
LOOP(simd_nontemporal, "omp simd nontemporal(a) aligned(b : 32)")
LOOP(parallel_simd, "omp parallel for simd")
LOOP(dynamic_schedule, "omp parallel for schedule(dynamic) order(concurrent)")
LOOP(omp_unroll, "omp unroll partial(4)")

void alignedLoop(int *a, int n) {
  [[clang::code_align(64)]] for (int i = 0; i < n; ++i)
    a[i] *= i;
}

void jam(float (*restrict a)[64], float (*restrict b)[64], int n) {
#pragma unroll_and_jam(4)
  for (int i = 0; i < n; ++i)
#pragma unroll 2
    for (int j = 0; j < 64; ++j)
      a[i][j] += b[j][i];
}

void nestedParallel(float **a, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; ++i)
#pragma clang loop vectorize(assume_safety)
    for (int j = 0; j < n; ++j)
      a[i][j] *= 3;
}

double collapse(const double *a, int n) {
  double sum = 0;
#pragma omp simd collapse(2) reduction(+ : sum)
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      sum += a[i * n + j];
  return sum;
}

int twoLatches(const int *p) {
  int sum = 0;
#pragma unroll 2
  while (*p) {
    if (*p++ < 0)
      continue;
    sum += *p;
  }
  return sum;
}

static inline void axpy(float *restrict y, const float *restrict x, int n) {
  for (int i = 0; i < n; ++i)
    y[i] += x[i];
}
void scopes(float *a, float *b, float *c, int n) {
  axpy(a, b, n);
  axpy(b, c, n);
}

void sink(int);
[[gnu::error("must be optimized away")]] void forbidden(void);
[[gnu::callback(1, 2)]] void spawn(void (*)(void *), void *);
struct Mixed {
  int i;
  float f;
  char tag[3];
  _Bool set;
};

int hints(int x, int y, struct Mixed *to, const struct Mixed *from) {
  if (__builtin_expect(x < 0, 0))
    sink(0);
  if (__builtin_expect_with_probability(y > 9, 1, 0.8))
    sink(1);
  if (__builtin_unpredictable(x > y))
    sink(2);
  switch (__builtin_expect(x, 5)) {
  case 1:
    sink(3);
    break;
  case 5:
    sink(4);
    break;
  }
  switch (__builtin_unpredictable(y)) {
  case 2:
    sink(5);
    break;
  case 7:
    sink(6);
    break;
  }
  if (sizeof x == 3)
    forbidden();
  *to = *from;
  __builtin_nontemporal_store(x, &to->i);
  __asm__ volatile("" : "+r"(y));
  return __builtin_unpredictable(from->set) ? x : y;
}

void callback(void (*run)(void *), void *data) { spawn(run, data); }

int threaded(const unsigned char *code) {
  static const void *const handlers[] = {&&add, &&halt};
  int acc = 0;
add:
  ++acc;
  goto *handlers[*code++ & 1];
halt:
  return acc;
}

float atomicAdd(_Atomic float *p, float x) {
  [[clang::atomic(no_remote_memory, ignore_denormal_mode)]] {
    return __c11_atomic_fetch_add(p, x, __ATOMIC_RELAXED);
  }
}
