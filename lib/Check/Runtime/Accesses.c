//===- Accesses.c - What checked code calls for each access ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

NOINLINE void checkAccess(Thread *thread, uint64_t address, uint64_t size,
                          uint64_t mode, Stamp tag, Site site) {
  if (!size)
    return;
  Access access = {address, size, mode, tag, site};
  if (thread->numLive && (mode & kWrite))
    checkReadOnly(thread, &access, describeMode(mode));
  if (thread->numExclusive)
    checkExclusive(thread, &access);
  if (thread->numZones)
    checkZones(thread, &access);
  if (thread->numLoops)
    checkIterations(thread, &access);
}

/// It does no harm to check an access twice.
INLINE void checkPlain(Thread *thread, uint64_t address, uint64_t size,
                       uint64_t mode, Stamp tag, Site site) {
  if (thread->numZones ||
      (thread->numLive &&
       !passesDerivations(thread, address, size, mode, tag, site)) ||
      (thread->numLoops &&
       !passesIterations(thread, address, size, mode, site)))
    checkAccess(thread, address, size, mode, tag, site);
}

NOINLINE void checkRead(Thread *thread, uint64_t address, uint64_t size,
                        Stamp tag, Site site) {
  checkPlain(thread, address, size, kRead, tag, site);
}

NOINLINE void checkWrite(Thread *thread, uint64_t address, uint64_t size,
                         Stamp tag, Site site) {
  checkPlain(thread, address, size, kWrite, tag, site);
}

/// Checks the lanes that `mask` has set, or all if it is null. A lane is at
/// `addresses[i]`, or if that is null, `i * strideBits` after `address`.
NOINLINE void checkLanes(Thread *thread, uint64_t address, uint64_t strideBits,
                         const uint64_t *addresses, const uint8_t *mask,
                         uint64_t count, uint64_t size, uint64_t mode,
                         Stamp tag, Site site) {
  for (uint64_t i = 0; i < count; ++i)
    if (!mask || mask[i])
      checkAccess(thread,
                  addresses ? addresses[i]
                            : address + ((int64_t)(i * strideBits) >> 3),
                  size, mode, tag, site);
}

typedef struct {
  int64_t rank;
  struct {
    uint64_t allocated, aligned;
    int64_t offset, sizesThenStrides[];
  } *ranked;
} UnrankedMemRef;

/// Checks each element of a memref.
NOINLINE void checkElements(Thread *thread, const UnrankedMemRef *memref,
                            uint64_t size, uint64_t mode, Site site) {
  const int64_t *sizes = memref->ranked->sizesThenStrides;
  uint64_t start = memref->ranked->aligned;
  Stamp tag = loadTag(thread, (uint64_t)&memref->ranked->aligned, start);
  int64_t count = 1;
  for (int64_t dim = 0; dim < memref->rank; ++dim)
    count *= sizes[dim];
  for (int64_t i = 0; i < count; ++i) {
    int64_t offset = memref->ranked->offset, rest = i;
    for (int64_t dim = memref->rank; dim-- > 0; rest /= sizes[dim])
      offset += rest % sizes[dim] * sizes[memref->rank + dim];
    checkAccess(thread, start + offset * size, size, mode, tag, site);
  }
}

/// Memory that has been allocated has no history.
NOINLINE void forget(Thread *thread, uint64_t address, uint64_t size) {
  if (!address)
    return;
  if (thread->numLoops)
    clearCells(thread, &thread->iterations, address, size);
  if (thread->numExclusive)
    clearCells(thread, &thread->exclusive, address, size);
  for (uint64_t i = 0, left = thread->numZones; left; ++i) {
    if (thread->holds[i].kind != kZone)
      continue;
    clearCells(thread, &thread->holds[i].shadow, address, size);
    --left;
  }
}

/// `size` may be less than that of the allocation.
NOINLINE void checkFree(Thread *thread, uint64_t address, uint64_t size,
                        Stamp tag, Site site) {
  if (!address)
    return;
  Access access = {address, size, kWrite, tag, site};
  checkReadOnly(thread, &access, "frees");
  // A large allocation may be hardly used.
  for (uint64_t at = address, end = address + size;
       thread->numExclusive && at < end; at = clipToPage(at, end))
    if (findPage(&thread->exclusive, at))
      checkExclusive(
          thread, &(Access){at, clipToPage(at, end) - at, kWrite, tag, site});
  if (thread->numLoops)
    checkFreeInIteration(thread, &access);
  forget(thread, address, size);
}
