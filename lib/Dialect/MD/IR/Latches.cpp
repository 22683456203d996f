//===- Latches.cpp - Back edges in a region of blocks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/Latches.h"

#include "DialectState.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;

BackEdges::BackEdges(Region &region) {
  if (region.empty())
    return;
  unsigned clock = 0;
  SmallVector<std::pair<Block *, unsigned>> path = {{&region.front(), 0}};
  visits[&region.front()].first = ++clock;
  while (!path.empty()) {
    auto &[block, next] = path.back();
    if (next == block->getNumSuccessors()) {
      visits[block].second = ++clock;
      path.pop_back();
      continue;
    }
    Block *successor = block->getSuccessor(next++);
    auto [visit, isNew] = visits.try_emplace(successor, ++clock, 0);
    if (isNew)
      path.emplace_back(successor, 0);
    else if (visit->second.second == 0)
      headersOf[block].push_back(successor);
  }
  for (auto &[block, headers] : headersOf) {
    llvm::sort(headers,
               [&](Block *a, Block *b) { return isEnteredBefore(b, a); });
    headers.erase(llvm::unique(headers), headers.end());
  }
}

bool BackEdges::isBackEdge(Block *from, Block *to) const {
  auto [fromEntered, fromLeft] = visits.lookup(from);
  auto [toEntered, toLeft] = visits.lookup(to);
  return fromEntered != 0 && toEntered <= fromEntered && fromLeft <= toLeft;
}

SmallVector<Operation *, 2> BackEdges::getLatches(Block *header) const {
  SmallVector<Operation *, 2> latches;
  for (Block *predecessor : header->getPredecessors())
    if (isBackEdge(predecessor, header))
      latches.push_back(&predecessor->back());
  llvm::sort(latches, [&](Operation *a, Operation *b) {
    return isEnteredBefore(a->getBlock(), b->getBlock());
  });
  latches.erase(llvm::unique(latches), latches.end());
  return latches;
}

SmallVector<Block *> BackEdges::getLoopBlocks(Block *header) const {
  SetVector<Block *> blocks;
  blocks.insert(header);
  for (Operation *latch : getLatches(header))
    blocks.insert(latch->getBlock());
  // Only blocks that the search reached through the header are in its loop.
  for (size_t i = 1; i < blocks.size(); ++i)
    for (Block *predecessor : blocks[i]->getPredecessors())
      if (isBackEdge(predecessor, header))
        blocks.insert(predecessor);
  SmallVector<Block *> sorted(blocks.getArrayRef());
  llvm::sort(sorted, [&](Block *a, Block *b) {
    return visits.lookup(a).second > visits.lookup(b).second;
  });
  return sorted;
}

bool BackEdges::leadsBackTo(Block *block, Block *header, Block *latch) const {
  // Mostly the search came to the latch through the block.
  return block == header || isBackEdge(latch, block) ||
         llvm::is_contained(getLoopBlocks(header), block);
}

static void warnAboutHeader(Operation *branch, Block *header) {
  auto getBag = [](Block *block) {
    return block->back().getDiscardableAttr(getAttrName(Family::Loop));
  };
  // The first branch with a bag does the work for all.
  if (*llvm::find_if(header->getPredecessors(), getBag) != branch->getBlock())
    return;
  // One of the predecessors enters the loop, so one that differs is no sign.
  auto differs = [&](Block *block) {
    return getBag(block) != getBag(branch->getBlock());
  };
  if (!llvm::hasNItemsOrMore(header->pred_begin(), header->pred_end(), 2,
                             differs))
    return;

  SmallVector<Operation *, 2> latches =
      BackEdges(*header->getParent()).getLatches(header);
  if (llvm::all_equal(llvm::map_range(latches, getLoop)))
    return;
  branch = *llvm::find_if(
      latches, [](Operation *latch) { return !getLoop(latch).empty(); });
  auto &state = md::detail::DialectState::get(branch->getContext());
  std::unique_lock<std::mutex> lock(state.mutex);
  if (!state.warnedLatches.insert({branch->getLoc(), getLoop(branch)}).second)
    return;
  lock.unlock();

  InFlightDiagnostic warning = emitWarning(branch->getLoc());
  warning << "the latches of this loop disagree, so LLVM will ignore their "
             "properties; --md-unify-latches gives them one bag";
  for (Operation *latch : latches) {
    Diagnostic &note = warning.attachNote(latch->getLoc());
    if (getLoop(latch).empty())
      note << "this latch has no bag";
    else
      note << "this latch has " << getLoop(latch);
  }
}

void md::warnIfLatchesDisagree(Operation *branch) {
  // The verifier has not yet vouched for the other blocks.
  for (Block *successor : branch->getSuccessors())
    if (successor->getParent() == branch->getParentRegion())
      warnAboutHeader(branch, successor);
}
