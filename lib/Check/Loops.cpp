//===- Loops.cpp - Telling the runtime of iterations ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Function.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/Wrappers.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

static LoopAttr eraseClaims(LoopAttr bag) {
  return bag.erase(keys::kParallel)
      .erase(keys::kParallelAccesses)
      .erase(kClaimKey);
}

namespace {
class LoopInstrumenter {
public:
  explicit LoopInstrumenter(CheckedFunction &function) : function(function) {}

  void visit(Region &region);

private:
  /// What the runtime is told of one loop.
  struct Loop {
    std::optional<LoopClaim> claim;
    uint64_t claims = kClaimsNothing;
  };

  LoopClaim getClaim(LoopAttr bag, Operation *op, unsigned dim) const;
  Loop addLoop(LoopAttr bag, Operation *op, unsigned dim,
               ArrayRef<Block *> blocks);
  void iterate(Emitter &emitter, StringRef entry, const Loop &loop,
               const Frame &frame, unsigned depth, Value inductionVar);
  void visitNest(Operation *nest, ArrayRef<Block *> blocks);
  void visitBlocks(Region &region);

  CheckedFunction &function;
  uint64_t numLoops = 0;
};
} // namespace

LoopClaim LoopInstrumenter::getClaim(LoopAttr bag, Operation *op,
                                     unsigned dim) const {
  const std::vector<LoopClaim> &claims = function.plan.claims;
  if (auto index = dyn_cast_if_present<IntegerAttr>(bag.lookup(kClaimKey));
      index && index.getValue().ult(claims.size()))
    return claims[index.getInt()];
  return {describeClaim(
      op, dim, bag.getParallel() == true ? "parallel" : "parallel_accesses")};
}

/// Counts a loop around each of `blocks`, the first of which is its header.
LoopInstrumenter::Loop LoopInstrumenter::addLoop(LoopAttr bag, Operation *op,
                                                 unsigned dim,
                                                 ArrayRef<Block *> blocks) {
  Loop loop;
  if (hasClaim(bag))
    loop = {getClaim(bag, op, dim),
            bag.getParallel() == true ? kClaimsAll : kClaimsGroups};
  if (loop.claims == kClaimsGroups && !function.isInOwnFrame(op)) {
    function.plan.listUnchecked(op->getLoc(), "parallel_accesses",
                                "other threads run this loop");
    loop = {};
  }
  if (loop.claims == kClaimsGroups) {
    GroupedLoop grouped = {getListed(bag.lookup(keys::kParallelAccesses)),
                           function.depths[blocks.front()], function.addHold()};
    Emitter entry = function.atEntry();
    entry.call("startZone", {function.getThread(op),
                             function.getHoldPosition(entry, grouped.hold)});
    for (Block *block : blocks)
      function.groupedLoops[block].push_back(grouped);
  }
  for (Block *block : blocks)
    ++function.depths[block];
  return loop;
}

void LoopInstrumenter::iterate(Emitter &emitter, StringRef entry,
                               const Loop &loop, const Frame &frame,
                               unsigned depth, Value inductionVar) {
  bool isSigned = !loop.claim || !loop.claim->countsUnsigned;
  emitter.call(
      entry,
      {frame.thread, emitter.add(frame.position, depth),
       emitter.getNumber(numLoops++),
       loop.claim ? emitter.getFact(loop.claim->statement) : nullptr,
       emitter.getNumber(loop.claims),
       inductionVar ? emitter.toNumber(inductionVar, isSigned) : nullptr});
}

/// A nest of OpenMP's, which goes to LLVM as it is.
void LoopInstrumenter::visitNest(Operation *nest, ArrayRef<Block *> blocks) {
  AuditLog log(nest->getContext());
  moveFromWrappers(nest, "md-check-facts", log);
  (void)log.emit();
  SmallVector<LoopDim, 2> dims = getLoopDims(nest);
  SmallVector<LoopAttr, 2> bags = getLoop(nest).splitByDimension(dims.size());
  if (llvm::none_of(bags, hasClaim))
    return;
  Operation *outermost = nest;
  while (isa<LoopWrapperOpInterface>(outermost->getParentOp()))
    outermost = outermost->getParentOp();

  const Frame &frame = function.getFrame(blocks.front());
  Emitter emitter = function.atStart(blocks.front(), nest->getLoc());
  for (auto [index, dim, bag] : llvm::enumerate(dims, bags)) {
    unsigned depth = function.depths[blocks.front()];
    iterate(emitter, "iterateInNest", addLoop(bag, nest, index, blocks), frame,
            depth, dim.inductionVar);
    bag = eraseClaims(bag);
  }
  setMetadata(nest, Family::Loop, LoopAttr::joinDimensions(bags));
  Emitter end = function.after(outermost);
  end.call("leave",
           {frame.thread, function.getPosition(end, outermost->getBlock())});
}

void LoopInstrumenter::visitBlocks(Region &region) {
  SmallVector<Operation *> branches;
  for (Block &block : region)
    if (block.getNumSuccessors() != 0)
      if (LoopAttr bag = getLoop(&block.back()); eraseClaims(bag) != bag)
        branches.push_back(&block.back());

  DenseSet<Block *> headers;
  if (!branches.empty()) {
    BackEdges edges(region);
    DominanceInfo dominance;
    auto isOneLoop = [&](Block *header, LoopAttr bag) {
      return llvm::all_of(edges.getLatches(header), [&](Operation *latch) {
        return getLoop(latch) == bag &&
               edges.getHeaders(latch->getBlock()).size() == 1 &&
               dominance.dominates(header, latch->getBlock());
      });
    };
    SmallVector<Block *> sorted;
    for (Operation *branch : branches) {
      LoopAttr bag = getLoop(branch);
      auto found = edges.getHeaders(branch->getBlock());
      if (found.empty() || (!hasClaim(bag) && !bag.lookup(kClaimKey)))
        continue;
      if (hasClaim(bag) && isOneLoop(found.front(), bag)) {
        if (headers.insert(found.front()).second)
          sorted.push_back(found.front());
        continue;
      }
      Statement statement = getClaim(bag, branch, 0).statement;
      function.plan.listUnchecked(
          statement.loc, statement.key,
          hasClaim(bag) ? "the loop has several entries, or its latches "
                          "disagree or also belong to another loop"
                        : "lowering has dropped it");
    }
    llvm::sort(sorted,
               [&](Block *a, Block *b) { return edges.isEnteredBefore(a, b); });

    for (Block *header : sorted) {
      Operation *latch = edges.getLatches(header).front();
      unsigned depth = function.depths[header];
      Loop loop =
          addLoop(getLoop(latch), latch, 0, edges.getLoopBlocks(header));
      // Lowering makes it the first argument.
      bool hasInductionVar = loop.claim && loop.claim->hasInductionVar &&
                             header->getNumArguments() != 0 &&
                             header->getArgument(0).getType().isInteger();
      Emitter emitter = function.atStart(header, latch->getLoc());
      iterate(emitter, "iterate", loop, function.getFrame(header), depth,
              hasInductionVar ? header->getArgument(0) : nullptr);
    }
    for (Operation *branch : branches)
      setMetadata(branch, Family::Loop, eraseClaims(getLoop(branch)));
  }

  // A header closes the loops that were left for it. An exception may have left
  // those of callees too.
  for (Block &block : region) {
    unsigned depth = function.depths[&block];
    bool isExit = llvm::any_of(block.getPredecessors(), [&](Block *from) {
      return function.depths[from] > depth;
    });
    if ((isExit && !headers.contains(&block)) ||
        isa<LLVM::LandingpadOp>(block.front())) {
      Emitter emitter = function.atStart(&block, block.front().getLoc());
      emitter.call("leave", {function.getFrame(&block).thread,
                             function.getPosition(emitter, &block)});
    }
  }
}

void LoopInstrumenter::visit(Region &region) {
  Operation *owner = region.getParentOp();
  SmallVector<Block *> blocks =
      llvm::to_vector(llvm::make_pointer_range(region));
  if (function.getFrame(blocks.front()).region != &region) {
    unsigned depth = function.depths.lookup(owner->getBlock());
    auto grouped = function.groupedLoops.lookup(owner->getBlock());
    for (Block *block : blocks) {
      function.depths[block] = depth;
      if (!grouped.empty())
        function.groupedLoops[block] = grouped;
    }
    if (isa<LoopWrapperOpInterface>(owner->getParentOp()) &&
        !isa<LoopWrapperOpInterface>(owner) && isLoop(owner))
      visitNest(owner, blocks);
  }
  if (!region.hasOneBlock())
    visitBlocks(region);
}

void check::instrumentLoops(CheckedFunction &function) {
  LoopInstrumenter instrumenter(function);
  for (Region *region : function.regions)
    instrumenter.visit(*region);
}
