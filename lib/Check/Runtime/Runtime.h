//===- Runtime.h - The state of a checked thread --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CHECK_RUNTIME_RUNTIME_H
#define MD_LIB_CHECK_RUNTIME_RUNTIME_H

// Each thread has a clock, which ticks when an iteration, a derivation or a
// zone starts. Shadow memory holds the time of the accesses to each byte, so
// nothing is cleared when one of those ends: its accesses are just too old.
//
// md does not build these files. scripts/update-check-runtime turns them into
// Runtime.ll, which is linked into each checked module. They are for any 64-bit
// Linux, so they include no header of the C library.

#include "Protocol.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))

void *calloc(size_t, size_t);
void free(void *);
int snprintf(char *, size_t, const char *, ...);

/// A place in the source, as `FILE:LINE:COL`.
typedef const char *Site;

typedef struct {
  bool wasReported;
  /// Three strings: its site, `KEY: what is wrong`, and how to withdraw it.
  char text[];
} Fact;

/// A time in the high bits, and the index of a derivation in the low ones. A
/// tag is the stamp of a derivation's start.
typedef uint64_t Stamp;
enum { kTick = 1 << 20 };

typedef struct {
  uint64_t address, size, mode;
  Stamp tag;
  Site site;
} Access;

//===----------------------------------------------------------------------===//
// Shadow memory
//===----------------------------------------------------------------------===//

typedef struct {
  Stamp stamp;
  Site site;
} Cell;

enum { kPageBits = 10, kPageSize = 1 << kPageBits, kNumPlanes = 4 };

/// The shadow of `kPageSize` bytes. A cell stands for `1 << shift` bytes that
/// have only been accessed together. A plane is an array of cells, or null.
typedef struct {
  /// The page's number plus 1, or 0 in an empty slot.
  uint64_t key;
  uint64_t shift;
  Cell *planes[kNumPlanes];
} Page;

/// A hash table.
typedef struct {
  Page *pages;
  uint64_t capacity, numPages;
} Shadow;

//===----------------------------------------------------------------------===//
// Threads
//===----------------------------------------------------------------------===//

/// Iterations from number `first` on, which each last `length`; 0 if they
/// differ.
typedef struct {
  Stamp start, length;
  uint64_t first;
} Run;

/// A loop that is running.
typedef struct {
  Stamp start, iterationStart;
  uint64_t claims, id;
  Fact *fact;
  /// The iterations before this one, and the induction variable in the first
  /// and in this one.
  uint64_t count;
  int64_t firstValue, value;
  Run *runs;
  uint64_t numRuns, runCapacity;
} Loop;

/// A value with `noalias` or `readonly`, from its definition until its function
/// returns. They form a tree. The node of one that has ended is used again, but
/// under the same parent, so that an old stamp still leads to its ancestors.
typedef struct {
  /// The greatest time if it has ended.
  Stamp start;
  uint64_t parent, firstChild, sibling;
  Fact *fact;
  bool isExclusive;
  /// The tag of the nearest `readonly` value that it is or derives from.
  Stamp readOnly;
} Derivation;

/// What a function keeps open, other than a loop.
typedef struct {
  enum { kEmpty, kDerivation, kZone, kRole } kind;
  /// For a derivation, its index. For a role, that of its zone's hold.
  uint64_t index;
  /// A zone relates the accesses that have a role in it, since `start`.
  Stamp start;
  Shadow shadow;
  /// A role is that of each access for as long as it is held. `fact` is that of
  /// an outsider. `outer` is what `Thread::role` was.
  uint64_t role, outer;
  Fact *fact;
} Hold;

typedef struct {
  Stamp now;
  Loop *loops;
  uint64_t numLoops, loopCapacity;
  Hold *holds;
  uint64_t numHolds, holdCapacity;
  Derivation *derivations;
  uint64_t numDerivations, derivationCapacity;
  /// The derivations that have not ended, and those of them with `noalias`.
  uint64_t numLive, numExclusive;
  /// The index plus 1 of the innermost role, and of the zone of invariant
  /// loads.
  uint64_t role, invariants;
  uint64_t numZones;
  Shadow iterations, exclusive, pointers;
  uint64_t shadowBytes;
  /// A pointer with a live tag has gone where it cannot be followed.
  bool hasEscaped;
  /// The tags on their way into or out of the function `peer`.
  uint64_t peer, numPassed;
  Stamp passed[kMaxPassedTags];
} Thread;

INLINE Stamp getTime(Stamp stamp) { return stamp & -(Stamp)kTick; }
INLINE uint64_t getIndex(Stamp stamp) { return stamp & (kTick - 1); }
INLINE const char *describeMode(uint64_t mode) {
  return mode == kRead                ? "reads"
         : mode == kWrite             ? "writes"
         : mode == (kRead | kOrdered) ? "atomically reads"
                                      : "atomically writes";
}

// Process.c
void *allocate(uint64_t bytes);
void deallocate(void *memory, uint64_t bytes);
/// Doubles the capacity of an array. The new elements are zero.
void *grow(void *array, uint64_t *capacity, uint64_t elementSize);
_Noreturn void giveUp(const char *reason);
enum { kNoteSize = 160 };
/// Returns only if the program is to go on. A note with a null site is left
/// out.
void report(Fact *fact, Site first, const char *firstNote, Site second,
            const char *secondNote);

INLINE Stamp tick(Thread *thread) {
  if ((thread->now += kTick) == 0)
    giveUp("has run for more iterations than it can count");
  return thread->now;
}

// Thread.c
void startThread(Thread *thread);
void endThread(Thread *thread);
void leave(Thread *thread, uint64_t position);
Hold *pushHold(Thread *thread);

// Shadow.c
Page *findPage(Shadow *shadow, uint64_t address);
/// The page of `address`, with a cell that starts there and one that ends at
/// `end`, which is on the same page.
Page *getPage(Thread *thread, Shadow *shadow, uint64_t address, uint64_t end);
void addPlane(Thread *thread, Page *page, uint64_t plane);
void clearCells(Thread *thread, Shadow *shadow, uint64_t address,
                uint64_t size);
void releaseShadow(Thread *thread, Shadow *shadow);

INLINE uint64_t getKey(uint64_t address) { return (address >> kPageBits) + 1; }
INLINE uint64_t getSlot(const Shadow *shadow, uint64_t key) {
  return (key * 0x9e3779b97f4a7c15 >> 32) & (shadow->capacity - 1);
}
INLINE uint64_t getCellIndex(const Page *page, uint64_t address) {
  return (address & (kPageSize - 1)) >> page->shift;
}
INLINE uint64_t clipToPage(uint64_t address, uint64_t end) {
  uint64_t next = (address | (kPageSize - 1)) + 1;
  return next < end ? next : end;
}

INLINE Cell *getCell(Thread *thread, Page *page, uint64_t plane,
                     uint64_t address) {
  if (!page->planes[plane])
    addPlane(thread, page, plane);
  return &page->planes[plane][getCellIndex(page, address)];
}

/// The cell, unless its plane is missing.
INLINE Cell *findCell(const Page *page, uint64_t plane, uint64_t address) {
  return page->planes[plane] ? &page->planes[plane][getCellIndex(page, address)]
                             : NULL;
}

/// The page, if the access is of exactly one cell that is there already.
INLINE Page *findPageOfCell(const Shadow *shadow, uint64_t address,
                            uint64_t size) {
  if (!shadow->pages)
    return NULL;
  uint64_t key = getKey(address), slot = getSlot(shadow, key);
  while (shadow->pages[slot].key != key) {
    if (!shadow->pages[slot].key)
      return NULL;
    slot = (slot + 1) & (shadow->capacity - 1);
  }
  Page *page = &shadow->pages[slot];
  return size == (uint64_t)1 << page->shift && !(address & (size - 1)) ? page
                                                                       : NULL;
}

typedef void (*Visitor)(Thread *, const Access *, void *context, Page *,
                        uint64_t address);

INLINE void forEachCell(Thread *thread, Shadow *shadow, const Access *access,
                        Visitor visit, void *context) {
  uint64_t address = access->address, end = address + access->size;
  while (address < end) {
    uint64_t stop = clipToPage(address, end);
    Page *page = getPage(thread, shadow, address, stop);
    for (; address < stop; address += (uint64_t)1 << page->shift)
      visit(thread, access, context, page, address);
  }
}

// Loops.c
void checkIterations(Thread *thread, const Access *access);
bool passesIterations(Thread *thread, uint64_t address, uint64_t size,
                      uint64_t mode, Site site);
void checkGrouped(Thread *thread, const Access *access, Shadow *shadow,
                  Loop *loop);
void checkFreeInIteration(Thread *thread, const Access *access);

// Derivations.c
void endDerivation(Thread *thread, uint64_t index);
void checkReadOnly(Thread *thread, const Access *access, const char *verb);
void checkExclusive(Thread *thread, const Access *access);
bool passesDerivations(Thread *thread, uint64_t address, uint64_t size,
                       uint64_t mode, Stamp tag, Site site);

/// The derivation that had not ended at `stamp`, and still has not, that is
/// nearest to the one in `stamp`.
INLINE uint64_t resolve(const Thread *thread, Stamp stamp) {
  uint64_t index = getIndex(stamp);
  while (thread->derivations[index].start > stamp)
    index = thread->derivations[index].parent;
  return index;
}

// Pointers.c
Stamp loadTag(Thread *thread, uint64_t address, uint64_t pointer);

// Zones.c
void checkZones(Thread *thread, const Access *access);

#endif // MD_LIB_CHECK_RUNTIME_RUNTIME_H
