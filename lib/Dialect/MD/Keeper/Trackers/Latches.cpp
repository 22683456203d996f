//===- BackEdges.cpp - Bags in loops of blocks ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Session.h"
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

LatchWitness *Session::watchLatch(Operation *op, SetAttr bag) {
  const BackEdges &edges = getBackEdges(op->getParentRegion());
  SmallVector<Block *, 1> headers = edges.getHeaders(op->getBlock());
  if (headers.empty())
    return nullptr;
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
      cycle->edges.push_back(tokens.watch(latch));
      forEachFeeder(latch, header, [&](Operation *feeder) {
        if (!isLatch(feeder))
          cycle->edges.push_back(tokens.watch(feeder));
      });
    }
    cycle->header =
        tokens.watch(&*llvm::find_if(*header, [&](Operation &nested) {
          return &nested == &header->back() ||
                 (nested.getNumRegions() == 0 && roles.hasEffect(&nested));
        }));
    cycle->dimsAbove = countDimsAround(op);
  }

  LatchWitness &witness = latches.emplace_back();
  witness.cycle = cycle;
  witness.numHeaders = headers.size();
  forEachFeeder(op, header, [&](Operation *feeder) {
    (isLatch(feeder) ? witness.foreignFeeders : witness.feeders)
        .push_back(tokens.watch(feeder));
  });
  return &witness;
}

/// Whether the loop of `latch` has no back edges but those of the recorded
/// loop. Otherwise LLVM may take the bag for that of another loop.
bool Session::isOnlyLoopOfHeader(const Record &record, Operation *latch) {
  const BackEdges &edges = getBackEdges(latch->getParentRegion());
  SmallVector<Block *, 1> headers = edges.getHeaders(latch->getBlock());
  if (headers.size() > record.latch->numHeaders)
    return false;
  CycleWitness &cycle = *record.latch->cycle;
  auto [verdict, isNew] = cycle.isAlone.try_emplace(headers.front());
  if (isNew) {
    DenseSet<Operation *> own;
    for (Token token : cycle.edges)
      for (const Sighting &sighting : tokens.getSightings(token))
        own.insert(sighting.op);
    verdict->second =
        llvm::all_of(edges.getLatches(headers.front()),
                     [&](Operation *op) { return own.contains(op); });
  }
  return verdict->second;
}

void Session::placeLatch(Record &record, const Metadata &bag) {
  const LatchWitness &witness = *record.latch;
  auto countHeaders = [&](Operation *op) -> size_t {
    if (!op->hasSuccessors())
      return 0;
    return getBackEdges(op->getParentRegion())
        .getHeaders(op->getBlock())
        .size();
  };

  auto withoutClaims = [&] {
    Metadata rest = bag;
    drop(record, rest, "its loop now shares a branch or a header with another",
         [](const Item &item) {
           return item.getNature() == Nature::Fact || item.grantsPermission();
         });
    return rest;
  };

  bool hasClaims = record.summary->hasFact || record.summary->hasPermission;
  bool isPlaced = false;
  for (Token token :
       llvm::concat<const Token>(ArrayRef(record.token), witness.feeders)) {
    for (const Sighting &sighting : tokens.getSightings(token)) {
      if (countHeaders(sighting.op) == 0)
        continue;
      bool isShared = hasClaims && !isOnlyLoopOfHeader(record, sighting.op);
      give(record, sighting.op, isShared ? withoutClaims() : bag);
      isPlaced = true;
    }
  }
  if (isPlaced)
    return;

  // The blocks may have been lifted into a loop op. That op, and the jumps and
  // constants around it, may have any location from inside.
  for (const Sighting &sighting : tokens.getSightings(witness.cycle->header)) {
    if (!sighting.calls.empty() || getRole(sighting.op) == Role::Loop ||
        (getRole(sighting.op) != Role::Choice &&
         isMemoryEffectFree(sighting.op)))
      continue;
    SmallVector<DimRef> around = getDimsAround(sighting.op);
    if (around.size() > witness.cycle->dimsAbove)
      return give(record, around.front().op,
                  witness.cycle->isUnanimous ? bag : withoutClaims(),
                  around.front().index);
  }

  auto isLatchAgain = [&](Token token, size_t numHeaders) {
    return llvm::any_of(tokens.getSightings(token),
                        [&](const Sighting &sighting) {
                          return countHeaders(sighting.op) >= numHeaders;
                        });
  };
  bool isLifted = llvm::any_of(witness.cycle->edges, [&](Token token) {
    return llvm::any_of(tokens.getSightings(token),
                        [&](const Sighting &sighting) {
                          return getRole(sighting.op) == Role::Loop;
                        });
  });
  Metadata lost = bag;
  auto all = [](const Item &) { return true; };
  if (llvm::any_of(witness.foreignFeeders,
                   [&](Token t) { return isLatchAgain(t, 2); }))
    drop(record, lost, "its back edge is now part of an inner loop's branch",
         all);
  else
    drop(record, lost, "the back edge is gone", all,
         traits.isLowering || isLifted ? Fate::Dropped : Fate::Erased);
}

/// Places a loop op's metadata on the branches that it was lowered to: the bag
/// on the back edge, and the rest on the branch that decides whether to go on.
bool Session::placeOnBranches(Record &record) {
  const LoopWitness &witness = *record.loop;
  llvm::SmallSetVector<Operation *, 8> branches;
  for (Token token :
       llvm::concat<const Token>(ArrayRef(record.token), witness.terminators))
    for (const Sighting &sighting : tokens.getSightings(token))
      if (sighting.op->hasSuccessors())
        branches.insert(sighting.op);

  SmallVector<std::pair<Block *, Operation *>> backEdgesOfLoop;
  for (Operation *branch : branches)
    for (Block *header :
         getBackEdges(branch->getParentRegion()).getHeaders(branch->getBlock()))
      backEdgesOfLoop.emplace_back(header, branch);
  if (backEdgesOfLoop.empty())
    return false;
  Region *region = backEdgesOfLoop.front().first->getParent();
  if (backEdgesOfLoop.size() != witness.dims.size() ||
      llvm::any_of(backEdgesOfLoop, [&](auto edge) {
        return edge.first->getParent() != region;
      })) {
    noteGone(record, Fate::Dropped,
             "its back edges do not match its dimensions");
    return true;
  }
  const BackEdges &edges = getBackEdges(region);
  llvm::sort(backEdgesOfLoop, [&](auto a, auto b) {
    return edges.isEnteredBefore(a.first, b.first);
  });

  auto isTest = [&](Operation *op) { return getRole(op) == Role::Choice; };
  for (auto [dim, edge] : llvm::enumerate(backEdgesOfLoop)) {
    auto [header, latch] = edge;
    Metadata rest = witness.metadata[dim], bag;
    bag.set(Family::Loop, rest.get(Family::Loop));
    rest.set(Family::Loop, nullptr);
    if (!bag.empty())
      give(record, latch, bag, 0, dim);
    if (rest.empty())
      continue;
    Operation *test = &header->back();
    if (!branches.contains(test) || !isTest(test)) {
      const auto *other = llvm::find_if(branches, isTest);
      test = other != branches.end() ? *other : latch;
    }
    // The weights are "iterate, exit", whichever successor comes first.
    if (record.summary->hasProfile && test->getNumSuccessors() == 2 &&
        !edges.leadsBackTo(test->getSuccessor(0), header, latch->getBlock()))
      rest.update([](Family, NamedAttribute item) -> Attribute {
        auto entry = dyn_cast<BranchWeightsAttr>(item.getValue());
        return entry ? entry.withWeights(
                           {entry.getWeights()[1], entry.getWeights()[0]})
                     : item.getValue();
      });
    give(record, test, rest, 0, dim);
  }
  return true;
}
