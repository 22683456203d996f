// Drives two-callers.mlir. With HINTS, also stands in for an allocator that
// takes them, and prints them.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void scratch(long n);
void table(long n);
void *archive(long bytes);
void discard(void *buffer);

void use(void) {}

void keep(void) {
#ifdef SLOW
  usleep(1100000);
#endif
}

#ifdef HINTS
void *newPlain(size_t size) __asm__("_Znwm");
void *newHinted(size_t size, unsigned char hint) __asm__("_Znwm12__hot_cold_t");
void deletePlain(void *buffer) __asm__("_ZdlPv");

void *newPlain(size_t size) {
  printf("%zu bytes, no hint\n", size);
  return malloc(size);
}

void *newHinted(size_t size, unsigned char hint) {
  printf("%zu bytes, %s\n", size, hint < 128 ? "cold" : "not cold");
  return malloc(size);
}

void deletePlain(void *buffer) { free(buffer); }
#endif

int main(void) {
  void *archived = archive(4096);
  for (int i = 0; i < 3; i++)
    scratch(10);
  table(1000);
  discard(archived);
  return 0;
}
