//===- Loops.c - Checking parallel claims ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An earlier access was in another iteration of a running loop if its time lies
// between the start of that loop and the start of its present iteration. So one
// shadow serves a whole nest. It has a plane for each mode of access, with the
// last write, and for the other modes an access from another iteration if there
// was one, else the last. Whatever conflicts with an access that is not kept
// also conflicts with one that is, or one of those has been reported.

#include "Runtime.h"

//===----------------------------------------------------------------------===//
// Iterations
//===----------------------------------------------------------------------===//

/// Notes how long the present iteration has lasted, so that a time can be
/// turned into an iteration. Where the lengths keep changing, old runs are
/// joined, to keep to the size of the shadow.
static NOINLINE void addRun(Thread *thread, Loop *loop, Stamp length) {
  if (loop->numRuns == loop->runCapacity) {
    if (loop->numRuns < 4096 + thread->shadowBytes / sizeof(Cell)) {
      loop->runs = grow(loop->runs, &loop->runCapacity, sizeof(Run));
    } else {
      loop->numRuns /= 2;
      for (uint64_t i = 0; i < loop->numRuns; ++i) {
        loop->runs[i] = loop->runs[2 * i];
        loop->runs[i].length = 0;
      }
    }
  }
  loop->runs[loop->numRuns++] =
      (Run){loop->iterationStart, length, loop->count};
}

static NOINLINE void startLoop(Thread *thread, uint64_t depth, uint64_t id,
                               Fact *fact, uint64_t claims, int64_t value) {
  while (depth >= thread->loopCapacity)
    thread->loops = grow(thread->loops, &thread->loopCapacity, sizeof(Loop));
  Loop *loop = &thread->loops[depth];
  loop->start = loop->iterationStart = tick(thread);
  loop->id = id;
  loop->fact = fact;
  loop->claims = fact && !fact->wasReported ? claims : kClaimsNothing;
  loop->count = loop->numRuns = 0;
  loop->firstValue = loop->value = value;
  thread->numLoops = depth + 1;
}

/// Starts an iteration of the loop `id` of a function, which is at `position`
/// outside that loop. `value` is its induction variable, or always 0.
NOINLINE void iterate(Thread *thread, uint64_t position, uint64_t id,
                      Fact *fact, uint64_t claims, int64_t value) {
  uint64_t depth = (uint32_t)position;
  if (depth >= thread->numLoops || thread->loops[depth].id != id)
    return startLoop(thread, depth, id, fact, claims, value);
  Loop *loop = &thread->loops[depth];
  Stamp length = tick(thread) - loop->iterationStart;
  if (!loop->numRuns || loop->runs[loop->numRuns - 1].length != length)
    addRun(thread, loop, length);
  loop->iterationStart = thread->now;
  loop->value = value;
  ++loop->count;
  thread->numLoops = depth + 1;
}

/// The same for a dimension of a nest, at each point of the whole nest.
void iterateInNest(Thread *thread, uint64_t position, uint64_t id, Fact *fact,
                   uint64_t claims, int64_t value) {
  uint64_t depth = (uint32_t)position;
  if (depth >= thread->numLoops || thread->loops[depth].id != id ||
      thread->loops[depth].value != value)
    iterate(thread, position, id, fact, claims, value);
}

//===----------------------------------------------------------------------===//
// Reports
//===----------------------------------------------------------------------===//

/// The induction variable in iteration `count`, or `count` if there is none.
static long nameIteration(const Loop *loop, uint64_t count) {
  int64_t step = (loop->value - loop->firstValue) / (int64_t)loop->count;
  return step ? loop->firstValue + step * (int64_t)count : (int64_t)count;
}

static NOINLINE void reportConflict(Loop *loop, const Cell *cell, uint64_t mode,
                                    const Access *access, const char *verb,
                                    uint64_t address) {
  const Run *run = loop->runs, *end = run + loop->numRuns;
  while (run + 1 != end && run[1].start <= cell->stamp)
    ++run;
  char first[kNoteSize], second[kNoteSize];
  if (run->length)
    snprintf(first, sizeof first, "iteration %ld %s address 0x%lx",
             nameIteration(loop, run->first +
                                     (cell->stamp - run->start) / run->length),
             describeMode(mode), (unsigned long)address);
  else
    snprintf(
        first, sizeof first, "an iteration from %ld to %ld %s address 0x%lx",
        nameIteration(loop, run->first),
        nameIteration(loop, (run + 1 != end ? run[1].first : loop->count) - 1),
        describeMode(mode), (unsigned long)address);
  snprintf(second, sizeof second, "iteration %ld %s address 0x%lx",
           nameIteration(loop, loop->count), verb, (unsigned long)address);
  report(loop->fact, cell->site, first, access->site, second);
  loop->claims = kClaimsNothing;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

/// The loops that a shadow serves.
typedef struct {
  Loop *outermost, *innermost;
  uint64_t claims;
} Nest;

INLINE Nest getNest(Thread *thread) {
  return (Nest){thread->loops, &thread->loops[thread->numLoops - 1],
                kClaimsAll};
}

/// The claimed loop that was in another iteration at `time`, or null.
INLINE Loop *findCarrier(const Nest *nest, Stamp time) {
  Loop *loop = nest->innermost;
  if (time >= loop->iterationStart || time < nest->outermost->start)
    return NULL;
  // Recursion makes deep nests.
  for (Loop *low = nest->outermost; loop - low > 8;) {
    Loop *middle = low + (loop - low) / 2;
    if (time < middle->start)
      loop = middle;
    else
      low = middle;
  }
  while (time < loop->start)
    --loop;
  return time < loop->iterationStart && loop->claims == nest->claims ? loop
                                                                     : NULL;
}

INLINE void findConflicts(const Nest *nest, const Access *access,
                          const char *verb, Page *page, uint64_t address) {
  for (uint64_t mode = 0; mode < kNumPlanes; ++mode) {
    if (!((mode | access->mode) & kWrite) || (mode & access->mode & kOrdered))
      continue;
    Cell *cell = findCell(page, mode, address);
    Loop *loop = cell ? findCarrier(nest, cell->stamp) : NULL;
    if (loop)
      reportConflict(loop, cell, mode, access, verb, address);
  }
}

INLINE void visitCell(Thread *thread, const Access *access, void *nest,
                      Page *page, uint64_t address) {
  findConflicts(nest, access, describeMode(access->mode), page, address);
  Cell *own = getCell(thread, page, access->mode, address);
  if (access->mode == kWrite || !findCarrier(nest, own->stamp))
    *own = (Cell){thread->now, access->site};
}

static NOINLINE void checkNest(Thread *thread, const Access *access,
                               Shadow *shadow, Nest *nest) {
  forEachCell(thread, shadow, access, visitCell, nest);
}

void checkIterations(Thread *thread, const Access *access) {
  Nest nest = getNest(thread);
  checkNest(thread, access, &thread->iterations, &nest);
}

void checkGrouped(Thread *thread, const Access *access, Shadow *shadow,
                  Loop *loop) {
  Nest nest = {loop, loop, kClaimsGroups};
  checkNest(thread, access, shadow, &nest);
}

/// `checkIterations` for a plain access of one cell, where nothing has to be
/// allocated or reported. False if that is not so.
__attribute__((always_inline)) bool passesIterations(Thread *thread,
                                                     uint64_t address,
                                                     uint64_t size,
                                                     uint64_t mode, Site site) {
  Page *page = findPageOfCell(&thread->iterations, address, size);
  if (!page || !page->planes[mode] || page->planes[kRead | kOrdered] ||
      page->planes[kWrite | kOrdered])
    return false;
  Nest nest = getNest(thread);
  uint64_t index = getCellIndex(page, address);
  Cell *own = &page->planes[mode][index], *other = page->planes[mode ^ kWrite];
  if (other && findCarrier(&nest, other[index].stamp))
    return false;
  if (findCarrier(&nest, own->stamp))
    return mode == kRead;
  *own = (Cell){thread->now, site};
  return true;
}

/// To free memory is to write it, but leaves no trace.
void checkFreeInIteration(Thread *thread, const Access *access) {
  Nest nest = getNest(thread);
  uint64_t address = access->address, end = address + access->size;
  while (address < end) {
    uint64_t stop = clipToPage(address, end);
    Page *page = findPage(&thread->iterations, address)
                     ? getPage(thread, &thread->iterations, address, stop)
                     : NULL;
    for (; page && address < stop; address += (uint64_t)1 << page->shift)
      findConflicts(&nest, access, "frees", page, address);
    address = stop;
  }
}
