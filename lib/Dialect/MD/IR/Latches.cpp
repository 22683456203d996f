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
    if (visits.try_emplace(successor, ++clock, 0).second)
      path.emplace_back(successor, 0);
  }
}

bool BackEdges::isBackEdge(Block *from, Block *to) const {
  auto [fromEntered, fromLeft] = visits.lookup(from);
  auto [toEntered, toLeft] = visits.lookup(to);
  return fromEntered != 0 && toEntered <= fromEntered && fromLeft <= toLeft;
}

SmallVector<Block *, 1> BackEdges::getHeaders(Block *block) const {
  SmallVector<Block *, 1> headers;
  for (Block *successor : block->getSuccessors())
    if (isBackEdge(block, successor))
      headers.push_back(successor);
  llvm::sort(headers,
             [&](Block *a, Block *b) { return isEnteredBefore(b, a); });
  headers.erase(llvm::unique(headers), headers.end());
  return headers;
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
  Attribute bag = getLoop(branch);
  // One of the predecessors enters the loop, so one that differs is no sign.
  auto differs = [&](Block *block) { return getLoop(&block->back()) != bag; };
  if (!llvm::hasNItemsOrMore(header->pred_begin(), header->pred_end(), 2,
                             differs))
    return;

  auto &state = md::detail::DialectState::get(branch->getContext());
  std::unique_lock<std::mutex> lock(state.mutex);
  if (state.warnedLatches.contains({branch->getLoc(), bag}))
    return;
  SmallVector<Operation *, 2> latches =
      BackEdges(*header->getParent()).getLatches(header);
  if (!llvm::is_contained(latches, branch) ||
      llvm::all_equal(llvm::map_range(latches, getLoop)))
    return;
  for (Operation *latch : latches)
    state.warnedLatches.insert({latch->getLoc(), getLoop(latch)});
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
