//===- Split.cpp - A range of one dimension of a nest ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "md/Analysis/Buffers.h"
#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::md;
using affine::AffineForOp;
using affine::AffineParallelOp;
using linalg::LinalgOp;

/// A static dimension with fewer iterations leaves threads idle, so one further
/// in is preferred.
static constexpr uint64_t kEnoughIterations = 16;

//===----------------------------------------------------------------------===//
// What can be split
//===----------------------------------------------------------------------===//

/// By how much `expr` grows with `dim`, if by a constant.
static std::optional<int64_t> getSlope(AffineExpr expr, unsigned dim) {
  if (!expr.isFunctionOfDim(dim))
    return 0;
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return 1;
  std::optional<int64_t> lhs = getSlope(binary.getLHS(), dim),
                         rhs = getSlope(binary.getRHS(), dim);
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (lhs && rhs && expr.getKind() == AffineExprKind::Add)
    return *lhs + *rhs;
  if (lhs && factor && expr.getKind() == AffineExprKind::Mul)
    return *lhs * factor.getValue();
  return std::nullopt;
}

/// Whether a range of `dim` is a view of each operand, and has output elements
/// of its own whatever the other dimensions do.
static bool canSlice(LinalgOp op, unsigned dim) {
  for (OpOperand &operand : op->getOpOperands()) {
    auto type = dyn_cast<MemRefType>(operand.get().getType());
    ArrayRef<AffineExpr> results =
        op.getMatchingIndexingMap(&operand).getResults();
    for (AffineExpr result : results)
      if (result.isFunctionOfDim(dim) &&
          (!type || !type.isStrided() ||
           getSlope(result, dim).value_or(0) <= 0))
        return false;
    if (!op.isDpsInit(&operand))
      continue;
    if (!llvm::is_contained(results, getAffineDimExpr(dim, op.getContext())) ||
        (!hasInjectiveLayout(type) && type.hasStaticShape() &&
         ShapedType::isStaticShape(type.getStridesAndOffset().first)))
      return false;
  }
  return true;
}

/// Whether iterations that run at once may see `op` happen in another order.
/// A claim speaks only of plain accesses.
static bool isOrdered(Operation *op, Operation *nest,
                      SymbolTableCollection &symbols,
                      SetVector<Operation *> &callees) {
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee =
        symbols.lookupNearestSymbolFrom<func::FuncOp>(op, call.getCalleeAttr());
    if (callee && !callee.isExternal())
      callees.insert(callee);
    return !callee || callee.isExternal();
  }
  if (auto access = dyn_cast<AccessOpInterface>(op))
    return access.getAccess().isOrdered;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effects)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
           !isa<func::FuncOp, memref::AllocaScopeOp>(op);
  SmallVector<MemoryEffects::EffectInstance> instances;
  effects.getEffects(instances);
  return llvm::any_of(instances, [&](MemoryEffects::EffectInstance effect) {
    if (!isa<MemoryEffects::Write>(effect.getEffect()))
      return false;
    // Every iteration would write the whole of the same buffer.
    Value buffer = effect.getValue();
    return !buffer ||
           (nest->isProperAncestor(op) && !isa<AccessOpInterface>(op) &&
            !nest->isAncestor(buffer.getParentRegion()->getParentOp()));
  });
}

static Operation *findOrderedOp(Operation *nest,
                                SymbolTableCollection &symbols) {
  SetVector<Operation *> roots;
  roots.insert(nest);
  Operation *found = nullptr;
  for (size_t i = 0; i < roots.size() && !found; ++i)
    roots[i]->walk([&](Operation *op) {
      found = isOrdered(op, nest, symbols, roots) ? op : nullptr;
      return found ? WalkResult::interrupt() : WalkResult::advance();
    });
  return found;
}

static bool hasKnownBounds(Operation *nest) {
  if (auto loop = dyn_cast<scf::ForOp>(nest))
    return loop.getInductionVar().getType().isIndex() &&
           !compat::comparesUnsigned(loop);
  if (auto op = dyn_cast<LinalgOp>(nest))
    return op.hasPureBufferSemantics();
  return isa<scf::ParallelOp, scf::ForallOp, AffineForOp, AffineParallelOp>(
      nest);
}

std::optional<unsigned> threads::chooseDimension(Operation *nest,
                                                 SymbolTableCollection &symbols,
                                                 std::string &reason) {
  if (!hasKnownBounds(nest) || nest->getNumResults() != 0) {
    reason = "it gives a result, or does not count with an index";
    return std::nullopt;
  }
  auto structured = dyn_cast<LinalgOp>(nest);
  SmallVector<LoopDim, 2> dims = getLoopDims(nest);
  auto getTrips = [&](unsigned dim) {
    return std::min(dims[dim].tripCount.value_or(UINT64_MAX),
                    kEnoughIterations);
  };
  reason = "no parallel dimension has more than one iteration";
  std::optional<unsigned> best;
  for (unsigned dim = 0; dim < dims.size(); ++dim) {
    // The reductions of an element stay in their order within its range.
    if (structured && !dims[dim].assertsParallel)
      continue;
    // A dimension is independent only while those around it are fixed.
    std::optional<Claim> claim = analyzeClaim(nest, dim);
    if (!claim || !claim->isTrusted()) {
      reason = claim ? claim->reason : "its outermost dimension has no claim";
      break;
    }
    if (structured && !canSlice(structured, dim))
      reason = "a range of its iterations is no view of its operands";
    else if (getTrips(dim) > (best ? getTrips(*best) : 1))
      best = dim;
  }
  if (Operation *op = best ? findOrderedOp(nest, symbols) : nullptr) {
    reason = ("the order of '" + op->getName().getStringRef() +
              "' among its iterations may show")
                 .str();
    return std::nullopt;
  }
  return best;
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

namespace {
struct Bounds {
  Value lower, upper, step;
};
} // namespace

static Bounds getBounds(ImplicitLocOpBuilder &b, Operation *loop,
                        unsigned dim) {
  auto fromMaps = [&](AffineMap lower, ValueRange lowerOperands,
                      AffineMap upper, ValueRange upperOperands,
                      int64_t step) -> Bounds {
    return {b.createOrFold<affine::AffineMaxOp>(lower, lowerOperands),
            b.createOrFold<affine::AffineMinOp>(upper, upperOperands),
            arith::ConstantOp::create(b, b.getIndexAttr(step))};
  };
  if (auto op = dyn_cast<AffineForOp>(loop))
    return fromMaps(op.getLowerBoundMap(), op.getLowerBoundOperands(),
                    op.getUpperBoundMap(), op.getUpperBoundOperands(),
                    op.getStepAsInt());
  if (auto op = dyn_cast<AffineParallelOp>(loop))
    return fromMaps(op.getLowerBoundMap(dim), op.getLowerBoundsOperands(),
                    op.getUpperBoundMap(dim), op.getUpperBoundsOperands(),
                    op.getSteps()[dim]);
  auto get = [&](std::optional<SmallVector<OpFoldResult>> all) {
    return getValueOrCreateCastToIndexLike(
        b, b.getLoc(), b.getIndexType(),
        getValueOrCreateConstantIndexOp(b, b.getLoc(), (*all)[dim]));
  };
  auto op = cast<LoopLikeOpInterface>(loop);
  return {get(op.getLoopLowerBounds()), get(op.getLoopUpperBounds()),
          get(op.getLoopSteps())};
}

Value threads::countIterations(ImplicitLocOpBuilder &b, Operation *loop,
                               unsigned dim) {
  if (auto op = dyn_cast<LinalgOp>(loop))
    return getValueOrCreateConstantIndexOp(
        b, b.getLoc(), op.createLoopRanges(b, b.getLoc())[dim].size);
  auto [lower, upper, step] = getBounds(b, loop, dim);
  Value span = b.createOrFold<arith::SubIOp>(
      b.createOrFold<arith::MaxSIOp>(upper, lower), lower);
  Value one = arith::ConstantOp::create(b, b.getIndexAttr(1));
  Value spare = b.createOrFold<arith::SubIOp>(step, one);
  return b.createOrFold<arith::DivUIOp>(
      b.createOrFold<arith::AddIOp>(span, spare), step);
}

static void sliceOperands(ImplicitLocOpBuilder &b, LinalgOp op, unsigned dim,
                          Value begin, Value end) {
  Value count = arith::SubIOp::create(b, end, begin);
  // An operand that is also the output must stay the same value.
  DenseMap<std::pair<Value, AffineMap>, Value> views;
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    if (!map.isFunctionOfDim(dim))
      continue;
    Value source = operand.get();
    Value &view = views[{source, map}];
    if (!view) {
      SmallVector<OpFoldResult> sizes =
          memref::getMixedSizes(b, b.getLoc(), source);
      SmallVector<OpFoldResult> offsets(sizes.size(), b.getIndexAttr(0)),
          strides(sizes.size(), b.getIndexAttr(1));
      for (auto [axis, result] : llvm::enumerate(map.getResults())) {
        if (!result.isFunctionOfDim(dim))
          continue;
        Value offset = b.createOrFold<arith::MulIOp>(
            begin, arith::ConstantOp::create(
                       b, b.getIndexAttr(*getSlope(result, dim))));
        offsets[axis] = offset;
        sizes[axis] =
            isa<AffineDimExpr>(result)
                ? count
                : b.createOrFold<arith::SubIOp>(getValueOrCreateConstantIndexOp(
                                                    b, b.getLoc(), sizes[axis]),
                                                offset);
      }
      view = memref::SubViewOp::create(b, source, offsets, sizes, strides);
    }
    operand.set(view);
  }
  for (auto index :
       llvm::make_early_inc_range(op.getBlock()->getOps<linalg::IndexOp>())) {
    if (index.getDim() != dim)
      continue;
    b.setInsertionPointAfter(index);
    auto shifted = arith::AddIOp::create(b, index, begin);
    index.getResult().replaceAllUsesExcept(shifted, shifted);
  }
}

/// `map` with a new last symbol in place of each result of group `dim`.
static AffineMap replaceGroup(AffineMap map, DenseIntElementsAttr groups,
                              unsigned dim) {
  SmallVector<AffineExpr> results(map.getResults());
  auto *next = results.begin();
  for (auto [index, size] : llvm::enumerate(groups.getValues<int32_t>())) {
    if (index == dim)
      std::fill_n(next, size,
                  getAffineSymbolExpr(map.getNumSymbols(), map.getContext()));
    next += size;
  }
  return AffineMap::get(map.getNumDims(), map.getNumSymbols() + 1, results,
                        map.getContext());
}

static void setBounds(ImplicitLocOpBuilder &b, Operation *nest, unsigned dim,
                      Value lower, Value upper) {
  if (auto loop = dyn_cast<scf::ForOp>(nest)) {
    loop.setLowerBound(lower);
    loop.setUpperBound(upper);
  } else if (auto loop = dyn_cast<scf::ParallelOp>(nest)) {
    loop.getLowerBoundMutable()[dim].set(lower);
    loop.getUpperBoundMutable()[dim].set(upper);
  } else if (auto loop = dyn_cast<scf::ForallOp>(nest)) {
    auto with = [&](SmallVector<OpFoldResult> bounds, Value bound) {
      bounds[dim] = bound;
      return decomposeMixedValues(bounds);
    };
    auto [staticLower, dynamicLower] = with(loop.getMixedLowerBound(), lower);
    auto [staticUpper, dynamicUpper] = with(loop.getMixedUpperBound(), upper);
    loop.setStaticLowerBound(staticLower);
    loop.getDynamicLowerBoundMutable().assign(dynamicLower);
    loop.setStaticUpperBound(staticUpper);
    loop.getDynamicUpperBoundMutable().assign(dynamicUpper);
  } else if (auto loop = dyn_cast<AffineForOp>(nest)) {
    loop.setLowerBound(lower, b.getSymbolIdentityMap());
    loop.setUpperBound(upper, b.getSymbolIdentityMap());
  } else {
    auto op = cast<AffineParallelOp>(nest);
    SmallVector<Value> operands(op.getLowerBoundsOperands());
    operands.push_back(lower);
    llvm::append_range(operands, op.getUpperBoundsOperands());
    operands.push_back(upper);
    op->setOperands(operands);
    op.setLowerBoundsMap(
        replaceGroup(op.getLowerBoundsMap(), op.getLowerBoundsGroups(), dim));
    op.setUpperBoundsMap(
        replaceGroup(op.getUpperBoundsMap(), op.getUpperBoundsGroups(), dim));
  }
}

void threads::restrictToRange(Operation *nest, unsigned dim, Value begin,
                              Value end) {
  ImplicitLocOpBuilder b(nest->getLoc(), nest);
  if (auto op = dyn_cast<LinalgOp>(nest))
    return sliceOperands(b, op, dim, begin, end);
  Bounds bounds = getBounds(b, nest, dim);
  auto getValueAt = [&](Value iteration) {
    return b.createOrFold<arith::AddIOp>(
        b.createOrFold<arith::MulIOp>(iteration, bounds.step), bounds.lower);
  };
  // One past the last value, which cannot overflow as a whole step might.
  Value one = arith::ConstantOp::create(b, b.getIndexAttr(1));
  Value last = getValueAt(arith::SubIOp::create(b, end, one));
  Value lower = getValueAt(begin);
  setBounds(b, nest, dim, lower, b.createOrFold<arith::AddIOp>(last, one));
}
