// What vector.print calls, and an allocator that notices misuse.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void printF32(float x) { printf("%g", x); }
void printF64(double x) { printf("%g", x); }
void printI64(int64_t x) { printf("%" PRId64, x); }
void printU64(uint64_t x) { printf("%" PRIu64, x); }
void printOpen(void) { printf("( "); }
void printClose(void) { printf(" )"); }
void printComma(void) { printf(", "); }
void printNewline(void) { printf("\n"); }
void ignore(int64_t rank, void *descriptor) {}

enum { kMaxLive = 256, kGarbage = 0x5A };
static struct {
  void *start;
  size_t size;
} live[kMaxLive];

// NOLINTBEGIN(readability-identifier-naming): the linker chooses these names.
void *__real_malloc(size_t size);

static void fail(const char *why) {
  fprintf(stderr, "%s\n", why);
  _Exit(1);
}

static int find(void *start) {
  for (int i = 0; i < kMaxLive; ++i)
    if (live[i].start == start)
      return i;
  fail(start ? "freed what is not allocated" : "too many allocations");
  return 0;
}

void *__wrap_malloc(size_t size) {
  int i = find(NULL);
  live[i].size = size;
  return live[i].start = memset(__real_malloc(size + 1), kGarbage, size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return memset(__wrap_malloc(count * size), 0, count * size);
}

// Memory is never used again, so that a late read finds garbage.
void __wrap_free(void *start) {
  int i = find(start);
  memset(start, kGarbage, live[i].size);
  live[i].start = NULL;
}
// NOLINTEND(readability-identifier-naming)

__attribute__((destructor)) static void checkLeaks(void) {
  fflush(stdout);
  for (int i = 0; i < kMaxLive; ++i)
    if (live[i].start)
      fail("leaked an allocation");
}
