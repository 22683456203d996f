//===- Process.c - Memory, threads and reports ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

// NOLINTBEGIN(readability-identifier-naming): the C library's names.
char *getenv(const char *);
long atol(const char *);
int dprintf(int, const char *, ...);
int fflush(void *);
int sched_yield(void);
long get_phys_pages(void);
int getpagesize(void);
_Noreturn void _Exit(int);
int pthread_key_create(unsigned *, void (*)(void *));
int pthread_key_delete(unsigned);
void *pthread_getspecific(unsigned);
int pthread_setspecific(unsigned, const void *);
// NOLINTEND(readability-identifier-naming)

/// All checked objects in a process share this. It has a key, because the JIT
/// cannot load thread-local variables.
__attribute__((weak)) struct {
  unsigned isLocked, hasKey, key;
  uint64_t bytes, maxBytes;
  void (*handler)(const char *);
} process;

static void lock(void) {
  while (__atomic_exchange_n(&process.isLocked, 1, __ATOMIC_ACQUIRE))
    sched_yield();
}

static void unlock(void) {
  __atomic_store_n(&process.isLocked, 0, __ATOMIC_RELEASE);
}

static Thread *findThread(void) {
  return __atomic_load_n(&process.hasKey, __ATOMIC_ACQUIRE)
             ? pthread_getspecific(process.key)
             : NULL;
}

//===----------------------------------------------------------------------===//
// Reports
//===----------------------------------------------------------------------===//

/// `handler` gets each report that would end the process. It may jump out.
__attribute__((weak)) void setHandler(void (*handler)(const char *)) {
  process.handler = handler;
}

/// Closes what this thread had open when something jumped out of it.
__attribute__((weak)) void reset(void) {
  Thread *thread = findThread();
  if (thread)
    leave(thread, 0);
}

static _Noreturn void fail(const char *message) {
  if (process.handler) {
    reset();
    process.handler(message);
    _Exit(1);
  }
  // Other threads that fail wait here for the end.
  lock();
  fflush(NULL);
  dprintf(2, "%s\n", message);
  _Exit(1);
}

NOINLINE void giveUp(const char *reason) {
  char message[256];
  snprintf(message, sizeof message, "error: the fact checker %s", reason);
  fail(message);
}

static const char *skipString(const char *text) {
  while (*text++) {
  }
  return text;
}

NOINLINE void report(Fact *fact, Site first, const char *firstNote, Site second,
                     const char *secondNote) {
  const char *setting = getenv("MD_CHECK_KEEP_GOING");
  bool goesOn = setting && *setting && *setting != '0';
  if (goesOn && __atomic_exchange_n(&fact->wasReported, true, __ATOMIC_RELAXED))
    return;
  const char *claim = skipString(fact->text);
  char message[8192];
  snprintf(message, sizeof message,
           "%s: false: %s\n%s%s%s%s%s%s%s%s%s: note: %s", fact->text, claim,
           first ? first : "", first ? ": note: " : "", first ? firstNote : "",
           first ? "\n" : "", second ? second : "", second ? ": note: " : "",
           second ? secondNote : "", second ? "\n" : "", fact->text,
           skipString(claim));
  if (!goesOn)
    fail(message);
  lock();
  fflush(NULL);
  dprintf(2, "%s\n", message);
  unlock();
}

INLINE bool wasReported(const Fact *fact) {
  return __atomic_load_n(&fact->wasReported, __ATOMIC_RELAXED);
}

static NOINLINE void reportValue(Fact *fact, uint64_t form, uint64_t bits,
                                 Site site) {
  char note[kNoteSize];
  union {
    uint64_t bits;
    double number;
  } value = {bits};
  if (form == kShowSigned)
    snprintf(note, sizeof note, "the value is %ld", (long)bits);
  else if (form == kShowDouble)
    snprintf(note, sizeof note, "the value is %.9g", value.number);
  else
    snprintf(note, sizeof note, "the address is 0x%lx", (unsigned long)bits);
  report(fact, form == kShowNothing ? NULL : site, note, NULL, NULL);
}

void require(uint64_t holds, Fact *fact, uint64_t form, uint64_t bits,
             Site site) {
  if (!holds && !wasReported(fact))
    reportValue(fact, form, bits, site);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// The kernel would rather kill the process than have `calloc` fail.
static uint64_t findMemoryLimit(void) {
  const char *setting = getenv("MD_CHECK_MAX_MIB");
  long mebibytes = setting ? atol(setting) : 0;
  return mebibytes > 0 && mebibytes < (long)1 << 40
             ? (uint64_t)mebibytes << 20
             : (uint64_t)get_phys_pages() / 4 * 3 * getpagesize();
}

NOINLINE void *allocate(uint64_t bytes) {
  uint64_t total = __atomic_add_fetch(&process.bytes, bytes, __ATOMIC_RELAXED);
  void *memory = total <= process.maxBytes ? calloc(bytes, 1) : NULL;
  if (memory)
    return memory;
  __atomic_sub_fetch(&process.bytes, bytes, __ATOMIC_RELAXED);
  char reason[kNoteSize];
  snprintf(reason, sizeof reason,
           "is out of memory, with %lu MiB in use; run a smaller input%s",
           (unsigned long)(total - bytes) >> 20,
           total > process.maxBytes ? ", or raise MD_CHECK_MAX_MIB" : "");
  giveUp(reason);
}

NOINLINE void deallocate(void *memory, uint64_t bytes) {
  __atomic_sub_fetch(&process.bytes, bytes, __ATOMIC_RELAXED);
  free(memory);
}

NOINLINE void *grow(void *array, uint64_t *capacity, uint64_t elementSize) {
  uint64_t count = *capacity ? 2 * *capacity : 8;
  void *larger = allocate(count * elementSize);
  if (array)
    __builtin_memcpy(larger, array, *capacity * elementSize);
  deallocate(array, *capacity * elementSize);
  *capacity = count;
  return larger;
}

//===----------------------------------------------------------------------===//
// Threads
//===----------------------------------------------------------------------===//

static void destroyThread(void *thread) {
  endThread(thread);
  deallocate(thread, sizeof(Thread));
}

static NOINLINE Thread *createThread(void) {
  lock();
  bool hasKey = process.hasKey;
  if (!hasKey) {
    process.maxBytes = findMemoryLimit();
    hasKey = pthread_key_create(&process.key, destroyThread) == 0;
    __atomic_store_n(&process.hasKey, hasKey, __ATOMIC_RELEASE);
  }
  unlock();
  if (!hasKey)
    giveUp("cannot get a key for its threads");
  Thread *thread = allocate(sizeof(Thread));
  startThread(thread);
  pthread_setspecific(process.key, thread);
  return thread;
}

Thread *getThread(void) {
  Thread *thread = findThread();
  return thread ? thread : createThread();
}

/// Runs when this code is unloaded, after which no thread may call
/// `destroyThread`. Checked code that runs later starts afresh.
void unload(void) {
  Thread *thread = findThread();
  lock();
  if (process.hasKey)
    pthread_key_delete(process.key);
  __atomic_store_n(&process.hasKey, 0, __ATOMIC_RELEASE);
  unlock();
  if (thread && !thread->numLoops && !thread->numHolds)
    destroyThread(thread);
}
