//===- Latches.cpp - Back edges in a region of blocks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Latches.h"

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

/// The bag on the branch that ends `block`, or null.
static Attribute getBranchBag(Block *block) {
  if (block->getNumSuccessors() == 0)
    return {};
  return block->back().getDiscardableAttr(getAttrName(Family::Loop));
}

/// Whether `header` has a way in and two more edges, which differ in their
/// bags.
static bool mayHaveLatchesThatDisagree(Block &header) {
  return llvm::hasNItemsOrMore(header.pred_begin(), header.pred_end(), 3) &&
         !llvm::all_equal(
             llvm::map_range(header.getPredecessors(), getBranchBag));
}

/// The nearest place in a source file: that of `branch`, of another latch, or
/// of an op around them.
static Location findPlace(Operation *branch, ArrayRef<Operation *> latches) {
  SmallVector<Operation *> candidates = {branch};
  llvm::append_range(candidates, latches);
  for (Operation *op = branch->getParentOp(); op; op = op->getParentOp())
    candidates.push_back(op);
  for (Operation *op : candidates)
    if (op->getLoc()->findInstanceOf<FileLineColRange>())
      return op->getLoc();
  return branch->getLoc();
}

static void warnIfBagsDiffer(ArrayRef<Operation *> latches) {
  if (llvm::all_equal(llvm::map_range(latches, getLoop)))
    return;
  Operation *branch = *llvm::find_if(
      latches, [](Operation *latch) { return !getLoop(latch).empty(); });
  Location loc = findPlace(branch, latches);
  auto &state = md::detail::DialectState::get(branch->getContext());
  Attribute place = md::detail::getWarningPlace(branch, loc);
  std::unique_lock<std::mutex> lock(state.mutex);
  if (!state.warnedLatches.insert({place, getLoop(branch)}).second)
    return;
  lock.unlock();

  InFlightDiagnostic warning = emitWarning(loc);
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
  Region *region = branch->getParentRegion();
  if (branch->getNumSuccessors() == 0 || !region)
    return;
  // The region's last branch with a bag does the work for all.
  for (Block *block = branch->getBlock()->getNextNode(); block;
       block = block->getNextNode())
    if (getBranchBag(block))
      return;

  std::optional<BackEdges> edges;
  for (Block &header : *region) {
    if (!mayHaveLatchesThatDisagree(header))
      continue;
    if (!edges)
      edges.emplace(*region);
    warnIfBagsDiffer(edges->getLatches(&header));
  }
}
