//===- Thread.c - What is open in a thread --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

/// An idle thread keeps this much shadow memory for the next loop.
enum { kMaxIdleBytes = 32 << 20 };

void startThread(Thread *thread) {
  thread->now = kTick;
  thread->derivations =
      grow(NULL, &thread->derivationCapacity, sizeof(Derivation));
  thread->numDerivations = 2;
  thread->derivations[kUnknownTag].parent = kUnknownTag;
}

static NOINLINE void releaseShadows(Thread *thread) {
  releaseShadow(thread, &thread->iterations);
  releaseShadow(thread, &thread->exclusive);
  releaseShadow(thread, &thread->pointers);
  for (uint64_t i = 0; i < thread->holdCapacity; ++i)
    releaseShadow(thread, &thread->holds[i].shadow);
}

void endThread(Thread *thread) {
  releaseShadows(thread);
  for (uint64_t i = 0; i < thread->loopCapacity; ++i)
    deallocate(thread->loops[i].runs,
               thread->loops[i].runCapacity * sizeof(Run));
  deallocate(thread->loops, thread->loopCapacity * sizeof(Loop));
  deallocate(thread->holds, thread->holdCapacity * sizeof(Hold));
  deallocate(thread->derivations,
             thread->derivationCapacity * sizeof(Derivation));
}

uint64_t getPosition(Thread *thread) {
  return thread->numLoops | thread->numHolds << kHoldShift;
}

Hold *pushHold(Thread *thread) {
  if (thread->numHolds == thread->holdCapacity)
    thread->holds = grow(thread->holds, &thread->holdCapacity, sizeof(Hold));
  Hold *hold = &thread->holds[thread->numHolds++];
  hold->kind = kEmpty;
  return hold;
}

/// Opens the holds that a function will fill.
NOINLINE void reserveHolds(Thread *thread, uint64_t count) {
  while (count--)
    pushHold(thread);
}

/// Closes all that was opened after `position`.
NOINLINE void leave(Thread *thread, uint64_t position) {
  if (thread->numLoops > (uint32_t)position)
    thread->numLoops = (uint32_t)position;
  for (; thread->numHolds > position >> kHoldShift; --thread->numHolds) {
    Hold *hold = &thread->holds[thread->numHolds - 1];
    if (hold->kind == kDerivation)
      endDerivation(thread, hold->index);
    if (hold->kind == kRole)
      thread->role = hold->outer;
    thread->numZones -= hold->kind == kZone;
    if (thread->invariants == thread->numHolds)
      thread->invariants = 0;
  }
  if (position == 0 && thread->shadowBytes > kMaxIdleBytes)
    releaseShadows(thread);
}
