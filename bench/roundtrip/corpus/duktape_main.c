// Lint with: -isystem/usr/share/duktape
//
/* Duktape plus a driver that evaluates one JavaScript file, as one module.
   Duktape seeds its sort pivots from the clock and its string hash from the
   address of its first allocation. Both are pinned so that profiles repeat. */
#define DUK_COMPILING_DUKTAPE
#include <duktape.h>

static double next_random(void) {
  static unsigned state = 1;
  return (state = state * 1664525u + 1013904223u) / 4294967296.0;
}
#define DUK_USE_GET_RANDOM_DOUBLE(udata) next_random()
#include <duktape.c>

static _Alignas(16) char firstBlock[sizeof(duk_heap)];

static void *allocate(void *udata, duk_size_t size) {
  static int calls;
  return calls++ == 0 && size <= sizeof firstBlock ? firstBlock : malloc(size);
}
static void *resize(void *udata, void *block, duk_size_t size) {
  return realloc(block, size);
}
static void release(void *udata, void *block) {
  if (block != firstBlock)
    free(block);
}

static duk_ret_t print(duk_context *ctx) {
  puts(duk_safe_to_string(ctx, 0));
  return 0;
}

int main(int argc, char **argv) {
  static char source[1 << 16];
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fputs("usage: duktape SCRIPT.js [ROUNDS]\n", stderr);
    return 2;
  }
  size_t size = fread(source, 1, sizeof source, file);
  fclose(file);

  duk_context *ctx = duk_create_heap(allocate, resize, release, NULL, NULL);
  duk_push_c_function(ctx, print, 1);
  duk_put_global_string(ctx, "print");
  duk_push_int(ctx, argc > 2 ? atoi(argv[2]) : 1);
  duk_put_global_string(ctx, "rounds");
  int failed = duk_peval_lstring(ctx, source, size) != 0;
  if (failed)
    fprintf(stderr, "%s\n", duk_safe_to_string(ctx, -1));
  duk_destroy_heap(ctx);
  return failed;
}
