//===- Counts.cpp - How often code ran, judging by md.prof ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Counts.h"

#include "Loops.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

ArrayRef<uint64_t> profile::getMeasuredWeights(Operation *op) {
  auto prof = op->getAttrOfType<ProfAttr>(getAttrName(Family::Prof));
  BranchWeightsAttr weights = prof ? prof.getBranchWeights() : nullptr;
  if (!weights || weights.getExpected())
    return {};
  return weights.getWeights();
}

static uint64_t sum(ArrayRef<uint64_t> counts) {
  uint64_t total = 0;
  for (uint64_t count : counts)
    total = llvm::SaturatingAdd(total, count);
  return total;
}

/// The weights of the successors of `terminator`, if it has one for each.
static ArrayRef<uint64_t> getSuccessorWeights(Operation *terminator) {
  ArrayRef<uint64_t> weights = getMeasuredWeights(terminator);
  return weights.size() == terminator->getNumSuccessors()
             ? weights
             : ArrayRef<uint64_t>();
}

BlockCounts::BlockCounts(FunctionOpInterface function) {
  EntryCountAttr entry = getProf(function).getEntryCount();
  compute(function.getFunctionBody(),
          entry ? OptionalCount(entry.getCount()) : std::nullopt);
}

OptionalCount BlockCounts::get(Block *block) const {
  auto found = counts.find(block);
  return found != counts.end() ? OptionalCount(found->second) : std::nullopt;
}

OptionalCount BlockCounts::getEdge(Operation *terminator,
                                   unsigned index) const {
  if (ArrayRef<uint64_t> weights = getSuccessorWeights(terminator);
      !weights.empty())
    return weights[index];
  OptionalCount total = get(terminator->getBlock());
  // An invoke is taken to return.
  if (isCall(terminator))
    return index == 0 ? total : 0;
  if (terminator->getNumSuccessors() == 1)
    return total;
  // A branch that never ran has no weights.
  auto entry = get(&terminator->getParentRegion()->front());
  return total == 0 || entry == 0 ? OptionalCount(0) : std::nullopt;
}

OptionalCount BlockCounts::getIterations(Operation *loop) const {
  if (ArrayRef<uint64_t> weights = getMeasuredWeights(loop); !weights.empty())
    return weights[0];
  return get(loop->getBlock()) == 0 ? OptionalCount(0) : std::nullopt;
}

void BlockCounts::computeRegions(Operation *op) {
  OptionalCount executions = get(op->getBlock());
  ArrayRef<uint64_t> weights = getMeasuredWeights(op);
  if (auto choiceOp = dyn_cast<ChoiceOpInterface>(op);
      choiceOp && executions != 0) {
    Choice choice = choiceOp.getChoice();
    for (auto [index, arm] : llvm::enumerate(choice.regions))
      compute(*arm, index < weights.size() ? OptionalCount(weights[index])
                                           : std::nullopt);
    return;
  }
  for (Region &region : op->getRegions()) {
    // All regions of a loop but the last test whether to go on.
    bool isTest = &region != &op->getRegions().back() && !weights.empty();
    if (isUnwrappedLoop(op))
      compute(region, isTest ? sum(weights) : getIterations(op));
    else
      compute(region, executions);
  }
}

void BlockCounts::compute(Region &region, OptionalCount entries) {
  if (region.empty())
    return;
  // A block is known once all edges into it are, or from its own weights.
  DenseMap<Block *, std::pair<unsigned, uint64_t>> inflows;
  SmallVector<Block *> worklist;
  auto learn = [&](Block *block, uint64_t count) {
    if (counts.try_emplace(block, count).second)
      worklist.push_back(block);
  };
  if (entries)
    learn(&region.front(), *entries);
  for (Block &block : region) {
    inflows[&block].first = llvm::range_size(block.getPredecessors());
    if (block.getNumSuccessors() > 1)
      if (ArrayRef<uint64_t> weights = getSuccessorWeights(&block.back());
          !weights.empty())
        learn(&block, sum(weights));
    if (entries == 0 || (block.hasNoPredecessors() && !block.isEntryBlock()))
      learn(&block, 0);
  }
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    for (auto [index, successor] : llvm::enumerate(block->getSuccessors())) {
      OptionalCount edge = getEdge(&block->back(), index);
      if (!edge)
        continue;
      auto &[unknown, total] = inflows[successor];
      total = llvm::SaturatingAdd(total, *edge);
      if (--unknown == 0)
        learn(successor, total);
    }
  }

  for (Block &block : region) {
    uint64_t count = get(&block).value_or(0);
    for (Operation &op : block) {
      opsRun = llvm::SaturatingAdd(opsRun, count);
      if (op.getNumRegions() != 0)
        computeRegions(&op);
    }
  }
}

static std::optional<CountedLoop> countBlockLoop(Block *header,
                                                 const BackEdges &backEdges,
                                                 const BlockCounts &counts) {
  CountedLoop loop = {&header->back(), backEdges.getLatches(header), 0, 0};
  OptionalCount total = counts.get(header);
  if (loop.latches.empty() || !total)
    return std::nullopt;
  uint64_t repeats = 0;
  for (Operation *latch : loop.latches)
    for (auto [index, successor] : llvm::enumerate(latch->getSuccessors())) {
      OptionalCount edge =
          successor == header ? counts.getEdge(latch, index) : 0;
      if (!edge)
        return std::nullopt;
      repeats = llvm::SaturatingAdd(repeats, *edge);
    }
  loop.entries = *total - std::min(*total, repeats);
  // Where no latch decides, the last pass through the header only leaves.
  bool testsAtTop = header->getNumSuccessors() > 1 &&
                    llvm::all_of(loop.latches, [](Operation *latch) {
                      return latch->getNumSuccessors() == 1;
                    });
  loop.iterations = testsAtTop ? repeats : *total;
  return loop;
}

static void addLoops(Region &region, const BlockCounts &counts,
                     SmallVectorImpl<CountedLoop> &loops) {
  std::optional<BackEdges> backEdges;
  if (!region.empty() && !region.hasOneBlock())
    backEdges.emplace(region);
  for (Block &block : region) {
    if (backEdges)
      if (auto loop = countBlockLoop(&block, *backEdges, counts))
        loops.push_back(*loop);
    for (Operation &op : block) {
      if (OptionalCount iterations =
              isUnwrappedLoop(&op) ? counts.getIterations(&op) : std::nullopt) {
        // For an op that stands for a nest, these are of the innermost loop.
        ArrayRef<uint64_t> weights = getMeasuredWeights(&op);
        loops.push_back(
            {&op, {}, weights.size() == 2 ? weights[1] : 0, *iterations});
      }
      for (Region &nested : op.getRegions())
        addLoops(nested, counts, loops);
    }
  }
}

SmallVector<CountedLoop> profile::getCountedLoops(FunctionOpInterface function,
                                                  const BlockCounts &counts) {
  SmallVector<CountedLoop> loops;
  addLoops(function.getFunctionBody(), counts, loops);
  return loops;
}
