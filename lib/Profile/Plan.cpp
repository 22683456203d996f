//===- Plan.cpp - What is counted in a function, and where ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

#include "Loops.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;
using CountId = Plan::CountId;
using Place = Plan::Counter::Place;

/// LLVM's records hold the number of sites in 16 bits.
static constexpr size_t kMaxSites = UINT16_MAX;

/// Whether the regions of `op` run on the host, and may write to memory.
static bool admitsCounters(Operation *op) {
  StringRef name = op->getName().getStringRef();
  auto isIn = [&](StringRef prefix) { return name.starts_with(prefix); };
  return op->isRegistered() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         llvm::none_of(ArrayRef<StringRef>{"acc.", "gpu.", "omp.atomic",
                                           "memref.generic_atomic_rmw",
                                           "scf.forall.in_parallel"},
                       isIn);
}

/// Whether the trips of `op` can be computed before it starts.
static bool hasKnownTrips(Operation *op) {
  if (isa<linalg::LinalgOp>(op))
    return true;
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop || !loop.getLoopLowerBounds() || !loop.getLoopUpperBounds() ||
      !loop.getLoopSteps())
    return false;
  return llvm::all_of(getLoopDims(op), [](const LoopDim &dim) {
    Type type = dim.inductionVar ? dim.inductionVar.getType() : Type();
    return type && (type.isIndex() || type.getIntOrFloatBitWidth() <= 64);
  });
}

static bool hasIndirectCallee(CallOpInterface call) {
  auto callee = dyn_cast<Value>(call.getCallableForCallee());
  return callee && isa<FunctionType, LLVM::LLVMPointerType>(callee.getType());
}

namespace {
/// Walks a function with the count of the present point in hand, if there is
/// one, and asks for a counter only where there is none.
class Planner {
public:
  Planner(Plan &plan, FunctionOpInterface function) : plan(plan) {
    function.walk([&](CallOpInterface call) {
      for (Operation *op = call; op != function && callers.insert(op).second;)
        op = op->getParentOp();
    });
    Region &body = function.getFunctionBody();
    countEntries(&body.front());
    visit(body);
  }

private:
  CountId addCounter(Plan::Counter counter) {
    plan.counts.push_back({plan.counters.size()});
    plan.counters.push_back(counter);
    return plan.counts.size() - 1;
  }

  CountId subtract(CountId whole, CountId part) {
    plan.counts.push_back({std::nullopt, whole, part});
    return plan.counts.size() - 1;
  }

  CountId countEntries(Block *block) {
    return entries[block] = addCounter({Place::Entry, nullptr, block});
  }

  CountId countExecutions(Operation *op) {
    if (!current)
      current = addCounter({Place::Before, op});
    return *current;
  }

  void visit(Region &region) {
    for (Block &block : region) {
      auto known = entries.find(&block);
      current =
          known != entries.end() ? std::optional(known->second) : std::nullopt;
      for (Operation &op : block)
        visit(&op);
    }
  }

  void visit(Operation *op) {
    bool isEntered = op->getNumRegions() != 0 && admitsCounters(op);
    bool isCountedLoop = isEntered && isUnwrappedLoop(op);
    planSizes(op);
    if (isCountedLoop)
      planLoop(op);
    else if (auto choice = dyn_cast<ChoiceOpInterface>(op))
      planChoice(op, choice.getChoice());
    else if (auto call = dyn_cast<CallOpInterface>(op))
      planCall(call);
    else if (op->getNumSuccessors() == 1 && current)
      noteEdge(op->getSuccessor(0), *current);

    std::optional<CountId> before = current;
    if (isCountedLoop)
      enclosingLoops.push_back({op, *before});
    if (isEntered)
      for (Region &region : op->getRegions())
        visit(region);
    if (isCountedLoop)
      enclosingLoops.pop_back();
    // A call may never return.
    current = callers.contains(op) ? std::nullopt : before;
  }

  void noteEdge(Block *successor, CountId count) {
    if (successor->getSinglePredecessor())
      entries.try_emplace(successor, count);
  }

  void planCall(CallOpInterface call) {
    CountId count = countExecutions(call);
    plan.weighted.push_back({call, {count}});
    if (hasIndirectCallee(call) && plan.targetSites.size() < kMaxSites)
      plan.targetSites.push_back({call, std::nullopt, count});
  }

  void planLoop(Operation *op) {
    Plan::Loop loop = {op, {countExecutions(op)}};
    auto loopLike = dyn_cast<LoopLikeOpInterface>(op);
    Region &body =
        loopLike ? *loopLike.getLoopRegions().back() : op->getRegion(0);
    unsigned numDims = getLoopDims(op).size();
    if (numDims == 0 || body.empty())
      return;
    // A loop that calls may be left long before its bound.
    if (hasKnownTrips(op) && (numDims > 1 || !callers.contains(op))) {
      for (unsigned dim = 0; dim < numDims; ++dim)
        loop.counts.push_back(addCounter({Place::Trips, op, nullptr, dim}));
      entries[&body.front()] = loop.counts.back();
    } else {
      loop.counts.push_back(countEntries(&body.front()));
    }
    plan.loops.push_back(loop);
  }

  CountId countEdge(Operation *op, unsigned index) {
    Block *successor = op->getSuccessor(index);
    if (successor->getSinglePredecessor())
      return countEntries(successor);
    return addCounter({Place::Edge, op, nullptr, index});
  }

  void planChoice(Operation *op, const Choice &choice) {
    SmallVector<CountId, 2> weights;
    if (choice.cases) {
      for (Region *region : choice.regions)
        weights.push_back(countEntries(&region->front()));
      for (unsigned index = 0; index < op->getNumSuccessors(); ++index)
        weights.push_back(countEdge(op, index));
    } else if (isWorthCounting(op, choice)) {
      weights = countBothArms(op, choice);
    }
    if (weights.size() == choice.getNumArms())
      plan.weighted.push_back({op, weights});
  }

  static bool isWorthCounting(Operation *op, const Choice &choice) {
    if (!choice.regions.empty())
      return true;
    if (!choice.condition || !choice.condition.getType().isInteger(1))
      return false;
    // The loop has the weights of its own condition, and a counter among the
    // arithmetic of a linalg op would keep it from being vectorized.
    return op->hasSuccessors() || (!op->hasTrait<OpTrait::IsTerminator>() &&
                                   !isa<linalg::LinalgOp>(op->getParentOp()));
  }

  SmallVector<CountId, 2> countBothArms(Operation *op, const Choice &choice) {
    CountId total = countExecutions(op);
    auto isSoleWayInto = [&](unsigned index) {
      return op->hasSuccessors() &&
             op->getSuccessor(index)->getSinglePredecessor();
    };
    unsigned counted = isSoleWayInto(1) && !isSoleWayInto(0) ? 1 : 0;
    SmallVector<CountId, 2> weights(2);
    if (!choice.regions.empty())
      weights[0] = countEntries(&choice.regions[0]->front());
    else if (isSoleWayInto(counted))
      weights[counted] = countEdge(op, counted);
    else
      weights[0] = addCounter({Place::Condition, op});
    weights[1 - counted] = subtract(total, weights[counted]);

    if (op->hasSuccessors())
      noteEdge(op->getSuccessor(1 - counted), weights[1 - counted]);
    else if (choice.regions.size() > 1 && !choice.regions[1]->empty())
      entries[&choice.regions[1]->front()] = weights[1];
    return weights;
  }

  void planSizes(Operation *op) {
    for (SizeRef ref : getSizeRefs(op))
      if (std::optional<Size> size = Size::resolve(op, ref))
        planSize(op, ref, *size);
    if ((getMemOpLength(op) || getCopiedElementSize(op)) &&
        plan.sizeSites.size() < kMaxSites)
      plan.sizeSites.push_back({op, std::nullopt, countExecutions(op)});
  }

  /// Samples a size once for all the loops in which it cannot change.
  void planSize(Operation *op, SizeRef ref, Size size) {
    const auto *outermost = llvm::find_if(enclosingLoops, [&](auto loop) {
      return size.isDefinedOutside(loop.first);
    });
    bool isHoisted = outermost != enclosingLoops.end();
    Operation *anchor = isHoisted ? outermost->first : op;
    auto known = siteOfSize.find({anchor, size.getKey()});
    bool isNew = known == siteOfSize.end();
    // An access only adds what the loops around it have not told.
    if (op->getNumRegions() == 0 && acceptsStaticShapes(op) &&
        (!isHoisted || !isNew))
      return;
    if (isNew) {
      if (plan.sizeSites.size() == kMaxSites)
        return;
      known =
          siteOfSize.try_emplace({anchor, size.getKey()}, plan.sizeSites.size())
              .first;
      plan.sizeSites.push_back(
          {anchor, size, isHoisted ? outermost->second : countExecutions(op)});
    }
    plan.sizeUses.push_back({op, ref, known->second});
  }

  Plan &plan;
  std::optional<CountId> current;
  DenseMap<Block *, CountId> entries;
  /// The ops that are calls or hold one.
  DenseSet<Operation *> callers;
  /// Outermost first, each with the count of its entries.
  SmallVector<std::pair<Operation *, CountId>> enclosingLoops;
  DenseMap<std::pair<Operation *, Size::Key>, unsigned> siteOfSize;
};
} // namespace

Plan::Plan(FunctionOpInterface function) { Planner planner(*this, function); }

bool Plan::fits(const llvm::InstrProfRecord &record) const {
  return record.Counts.size() == counters.size() &&
         record.getNumValueSites(llvm::IPVK_IndirectCallTarget) ==
             targetSites.size() &&
         record.getNumValueSites(llvm::IPVK_MemOPSize) == sizeSites.size();
}

std::vector<uint64_t> Plan::evaluate(ArrayRef<uint64_t> counterValues) const {
  std::vector<uint64_t> values;
  for (const Count &count : counts) {
    if (count.counter) {
      values.push_back(counterValues[*count.counter]);
      continue;
    }
    // Threads that race on plain counters can leave a part above its whole.
    uint64_t whole = values[count.whole];
    values.push_back(whole - std::min(whole, values[count.part]));
  }
  return values;
}
