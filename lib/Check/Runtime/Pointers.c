//===- Pointers.c - Following tags through calls and memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

void escape(Thread *thread, Stamp tag) {
  if (thread->numLive && resolve(thread, tag) != kRootTag)
    thread->hasEscaped = true;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

// Signatures stay as they are. The caller sends the tags of the arguments and
// the callee receives them, and then the other way round. If either end was not
// checked, the other finds no message, or one for another peer.

static NOINLINE void dropMessage(Thread *thread) {
  for (uint64_t i = 0; i < thread->numPassed; ++i)
    escape(thread, thread->passed[i]);
  thread->numPassed = 0;
}

/// The tag of a pointer that comes from code or memory that was not seen.
Stamp getUnseenTag(Thread *thread) {
  // Variadic arguments, for one, are never received.
  if (thread->numPassed)
    dropMessage(thread);
  return thread->hasEscaped ? kUnknownTag : kRootTag;
}

/// `peer` is twice the address of the function, plus 1 for its return.
void startSending(Thread *thread, uint64_t peer) {
  if (thread->numPassed)
    dropMessage(thread);
  thread->peer = peer;
}

void sendTag(Thread *thread, Stamp tag) {
  if (thread->numPassed < kMaxPassedTags)
    thread->passed[thread->numPassed++] = tag;
  else
    escape(thread, tag);
}

/// Returns how many tags have come.
uint64_t startReceiving(Thread *thread, uint64_t peer, uint64_t expected) {
  if (thread->numPassed &&
      (thread->peer != peer || thread->numPassed > expected))
    dropMessage(thread);
  uint64_t count = thread->numPassed;
  thread->numPassed = 0;
  return count;
}

Stamp receiveTag(Thread *thread, uint64_t count, uint64_t index) {
  return index < count ? thread->passed[index] : getUnseenTag(thread);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

// A cell has the pointer that was stored, beside its tag. If that is not what
// is loaded, something else has written there since.

NOINLINE void storeTag(Thread *thread, uint64_t address, uint64_t pointer,
                       Stamp tag) {
  if (!thread->numLive && !findPage(&thread->pointers, address))
    return;
  // It may be copied, or read by code that is not seen.
  escape(thread, tag);
  address &= -(uint64_t)8;
  Page *page = getPage(thread, &thread->pointers, address, address + 8);
  *getCell(thread, page, 0, address) = (Cell){tag, (Site)pointer};
}

NOINLINE Stamp loadTag(Thread *thread, uint64_t address, uint64_t pointer) {
  if (!thread->numLive)
    return kRootTag;
  Page *page = findPage(&thread->pointers, address);
  Cell *cell = page ? findCell(page, 0, address) : NULL;
  return cell && cell->site == (Site)pointer ? cell->stamp
                                             : getUnseenTag(thread);
}
