//===- Nest.cpp - What varies in a nest, and how --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#include "md/Analysis/Buffers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

/// The most pairs of buffers that are compared at run time.
static constexpr size_t kMaxOverlapChecks = 16;
/// Shuffles are cheap within this many bits of a vector, on every target.
static constexpr unsigned kShuffleBits = 128;
static constexpr int64_t kMaxRowLength = 8;

std::optional<int64_t> outer::getConstantTrips(scf::ForOp loop) {
  std::optional<APInt> trips = loop.getStaticTripCount();
  if (!trips || !trips->isIntN(31))
    return std::nullopt;
  return trips->getZExtValue();
}

unsigned outer::getLaneBits(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

/// Whether a vector of these lies in memory as an array of them does.
static bool packsLikeArray(Type element) {
  unsigned bits = getLaneBits(element);
  return bits >= 8 && bits <= 64 && llvm::isPowerOf2_32(bits);
}

bool outer::takesVectors(Operation *op) {
  // LLVM's `powi` has one exponent for all lanes.
  return OpTrait::hasElementwiseMappableTraits(op) &&
         isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) &&
         !isa<math::FPowIOp, math::IPowIOp>(op);
}

bool outer::hasStores(Block *block) {
  return block->walk([](memref::StoreOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

Nest::~Nest() {
  if (holder)
    holder.erase();
}

void Nest::keepSurroundings() {
  op.erase();
  Block &setup = holder.getRegion().front();
  for (Operation &unused : llvm::make_early_inc_range(llvm::reverse(setup)))
    if (unused.getNumRegions() == 0 && isOpTriviallyDead(&unused))
      unused.erase();
  holder->getBlock()->getOperations().splice(holder->getIterator(),
                                             setup.getOperations());
}

bool Nest::isStructured() const {
  return isa<linalg::LinalgOp>(band.getRoot());
}

bool Nest::contains(Value value) const {
  return op && op->isAncestor(value.getParentRegion()->getParentOp());
}

SmallVector<std::pair<const Buffer *, const Buffer *>>
Nest::getOverlaps() const {
  SmallVector<std::pair<const Buffer *, const Buffer *>> pairs;
  for (const Buffer &a : llvm::make_second_range(buffers))
    for (const Buffer &b : llvm::make_second_range(buffers))
      if (&a < &b && (a.isWritten || b.isWritten) &&
          mayOverlap(a.source, b.source))
        pairs.emplace_back(&a, &b);
  return pairs;
}

//===----------------------------------------------------------------------===//
// Accumulators
//===----------------------------------------------------------------------===//

static Value getIndexOf(Operation *access) {
  return access->getOperands().back();
}

/// Whether two pure computations give the same value.
static bool areEqual(Value a, Value b, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 16;
  if (a == b)
    return true;
  Operation *x = a.getDefiningOp(), *y = b.getDefiningOp();
  return x && y && depth < kMaxDepth && x->getNumResults() == 1 &&
         x->getNumRegions() == 0 && isMemoryEffectFree(x) &&
         OperationEquivalence::isEquivalentTo(
             x, y,
             [&](Value p, Value q) {
               return success(areEqual(p, q, depth + 1));
             },
             nullptr, OperationEquivalence::IgnoreLocations);
}

/// Carries the one element of `flat` that `loop` updates, if there is one, as a
/// value. Returns the loop that takes its place.
scf::ForOp Nest::promoteIn(scf::ForOp loop, Value flat) {
  SmallVector<Operation *> accesses;
  loop.walk([&](Operation *access) {
    if (llvm::is_contained(access->getOperands(), flat))
      accesses.push_back(access);
  });
  if (llvm::none_of(accesses, llvm::IsaPred<memref::StoreOp>))
    return loop;
  Value index = getIndexOf(accesses.front());
  if (!loop.isDefinedOutsideOfLoop(index) ||
      !llvm::all_of(accesses, [&](Operation *access) {
        return access->getParentOp() == loop &&
               areEqual(getIndexOf(access), index);
      }))
    return loop;

  // The element may not exist if the loop does not run, unless it is an output
  // of a linalg op.
  IRRewriter rewriter(op);
  auto structured = dyn_cast<linalg::LinalgOp>(band.getRoot());
  if (getConstantTrips(loop).value_or(0) == 0 &&
      !(structured &&
        llvm::all_of(structured.getDpsInitsMutable(), [&](OpOperand &output) {
          return structured.getMatchingIndexingMap(&output)
              .isProjectedPermutation();
        }))) {
    if (contains(loop.getLowerBound()) || contains(loop.getUpperBound()))
      return loop;
    assumptions.push_back(arith::CmpIOp::create(
        rewriter, loop.getLoc(), arith::CmpIPredicate::slt,
        loop.getLowerBound(), loop.getUpperBound()));
  }

  needsDistinctBuffers = true;
  Location loc = accesses.back()->getLoc();
  DictionaryAttr attributes = loop->getDiscardableAttrDictionary();
  rewriter.setInsertionPoint(loop);
  Value first = memref::LoadOp::create(rewriter, loc, flat, index);
  auto forward = [&](OpBuilder &, Location, ArrayRef<BlockArgument> carried) {
    Value current = carried.front();
    for (Operation *access : accesses) {
      if (auto store = dyn_cast<memref::StoreOp>(access))
        current = store.getValue();
      else
        access->getResult(0).replaceAllUsesWith(current);
      llvm::erase(inputLoads, access);
      access->erase();
    }
    return SmallVector<Value>{current};
  };
  Value counter = loop.getInductionVar();
  bool isParallel = parallelLoops.erase(counter);
  int64_t trips = expectedTrips.lookup(counter);
  expectedTrips.erase(counter);
  auto *position = llvm::find(reductions, loop);
  loop = cast<scf::ForOp>(*loop.replaceWithAdditionalYields(
      rewriter, first, /*replaceInitOperandUsesInLoop=*/false, forward));
  loop->setDiscardableAttrs(attributes);
  if (position != reductions.end())
    *position = loop;
  if (trips && !isParallel)
    expectedTrips[loop.getInductionVar()] = trips;
  rewriter.setInsertionPointAfter(loop);
  memref::StoreOp::create(rewriter, loc, loop.getResults().back(), flat, index);
  return loop;
}

void Nest::promoteAccumulators() {
  SmallVector<scf::ForOp> loops;
  op.walk([&](scf::ForOp loop) { loops.push_back(loop); });
  for (scf::ForOp loop : loops)
    moveLoopInvariantCode(loop);
  moveLoopInvariantCode(op);
  if (getOverlaps().size() > kMaxOverlapChecks)
    return;
  for (scf::ForOp loop : loops)
    for (const Buffer &buffer : llvm::make_second_range(buffers))
      loop = promoteIn(loop, buffer.flat);
}

//===----------------------------------------------------------------------===//
// Variation
//===----------------------------------------------------------------------===//

void Nest::analyze() {
  dimsOf.clear();
  data.clear();
  steps.clear();
  divergent = 0;
  for (BlockArgument number : getBody()->getArguments())
    dimsOf[number] = 1U << number.getArgNumber();

  bool hasChanged = true;
  auto flow = [&](Value from, Value to) {
    DimSet dims = getDims(from) | getDims(to);
    hasChanged |= dims != std::exchange(dimsOf[to], dims);
  };
  auto flowAll = [&](ValueRange from, ValueRange to) {
    for (auto [source, target] : llvm::zip_equal(from, to)) {
      flow(source, target);
      data.insert(target);
    }
  };
  auto visit = [&](Operation *inner) {
    if (auto loop = dyn_cast<scf::ForOp>(inner)) {
      for (Value bound : loop->getOperands().take_front(3))
        divergent |= getDims(bound);
      flowAll(loop.getInitArgs(), loop.getRegionIterArgs());
      flowAll(loop.getYieldedValues(), loop.getRegionIterArgs());
      flowAll(loop.getRegionIterArgs(), loop.getResults());
    } else if (auto choice = dyn_cast<scf::IfOp>(inner)) {
      divergent |= getDims(choice.getCondition());
      for (Region &arm : choice->getRegions())
        if (!arm.empty())
          flowAll(arm.front().back().getOperands(), choice.getResults());
    } else {
      for (Value result : inner->getResults())
        for (Value operand : inner->getOperands()) {
          flow(operand, result);
          if (isa<memref::LoadOp>(inner) || data.contains(operand))
            data.insert(result);
        }
    }
  };
  while (std::exchange(hasChanged, false))
    getBody()->walk<WalkOrder::PreOrder>(visit);

  // Iterations that write one address cannot be independent, unless there is
  // only one of them or a condition picks one.
  op.walk(
      [&](memref::StoreOp store) { divergent |= ~getDims(getIndexOf(store)); });
}

bool Nest::isIndexArithmetic(Value value) const {
  return !data.contains(value);
}

std::optional<int64_t> Nest::getStep(Value value, Value inductionVar) {
  if (value == inductionVar)
    return 1;
  auto variable = cast<BlockArgument>(inductionVar);
  if (variable.getOwner() == getBody()
          ? !variesWith(value, variable.getArgNumber())
          : !variable.getParentRegion()->isAncestor(value.getParentRegion()))
    return 0;
  if (auto known = steps.find({value, inductionVar}); known != steps.end())
    return known->second;

  // Narrower integers may wrap around.
  Operation *definition = value.getDefiningOp();
  std::optional<int64_t> step;
  if (isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(
          definition) &&
      value.getType().isIndex()) {
    Value left = definition->getOperand(0), right = definition->getOperand(1);
    std::optional<int64_t> a = getStep(left, inductionVar),
                           b = getStep(right, inductionVar);
    if (!a || !b)
      step = std::nullopt;
    else if (isa<arith::AddIOp>(definition))
      step = llvm::checkedAdd(*a, *b);
    else if (isa<arith::SubIOp>(definition))
      step = llvm::checkedSub(*a, *b);
    else if (std::optional<int64_t> factor = getConstantIntValue(right))
      step = llvm::checkedMul(*a, *factor);
    else if (std::optional<int64_t> factor = getConstantIntValue(left))
      step = llvm::checkedMul(*b, *factor);
    if (step && !llvm::isInt<40>(*step))
      step = std::nullopt;
  }
  return steps[{value, inductionVar}] = step;
}

Spacing Nest::getSpacing(Value index, Type element, unsigned lane) {
  if (!variesWith(index, lane))
    return Spacing::Same;
  std::optional<int64_t> step = getStep(index, lane);
  if (!packsLikeArray(element) || (step != 1 && step != 2))
    return Spacing::Scattered;
  return step == 1 ? Spacing::Adjacent : Spacing::EveryOther;
}

//===----------------------------------------------------------------------===//
// Rows
//===----------------------------------------------------------------------===//

static bool walksRows(Nest &nest, memref::LoadOp load, unsigned lane) {
  auto loop = dyn_cast<scf::ForOp>(load->getParentOp());
  Value index = getIndexOf(load);
  return loop && packsLikeArray(load.getType()) &&
         nest.getSpacing(index, load.getType(), lane) == Spacing::Scattered &&
         nest.getStep(index, loop.getInductionVar()) == 1;
}

int64_t Nest::getRowLength(scf::ForOp loop, unsigned lane, int64_t width) {
  if (!isOneInteger(loop.getStep()) ||
      llvm::any_of(*loop.getBody(), [](Operation &inner) {
        return inner.getNumRegions() != 0 || isa<memref::StoreOp>(inner);
      }))
    return 1;
  std::optional<int64_t> trips = getConstantTrips(loop);
  for (auto load : loop.getOps<memref::LoadOp>()) {
    if (!walksRows(*this, load, lane))
      continue;
    if (trips && *trips > 1 && *trips <= kMaxRowLength &&
        getStep(getIndexOf(load), lane) == trips)
      return *trips;
    int64_t length = std::min<int64_t>(
        {kShuffleBits / getLaneBits(load.getType()), width, kMaxRowLength});
    if (llvm::isPowerOf2_64(length) && trips.value_or(length) >= length)
      return length;
  }
  return 1;
}

bool Nest::readsRows(memref::LoadOp load, unsigned lane, int64_t width,
                     int64_t length) {
  return length > 1 && walksRows(*this, load, lane) &&
         (getStep(getIndexOf(load), lane) == length ||
          (llvm::isPowerOf2_64(length) && llvm::isPowerOf2_64(width) &&
           width >= length));
}
