//===- LoweredLoops.cpp - Loops that became branches ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

bool md::detail::placeLoopOnBranches(const Record &record,
                                     const LoopWitness &witness,
                                     const Placing &placing) {
  const PassAccount &pass = placing.pass;
  Placement &placement = placing.placement;
  llvm::SmallSetVector<Operation *, 8> branches;
  for (Token token :
       llvm::concat<const Token>(ArrayRef(record.token), witness.terminators))
    for (const Occurrence &occurrence : pass.find(token))
      if (occurrence.op->hasSuccessors())
        branches.insert(occurrence.op);

  SmallVector<std::pair<Block *, Operation *>> backEdgesOfLoop;
  for (Operation *branch : branches)
    for (Block *header : pass.getNests()
                             .getBackEdges(branch->getParentRegion())
                             .getHeaders(branch->getBlock()))
      backEdgesOfLoop.emplace_back(header, branch);
  if (backEdgesOfLoop.empty())
    return false;
  Region *region = backEdgesOfLoop.front().first->getParent();
  if (backEdgesOfLoop.size() != witness.dims.size() ||
      llvm::any_of(backEdgesOfLoop, [&](auto edge) {
        return edge.first->getParent() != region;
      })) {
    placement.noteGone(record, Fate::Dropped,
                       "its back edges do not match its dimensions");
    return true;
  }
  const BackEdges &edges = pass.getNests().getBackEdges(region);
  llvm::sort(backEdgesOfLoop, [&](auto a, auto b) {
    return edges.isEnteredBefore(a.first, b.first);
  });

  auto isTest = [&](Operation *op) { return pass.getRole(op) == Role::Choice; };
  for (auto [dim, edge] : llvm::enumerate(backEdgesOfLoop)) {
    auto [header, latch] = edge;
    Slot slot = {0, static_cast<unsigned>(dim)};
    Metadata rest = witness.metadata[dim], bag;
    bag.set(Family::Loop, rest.get(Family::Loop));
    rest.set(Family::Loop, nullptr);
    if (!bag.empty())
      placement.give(record, latch, bag, slot);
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
      rest.update([&](Family family, NamedAttribute item) {
        return record.getKinds()
            .lookup(family, item.getName())
            .changeArms(item.getValue(), {{1, 0}, 2});
      });
    placement.give(record, test, rest, slot);
  }
  return true;
}
