//===- Independence.cpp - Proving iterations independent ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/Independence.h"

#include "Arithmetic.h"
#include "md/Analysis/Buffers.h"
#include "md/Analysis/LoopBody.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

namespace {

/// The values that a subscript takes in one iteration: a sum of multiples of
/// values that are fixed in it, plus any number from `low` to `high`.
struct Span {
  llvm::SmallMapVector<Value, int64_t, 2> terms;
  int64_t low = 0, high = 0;
};

/// Nothing for a subscript that may be anything.
using Subscript = std::optional<Span>;

/// The elements of a memref that an op touches in one iteration.
struct Footprint {
  Value base;
  SmallVector<Subscript, 2> subscripts;
  bool writes;
};

class Prover {
public:
  Prover(Operation *loop, unsigned dim);
  bool prove();

private:
  void addInnerLoop(ArrayRef<LoopDim> dims);
  bool isFixed(Value value) const;
  Subscript describe(OpFoldResult index, unsigned depth = 0);
  Subscript describeDefinition(Value value, unsigned depth);
  Subscript describe(AffineExpr expr, unsigned numDims, ValueRange operands,
                     unsigned depth = 0);
  LogicalResult visit(Operation *op);
  void addFootprint(Footprint footprint);
  bool neverMeet(const Span &a, const Span &b) const;
  bool neverMeet(const Footprint &a, const Footprint &b) const;

  Operation *loop;
  LoopDim dim;
  DenseMap<Value, Subscript> known;
  /// By base.
  llvm::MapVector<Value, SmallVector<Footprint>> footprints;
};

} // namespace

/// Numbers are kept so small that no sum or product of two can overflow.
static bool isSmall(int64_t number) { return llvm::isInt<32>(number); }

static Subscript between(int64_t low, int64_t high) {
  return isSmall(low) && isSmall(high) ? Subscript(Span{{}, low, high})
                                       : std::nullopt;
}

static Span only(Value value) {
  Span span;
  span.terms[value] = 1;
  return span;
}

/// `a + factor * b`.
static Subscript addMultiple(Subscript a, std::optional<int64_t> factor,
                             const Subscript &b) {
  if (!a || !b || !factor || !isSmall(*factor))
    return std::nullopt;
  for (auto [value, coefficient] : b->terms)
    if (!isSmall(a->terms[value] += *factor * coefficient))
      return std::nullopt;
  a->terms.remove_if([](const auto &term) { return term.second == 0; });
  a->low += *factor * (*factor < 0 ? b->high : b->low);
  a->high += *factor * (*factor < 0 ? b->low : b->high);
  return isSmall(a->low) && isSmall(a->high) ? a : std::nullopt;
}

static Subscript getRange(const LoopDim &dim) {
  if (!dim.lower || !dim.tripCount || !llvm::isUInt<31>(*dim.tripCount))
    return std::nullopt;
  return addMultiple(between(*dim.lower, *dim.lower), dim.step,
                     between(0, std::max<int64_t>(*dim.tripCount, 1) - 1));
}

Prover::Prover(Operation *loop, unsigned index) : loop(loop) {
  SmallVector<LoopDim, 2> dims = getLoopDims(loop);
  dim = dims[index];
  for (const LoopDim &outer : ArrayRef(dims).take_front(index + 1))
    known[outer.inductionVar] = only(outer.inductionVar);
  addInnerLoop(ArrayRef(dims).drop_front(index + 1));
}

void Prover::addInnerLoop(ArrayRef<LoopDim> dims) {
  for (const LoopDim &inner : dims)
    if (inner.inductionVar)
      known[inner.inductionVar] = getRange(inner);
}

bool Prover::isFixed(Value value) const {
  return !loop->isAncestor(value.getParentRegion()->getParentOp());
}

Subscript Prover::describe(AffineExpr expr, unsigned numDims,
                           ValueRange operands, unsigned depth) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return between(constant.getValue(), constant.getValue());
  if (auto operand = dyn_cast<AffineDimExpr>(expr))
    return describe(operands[operand.getPosition()], depth);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return describe(operands[numDims + symbol.getPosition()], depth);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Subscript left = describe(binary.getLHS(), numDims, operands, depth);
  if (expr.getKind() == AffineExprKind::Add)
    return addMultiple(left, 1,
                       describe(binary.getRHS(), numDims, operands, depth));
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (factor && expr.getKind() == AffineExprKind::Mul)
    return addMultiple(Span(), factor.getValue(), left);
  if (factor && expr.getKind() == AffineExprKind::Mod && factor.getValue() > 0)
    return between(0, factor.getValue() - 1);
  return std::nullopt;
}

Subscript Prover::describeDefinition(Value value, unsigned depth) {
  // Narrower integers may wrap around.
  constexpr unsigned kMaxDepth = 32;
  Operation *op = value.getDefiningOp();
  if (!op || !value.getType().isIndex() || ++depth > kMaxDepth)
    return std::nullopt;
  if (AffineMap map = getAppliedMap(op))
    return describe(map.getResult(0), map.getNumDims(), op->getOperands(),
                    depth);
  Arithmetic arithmetic = getArithmetic(op);
  if (arithmetic == Arithmetic::Add || arithmetic == Arithmetic::Sub)
    return addMultiple(describe(op->getOperand(0), depth),
                       arithmetic == Arithmetic::Add ? 1 : -1,
                       describe(op->getOperand(1), depth));
  if (arithmetic == Arithmetic::Mul)
    for (unsigned side : {0, 1})
      if (auto factor = getConstantIntValue(op->getOperand(side)))
        return addMultiple(Span(), factor,
                           describe(op->getOperand(1 - side), depth));
  return std::nullopt;
}

Subscript Prover::describe(OpFoldResult index, unsigned depth) {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return between(*constant, *constant);
  auto value = cast<Value>(index);
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Subscript subscript = describeDefinition(value, depth);
  if (!subscript && isFixed(value))
    subscript = only(value);
  return known[value] = subscript;
}

void Prover::addFootprint(Footprint footprint) {
  // Each iteration has a buffer of its own.
  if (llvm::all_of(getBufferOrigins(footprint.base), [&](Value origin) {
        Operation *op = origin.getDefiningOp();
        return op && isAllocation(op) && loop->isProperAncestor(op);
      }))
    return;
  // Views of one buffer can be compared in that buffer's subscripts.
  while (auto op = footprint.base.getDefiningOp<ViewOpInterface>()) {
    View view = op.getView();
    auto type = dyn_cast<MemRefType>(view.source.getType());
    if (!type || type.getRank() != static_cast<int64_t>(view.axes.size()) ||
        !llvm::all_of(view.axes, [](const View::Axis &axis) {
          return axis.stride && getConstantIntValue(axis.stride);
        }))
      break;
    SmallVector<Subscript, 2> subscripts;
    for (const View::Axis &axis : view.axes)
      subscripts.push_back(addMultiple(
          describe(axis.offset), getConstantIntValue(axis.stride),
          axis.viewAxes.empty() ? Span()
                                : footprint.subscripts[axis.viewAxes.front()]));
    footprint = {view.source, subscripts, footprint.writes};
  }
  footprints[footprint.base].push_back(footprint);
}

/// Fails if `op` does something to memory that cannot be described.
LogicalResult Prover::visit(Operation *op) {
  if (isLoop(op))
    addInnerLoop(getLoopDims(op));
  if (auto accessOp = dyn_cast<AccessOpInterface>(op)) {
    Access access = accessOp.getAccess();
    auto type = dyn_cast<MemRefType>(access.base.getType());
    if (!type || access.isOrdered)
      return success(isa<TensorType>(access.base.getType()));
    SmallVector<Subscript, 2> subscripts(type.getRank());
    if (access.type == type.getElementType())
      for (auto [axis, subscript] : llvm::enumerate(subscripts))
        subscript = access.map
                        ? describe(access.map.getResult(axis),
                                   access.map.getNumDims(), access.indices)
                        : describe(access.indices[axis]);
    addFootprint({access.base, subscripts, access.writes});
    return success();
  }

  if (isa<AssumeOp>(op))
    return success();
  auto effectsOp = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effectsOp)
    return success(op->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
  SmallVector<MemoryEffects::EffectInstance> effects;
  effectsOp.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      continue;
    Value base = effect.getValue();
    auto type = base ? dyn_cast<MemRefType>(base.getType()) : nullptr;
    if (!type)
      return failure();
    SmallVector<Subscript, 2> subscripts;
    for (int64_t size : type.getShape())
      subscripts.push_back(size > 0 ? between(0, size - 1) : std::nullopt);
    addFootprint(
        {base, subscripts, !isa<MemoryEffects::Read>(effect.getEffect())});
  }
  return success();
}

/// Whether `a` in one iteration differs from `b` in every other.
bool Prover::neverMeet(const Span &a, const Span &b) const {
  Subscript gap = addMultiple(a, -1, b);
  if (!gap || !gap->terms.empty())
    return false;
  // They meet `n` iterations apart if `n * stride` is within the gap.
  int64_t step = dim.step && isSmall(*dim.step) ? *dim.step : 1;
  int64_t stride = std::abs(a.terms.lookup(dim.inductionVar) * step);
  if (stride == 0)
    return gap->low > 0 || gap->high < 0;
  int64_t least = llvm::divideCeilSigned(gap->low, stride);
  int64_t most = llvm::divideFloorSigned(gap->high, stride);
  if (dim.tripCount && llvm::isUInt<63>(*dim.tripCount)) {
    int64_t farthest = static_cast<int64_t>(*dim.tripCount) - 1;
    least = std::max(least, -farthest);
    most = std::min(most, farthest);
  }
  return least > most || (least == 0 && most == 0);
}

bool Prover::neverMeet(const Footprint &a, const Footprint &b) const {
  for (auto [mine, theirs] : llvm::zip_equal(a.subscripts, b.subscripts))
    if (mine && theirs && neverMeet(*mine, *theirs))
      return true;
  return false;
}

bool Prover::prove() {
  if (!dim.inductionVar)
    return false;
  if (dim.tripCount && *dim.tripCount < 2)
    return true;
  auto visitNested = [&](Operation *op) {
    return op == loop ? WalkResult::advance() : WalkResult(visit(op));
  };
  if (loop->walk<WalkOrder::PreOrder>(visitNested).wasInterrupted())
    return false;

  uint64_t comparisons = 0;
  for (const auto &[base, all] : footprints) {
    auto writes = llvm::make_filter_range(
        all, [](const Footprint &footprint) { return footprint.writes; });
    if (writes.empty())
      continue;
    comparisons += footprints.size() + llvm::range_size(writes) * all.size();
    // A root that the loop only names again, as it does a global, is fixed too.
    Operation *definition = base.getDefiningOp();
    bool isSameView =
        isFixed(base) ||
        (definition && isPure(definition) && definition->getNumRegions() == 0 &&
         llvm::all_of(definition->getOperands(),
                      [&](Value v) { return isFixed(v); }));
    if (comparisons > kMaxComparisons || !isSameView ||
        !hasInjectiveLayout(cast<MemRefType>(base.getType())))
      return false;
    for (Value other : llvm::make_first_range(footprints))
      if (other != base && mayOverlap(base, other))
        return false;
    for (const Footprint &write : writes)
      for (const Footprint &other : all)
        if (!neverMeet(write, other))
          return false;
  }
  return true;
}

bool md::isProvablyIndependent(Operation *loop, unsigned dim) {
  return Prover(loop, dim).prove();
}
