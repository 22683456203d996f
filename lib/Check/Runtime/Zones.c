//===- Zones.c - Checking alias scopes and invariant loads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Both facts say that an *outsider* overlaps no *member*, unless both only
// read. For a list of scopes the zone lasts for one call. For invariant loads
// it lasts until the outermost checked function returns, and every write is a
// member. A zone also holds the shadow of a claim on some of a loop's accesses.

#include "Runtime.h"

/// Starts the zone at `position`, or starts it anew.
NOINLINE void startZone(Thread *thread, uint64_t position) {
  Hold *hold = &thread->holds[position >> kHoldShift];
  thread->numZones += hold->kind != kZone;
  hold->kind = kZone;
  hold->start = tick(thread);
}

void watchInvariants(Thread *thread, uint64_t position) {
  if (thread->invariants)
    return;
  startZone(thread, position);
  thread->invariants = (position >> kHoldShift) + 1;
}

/// Opens a hold that gives the next accesses a role in the zone at `position`.
NOINLINE void takeRole(Thread *thread, uint64_t position, uint64_t role,
                       Fact *fact) {
  Hold *hold = pushHold(thread);
  hold->kind = kRole;
  hold->index = position >> kHoldShift;
  hold->role = role;
  hold->fact = fact;
  hold->outer = thread->role;
  thread->role = thread->numHolds;
}

void takeInvariantRole(Thread *thread, Fact *fact) {
  takeRole(thread, (thread->invariants - 1) << kHoldShift, kOutsider, fact);
}

typedef struct {
  Stamp start;
  uint64_t role;
  Fact *fact;
} Part;

static NOINLINE void reportOverlap(Fact *fact, Site site, uint64_t mode,
                                   const Access *access, uint64_t address) {
  const char *format = "this %s address 0x%lx";
  char first[kNoteSize], second[kNoteSize];
  snprintf(first, sizeof first, format, describeMode(mode),
           (unsigned long)address);
  snprintf(second, sizeof second, format, describeMode(access->mode),
           (unsigned long)address);
  report(fact, site, first, access->site, second);
}

/// There is a plane for each role and mode. An outsider leaves its fact in
/// place of a site.
INLINE void visitCell(Thread *thread, const Access *access, void *context,
                      Page *page, uint64_t address) {
  const Part *part = context;
  uint64_t mode = access->mode & kWrite;
  for (uint64_t other = mode ^ kWrite; other <= kWrite; ++other) {
    Cell *cell = findCell(page, 2 * (part->role ^ kOutsider) + other, address);
    if (!cell || cell->stamp < part->start)
      continue;
    Fact *fact = part->fact ? part->fact : (Fact *)cell->site;
    if (!fact->wasReported)
      reportOverlap(fact, part->fact ? cell->site : fact->text, other, access,
                    address);
  }
  *getCell(thread, page, 2 * part->role + mode, address) =
      (Cell){thread->now, part->fact ? (Site)part->fact : access->site};
}

static NOINLINE void checkPart(Thread *thread, const Access *access, Hold *zone,
                               uint64_t role, Fact *fact) {
  Part part = {zone->start, role, fact};
  forEachCell(thread, &zone->shadow, access, visitCell, &part);
}

void checkZones(Thread *thread, const Access *access) {
  for (uint64_t next = thread->role; next;) {
    Hold *hold = &thread->holds[next - 1], *zone = &thread->holds[hold->index];
    if (hold->role >= kGrouped)
      checkGrouped(thread, access, &zone->shadow,
                   &thread->loops[(uint32_t)(hold->role - kGrouped)]);
    else
      checkPart(thread, access, zone, hold->role, hold->fact);
    next = hold->outer;
  }
  if (thread->invariants && (access->mode & kWrite))
    checkPart(thread, access, &thread->holds[thread->invariants - 1], kMember,
              NULL);
}
