//===- Derivations.c - Checking noalias and readonly ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Two accesses to a byte, one a write, refute a `noalias` value if it was live
// at both and just one of them derives from it. What tells an access from an
// earlier one also tells two neighbours between them apart, so the shadow needs
// only the last read and the last write. Where two reads are told apart, any
// write refutes the value, and the cell is *frozen* for as long as that lives.

#include "Runtime.h"

/// The planes beside `kRead` and `kWrite`: the two reads that froze a cell. The
/// stamp of the first is the tag of the value.
enum { kFrozenInside = 2, kFrozenOutside = 3 };

static const Stamp kEnded = ~(Stamp)0;

void endDerivation(Thread *thread, uint64_t index) {
  Derivation *derivation = &thread->derivations[index];
  derivation->start = kEnded;
  thread->numExclusive -= derivation->isExclusive;
  if (--thread->numLive == 0)
    thread->hasEscaped = false;
}

static uint64_t findFreeChild(Thread *thread, uint64_t parent) {
  uint64_t index = thread->derivations[parent].firstChild;
  while (index && thread->derivations[index].start != kEnded)
    index = thread->derivations[index].sibling;
  if (index)
    return index;
  if (thread->numDerivations == kTick)
    giveUp("cannot follow so many noalias and readonly values at once");
  if (thread->numDerivations == thread->derivationCapacity)
    thread->derivations = grow(thread->derivations, &thread->derivationCapacity,
                               sizeof(Derivation));
  index = thread->numDerivations++;
  thread->derivations[index].parent = parent;
  thread->derivations[index].sibling = thread->derivations[parent].firstChild;
  thread->derivations[parent].firstChild = index;
  return index;
}

/// Returns the tag of a value with `fact`, which was made of one with `tag`.
/// Ends the value that the same op gave before.
NOINLINE Stamp derive(Thread *thread, uint64_t position, Stamp tag, Fact *fact,
                      uint64_t isExclusive) {
  Hold *hold = &thread->holds[position >> kHoldShift];
  if (hold->kind == kDerivation)
    endDerivation(thread, hold->index);
  hold->kind = kEmpty;
  uint64_t parent = resolve(thread, tag);
  if (parent == kUnknownTag)
    return kUnknownTag;
  uint64_t index = findFreeChild(thread, parent);
  Derivation *derivation = &thread->derivations[index];
  derivation->start = tick(thread);
  derivation->fact = fact;
  derivation->isExclusive = isExclusive;
  derivation->readOnly = isExclusive ? thread->derivations[parent].readOnly
                                     : derivation->start | index;
  hold->kind = kDerivation;
  hold->index = index;
  ++thread->numLive;
  thread->numExclusive += isExclusive;
  return derivation->start | index;
}

INLINE bool isLive(const Thread *thread, Stamp tag) {
  return tag && thread->derivations[getIndex(tag)].start == getTime(tag);
}

INLINE uint64_t getParent(const Thread *thread, uint64_t index) {
  const Derivation *derivation = &thread->derivations[index];
  return resolve(thread, derivation->start | derivation->parent);
}

NOINLINE void checkReadOnly(Thread *thread, const Access *access,
                            const char *verb) {
  Stamp tag = thread->derivations[resolve(thread, access->tag)].readOnly;
  for (; isLive(thread, tag);
       tag = thread->derivations[getParent(thread, getIndex(tag))].readOnly) {
    Fact *fact = thread->derivations[getIndex(tag)].fact;
    if (fact->wasReported)
      continue;
    char note[kNoteSize];
    snprintf(note, sizeof note, "this %s address 0x%lx through it", verb,
             (unsigned long)access->address);
    report(fact, access->site, note, NULL, NULL);
  }
}

static bool derivesFrom(const Thread *thread, uint64_t index, uint64_t from) {
  while (thread->derivations[index].start > thread->derivations[from].start)
    index = getParent(thread, index);
  return index == from;
}

/// The oldest `noalias` value that tells an access through `index` from the one
/// at `stamp`, or 0.
static uint64_t findSeparator(const Thread *thread, Stamp stamp,
                              uint64_t index) {
  if (!stamp)
    return 0;
  const Derivation *all = thread->derivations;
  uint64_t other = resolve(thread, stamp), separator = 0;
  while (index != other) {
    uint64_t *younger = all[index].start > all[other].start ? &index : &other;
    const Derivation *derivation = &all[*younger];
    if (derivation->start <= stamp && derivation->isExclusive &&
        !derivation->fact->wasReported)
      separator = *younger;
    *younger = getParent(thread, *younger);
  }
  return separator;
}

static NOINLINE void reportAlias(Thread *thread, uint64_t separator, Site site,
                                 uint64_t mode, const Access *access,
                                 uint64_t address) {
  bool isInside = derivesFrom(thread, resolve(thread, access->tag), separator);
  const char *format = "this %s address 0x%lx through %s";
  char first[kNoteSize], second[kNoteSize];
  snprintf(first, sizeof first, format, describeMode(mode),
           (unsigned long)address, isInside ? "another value" : "it");
  snprintf(second, sizeof second, format, describeMode(access->mode),
           (unsigned long)address, isInside ? "it" : "another value");
  report(thread->derivations[separator].fact, site, first, access->site,
         second);
}

static void freeze(Thread *thread, Page *page, uint64_t address,
                   uint64_t separator, Site inside, Site outside) {
  Cell *frozen = getCell(thread, page, kFrozenInside, address);
  Cell *other = getCell(thread, page, kFrozenOutside, address);
  Stamp tag = thread->derivations[separator].start | separator;
  if (isLive(thread, frozen->stamp) && frozen->stamp <= tag)
    return;
  *frozen = (Cell){tag, inside};
  other->site = outside;
}

INLINE void visitCell(Thread *thread, const Access *access, void *context,
                      Page *page, uint64_t address) {
  uint64_t index = *(uint64_t *)context, mode = access->mode & kWrite;
  for (uint64_t plane = kRead; plane <= kWrite; ++plane) {
    Cell *cell = findCell(page, plane, address);
    uint64_t separator = cell ? findSeparator(thread, cell->stamp, index) : 0;
    if (!separator)
      continue;
    if (plane == kWrite || mode == kWrite) {
      reportAlias(thread, separator, cell->site, plane, access, address);
      continue;
    }
    bool isInside = derivesFrom(thread, index, separator);
    freeze(thread, page, address, separator,
           isInside ? access->site : cell->site,
           isInside ? cell->site : access->site);
  }
  Cell *frozen = findCell(page, kFrozenInside, address);
  if (mode == kWrite && frozen && isLive(thread, frozen->stamp)) {
    uint64_t separator = getIndex(frozen->stamp);
    if (derivesFrom(thread, index, separator))
      frozen = findCell(page, kFrozenOutside, address);
    if (!thread->derivations[separator].fact->wasReported)
      reportAlias(thread, separator, frozen->site, kRead, access, address);
  }
  *getCell(thread, page, mode, address) =
      (Cell){thread->now | index, access->site};
}

NOINLINE void checkExclusive(Thread *thread, const Access *access) {
  uint64_t index = resolve(thread, access->tag);
  if (index != kUnknownTag)
    forEachCell(thread, &thread->exclusive, access, visitCell, &index);
}

/// Both checks, for a plain access of one cell that has been accessed in no
/// other way. False if that is not so.
__attribute__((always_inline)) bool
passesDerivations(Thread *thread, uint64_t address, uint64_t size,
                  uint64_t mode, Stamp tag, Site site) {
  uint64_t index = getIndex(tag);
  const Derivation *derivation = &thread->derivations[index];
  if (derivation->start > tag || index == kUnknownTag ||
      (mode == kWrite && derivation->readOnly))
    return false;
  if (!thread->numExclusive)
    return true;
  Page *page = findPageOfCell(&thread->exclusive, address, size);
  if (!page || !page->planes[mode] || page->planes[kFrozenInside])
    return false;
  uint64_t cell = getCellIndex(page, address);
  for (uint64_t plane = kRead; plane <= kWrite; ++plane) {
    Stamp stamp = page->planes[plane] ? page->planes[plane][cell].stamp : 0;
    if (stamp && getIndex(stamp) != index)
      return false;
  }
  page->planes[mode][cell] = (Cell){thread->now | index, site};
  return true;
}
