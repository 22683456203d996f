//===- Latches.cpp - Bags in loops of blocks ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Latches.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// Calls `fn` on each branch that leads to `latch` through nothing but jumps.
static void forEachFeeder(Operation *latch, Block *header,
                          function_ref<void(Operation *)> fn) {
  llvm::SmallSetVector<Operation *, 8> branches;
  branches.insert(latch);
  for (size_t i = 0; i < branches.size(); ++i) {
    Block *block = branches[i]->getBlock();
    if (block == header || !llvm::all_equal(block->getSuccessors()))
      continue;
    for (Block *predecessor : block->getPredecessors())
      if (branches.insert(&predecessor->back()))
        fn(&predecessor->back());
  }
}

void LatchTracker::watch(const Record &record, Watcher &watcher) {
  Operation *op = record.op;
  SetAttr bag = record.getMetadata().get(Family::Loop);
  if (!bag || record.role == Role::Loop || !op->hasSuccessors())
    return;
  const BackEdges &edges = watcher.nests.getBackEdges(op->getParentRegion());
  SmallVector<Block *, 1> headers = edges.getHeaders(op->getBlock());
  if (headers.empty())
    return;
  Block *header = headers.front();
  auto isLatch = [&](Operation *branch) {
    return !edges.getHeaders(branch->getBlock()).empty();
  };

  CycleWitness *&cycle = cycleOfHeader[header];
  if (!cycle) {
    cycle = &cycles.emplace_back();
    for (Operation *latch : edges.getLatches(header)) {
      cycle->isUnanimous &= (latch == op || getLoop(latch) == bag) &&
                            edges.getHeaders(latch->getBlock()).size() == 1;
      cycle->edges.push_back(watcher.watch(latch));
      forEachFeeder(latch, header, [&](Operation *feeder) {
        if (!isLatch(feeder))
          cycle->edges.push_back(watcher.watch(feeder));
      });
    }
    cycle->header =
        watcher.watch(&*llvm::find_if(*header, [&](Operation &nested) {
          return &nested == &header->back() ||
                 (nested.getNumRegions() == 0 &&
                  watcher.roles.hasEffect(&nested));
        }));
    cycle->dimsAbove = watcher.nests.countDimsAround(op);
  }

  LatchWitness &witness = witnesses.add(record);
  witness.cycle = cycle;
  witness.numHeaders = headers.size();
  forEachFeeder(op, header, [&](Operation *feeder) {
    (isLatch(feeder) ? witness.foreignFeeders : witness.feeders)
        .push_back(watcher.watch(feeder));
  });
}

/// Whether the loop of `latch` has no back edges but those of the recorded
/// loop. Otherwise LLVM may take the bag for that of another loop.
static bool isOnlyLoopOfHeader(const LatchWitness &witness, Operation *latch,
                               const PassAccount &pass) {
  const BackEdges &edges =
      pass.getNests().getBackEdges(latch->getParentRegion());
  SmallVector<Block *, 1> headers = edges.getHeaders(latch->getBlock());
  if (headers.size() > witness.numHeaders)
    return false;
  CycleWitness &cycle = *witness.cycle;
  auto [verdict, isNew] = cycle.isAlone.try_emplace(headers.front());
  if (isNew) {
    DenseSet<Operation *> own;
    for (Token token : cycle.edges)
      for (const Occurrence &occurrence : pass.find(token))
        own.insert(occurrence.op);
    verdict->second =
        llvm::all_of(edges.getLatches(headers.front()),
                     [&](Operation *op) { return own.contains(op); });
  }
  return verdict->second;
}

void LatchTracker::place(const Record &record, const Placing &placing) {
  const PassAccount &pass = placing.pass;
  Placement &placement = placing.placement;
  const LatchWitness &witness = *witnesses.find(record);
  Metadata bag;
  bag.set(Family::Loop, record.getMetadata().get(Family::Loop));
  auto countHeaders = [&](Operation *op) -> size_t {
    if (!op->hasSuccessors())
      return 0;
    return pass.getNests()
        .getBackEdges(op->getParentRegion())
        .getHeaders(op->getBlock())
        .size();
  };

  auto withoutClaims = [&] {
    Metadata rest = bag;
    placement.drop(
        record, rest, "its loop now shares a branch or a header with another",
        [](const Item &item) {
          return item.getNature() == Nature::Fact || item.grantsPermission();
        });
    return rest;
  };

  bool hasClaims = record.summary->hasFact || record.summary->hasPermission;
  bool isPlaced = false;
  for (Token token :
       llvm::concat<const Token>(ArrayRef(record.token), witness.feeders)) {
    for (const Occurrence &occurrence : pass.find(token)) {
      if (countHeaders(occurrence.op) == 0)
        continue;
      bool isShared =
          hasClaims && !isOnlyLoopOfHeader(witness, occurrence.op, pass);
      placement.give(record, occurrence.op,
                     placing.cloneFor(record, isShared ? withoutClaims() : bag,
                                      occurrence));
      isPlaced = true;
    }
  }
  if (isPlaced)
    return;

  // The blocks may have been lifted into a loop op. That op, and the jumps and
  // constants around it, may have any location from inside.
  for (const Occurrence &occurrence : pass.find(witness.cycle->header)) {
    if (!occurrence.calls.empty() ||
        pass.getRole(occurrence.op) == Role::Loop ||
        (pass.getRole(occurrence.op) != Role::Choice &&
         isMemoryEffectFree(occurrence.op)))
      continue;
    SmallVector<DimRef> around = getDimsAround(occurrence.op);
    if (around.size() > witness.cycle->dimsAbove)
      return placement.give(record, around.front().op,
                            witness.cycle->isUnanimous ? bag : withoutClaims(),
                            {around.front().index});
  }

  auto isLatchAgain = [&](Token token, size_t numHeaders) {
    return llvm::any_of(pass.find(token), [&](const Occurrence &occurrence) {
      return countHeaders(occurrence.op) >= numHeaders;
    });
  };
  bool isLifted = llvm::any_of(witness.cycle->edges, [&](Token token) {
    return llvm::any_of(pass.find(token), [&](const Occurrence &occurrence) {
      return pass.getRole(occurrence.op) == Role::Loop;
    });
  });
  Metadata lost = bag;
  auto all = [](const Item &) { return true; };
  if (llvm::any_of(witness.foreignFeeders,
                   [&](Token t) { return isLatchAgain(t, 2); }))
    placement.drop(record, lost,
                   "its back edge is now part of an inner loop's branch", all);
  else
    placement.drop(record, lost, "the back edge is gone", all,
                   isTrustedToErase(pass.traits) && !isLifted ? Fate::Erased
                                                              : Fate::Dropped);
}
