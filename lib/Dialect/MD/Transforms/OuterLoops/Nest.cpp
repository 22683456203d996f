//===- Nest.cpp - What varies in a nest, and how --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#include "md/Analysis/Buffers.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

std::optional<int64_t> outer::getConstantTrips(scf::ForOp loop) {
  std::optional<APInt> trips = compat::getStaticTripCount(loop);
  if (!trips || !trips->isIntN(31))
    return std::nullopt;
  return trips->getZExtValue();
}

unsigned outer::getLaneBits(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

bool outer::packsLikeArray(Type element) {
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

  inputLoads.clear();
  if (!reductions.empty())
    for (auto load : reductions.back().getOps<memref::LoadOp>())
      if (isIndexArithmetic(getIndexOf(load)))
        inputLoads.push_back(load);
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
