//===- Dimensions.cpp - Which dimension is which --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dimensions.h"

#include "md/Analysis/LoopBody.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/bit.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// Bounds the walks along operands and views, which are short in real programs.
static constexpr unsigned kMaxSteps = 16;
/// The first accesses of a body say what the rest would.
static constexpr unsigned kMaxAccesses = 64;

static DimSet only(unsigned dim) { return DimSet(1) << dim; }

static unsigned getResultNumber(Value value) {
  auto result = dyn_cast<OpResult>(value);
  return result ? result.getResultNumber() : 0;
}

static SmallVector<IndexedOperand> getIndexedOperands(Operation *op) {
  auto loop = dyn_cast<LoopOpInterface>(op);
  return loop ? loop.getIndexedOperands() : SmallVector<IndexedOperand>();
}

/// The value that `value` is an updated version of, or null.
static Value getDestination(Value value) {
  OpOperand *init = nullptr;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    if (auto loop =
            dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp()))
      init = loop.getTiedLoopInit(argument);
  } else if (auto op = value.getDefiningOp<DestinationStyleOpInterface>()) {
    if (op.getNumDpsInits() == op->getNumResults())
      init = op.getTiedOpOperand(cast<OpResult>(value));
  }
  return init ? init->get() : Value();
}

namespace {

/// Finds which of a nest's dimensions index the axes of each value.
class AxisWalker {
public:
  /// Gets a value, its axes, the operand that is a view of it, and whether that
  /// is only read. Returns whether to go on to the value's source.
  using Visit = function_ref<bool(Value, ArrayRef<DimSet>, unsigned, bool)>;

  explicit AxisWalker(ArrayRef<DimRef> dims) : dims(dims) {
    for (auto [index, ref] : llvm::enumerate(dims))
      if (ref.dim.inductionVar)
        dependences[ref.dim.inductionVar] = only(index);
  }

  void walk(Visit visit);

private:
  DimSet getDependences(Value value, unsigned depth = 0);
  DimSet getDependences(AffineExpr expr, unsigned numDims, ValueRange operands,
                        unsigned depth = 0);
  void walkViews(Value value, SmallVector<DimSet> axes, unsigned operandNumber,
                 bool isInput, Visit visit);

  ArrayRef<DimRef> dims;
  DenseMap<Value, DimSet> dependences;
};

} // namespace

DimSet AxisWalker::getDependences(Value value, unsigned depth) {
  if (auto known = dependences.find(value); known != dependences.end())
    return known->second;
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxSteps || !dims.front().op->isProperAncestor(op))
    return 0;
  DimSet set = 0;
  // A map need not use all of its operands.
  if (AffineMap map = getAppliedMap(op))
    set = getDependences(map.getResult(0), map.getNumDims(), op->getOperands(),
                         depth + 1);
  else
    for (Value operand : op->getOperands())
      set |= getDependences(operand, depth + 1);
  return dependences[value] = set;
}

DimSet AxisWalker::getDependences(AffineExpr expr, unsigned numDims,
                                  ValueRange operands, unsigned depth) {
  DimSet set = 0;
  for (auto [index, operand] : llvm::enumerate(operands))
    if (index < numDims ? expr.isFunctionOfDim(index)
                        : expr.isFunctionOfSymbol(index - numDims))
      set |= getDependences(operand, depth);
  return set;
}

void AxisWalker::walkViews(Value value, SmallVector<DimSet> axes,
                           unsigned operandNumber, bool isInput, Visit visit) {
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    auto type = dyn_cast<ShapedType>(value.getType());
    if (!type || !type.hasRank() || type.getShape().size() != axes.size() ||
        !visit(value, axes, operandNumber, isInput))
      return;
    auto viewOp = value.getDefiningOp<ViewOpInterface>();
    if (!viewOp) {
      if (!(value = getDestination(value)))
        return;
      continue;
    }
    View view = viewOp.getView();
    SmallVector<DimSet> sourceAxes;
    for (const View::Axis &axis : view.axes) {
      // The offset of a tile is where its loop shows.
      auto offset = dyn_cast_if_present<Value>(axis.offset);
      sourceAxes.push_back(offset ? getDependences(offset) : 0);
      for (unsigned viewAxis : axis.viewAxes)
        sourceAxes.back() |= axes[viewAxis];
    }
    value = view.source;
    axes = sourceAxes;
  }
}

void AxisWalker::walk(Visit visit) {
  Operation *innermost = dims.back().op;
  SmallVector<IndexedOperand> operands = getIndexedOperands(innermost);
  for (auto [number, operand] : llvm::enumerate(operands)) {
    unsigned first = dims.size() - operand.map.getNumDims();
    SmallVector<DimSet> axes;
    for (AffineExpr result : operand.map.getResults()) {
      axes.push_back(0);
      for (unsigned dim = 0; dim < operand.map.getNumDims(); ++dim)
        if (result.isFunctionOfDim(dim))
          axes.back() |= only(first + dim);
    }
    walkViews(operand.value, axes, number, !operand.isOutput, visit);
  }
  if (!operands.empty())
    return;

  unsigned budget = kMaxAccesses;
  innermost->walk([&](AccessOpInterface op) {
    Access access = op.getAccess();
    SmallVector<DimSet> axes;
    if (access.map)
      for (AffineExpr result : access.map.getResults())
        axes.push_back(
            getDependences(result, access.map.getNumDims(), access.indices));
    else
      for (Value index : access.indices)
        axes.push_back(getDependences(index));
    walkViews(access.base, axes, /*operandNumber=*/~0U, !access.writes, visit);
    return --budget == 0 ? WalkResult::interrupt() : WalkResult::advance();
  });
}

DimensionWitness::DimensionWitness(Operation *nest, Watcher &watcher) {
  for (const IndexedOperand &operand : getIndexedOperands(nest))
    maps.push_back(operand.map);
  SmallVector<DimRef> dims;
  appendDims(nest, dims);
  std::reverse(dims.begin(), dims.end());
  if (dims.empty() || dims.size() > kMaxTrackedDims)
    return;
  AxisWalker(dims).walk([&](Value value, ArrayRef<DimSet> axes,
                            unsigned operandNumber, bool isInput) {
    buffers.push_back({watcher.watch(value), getResultNumber(value),
                       operandNumber,
                       cast<ShapedType>(value.getType()).getShape(), isInput,
                       llvm::to_vector(axes)});
    return true;
  });
}

bool DimensionWitness::hasOtherMaps(Operation *op) const {
  SmallVector<IndexedOperand> operands = getIndexedOperands(op);
  return !maps.empty() && !operands.empty() &&
         !llvm::equal(maps,
                      llvm::map_range(operands, [](IndexedOperand operand) {
                        return operand.map;
                      }));
}

SmallVector<const DimensionWitness::Buffer *, 2>
DimensionWitness::findUses(Value value, unsigned operandNumber,
                           const PassAccount &pass) const {
  // A new view may have been given the location of its source.
  if (auto view = value.getDefiningOp<ViewOpInterface>();
      view && !pass.snapshot.isOld(view))
    return {};
  SmallVector<const Buffer *, 2> uses;
  for (const Buffer &buffer : buffers)
    if (buffer.resultNumber == getResultNumber(value) &&
        buffer.shape == cast<ShapedType>(value.getType()).getShape() &&
        pass.tokens.isOn(buffer.token, value))
      uses.push_back(&buffer);
  // One value may be two operands, with different maps.
  auto isOtherOperand = [&](const Buffer *use) {
    return use->operandNumber != operandNumber;
  };
  if (!llvm::all_of(uses, isOtherOperand))
    llvm::erase_if(uses, isOtherOperand);
  return uses;
}

DimensionWitness::Match DimensionWitness::match(ArrayRef<DimRef> dims,
                                                const PassAccount &pass,
                                                bool isFused) const {
  Match match = {SmallVector<DimSet>(dims.size(), 0)};
  if (dims.empty() || dims.size() > kMaxTrackedDims)
    return match;
  // Which operand is which shows only if there are as many as before.
  bool hasSameOperands =
      !isFused && getIndexedOperands(dims.back().op).size() == maps.size();
  // For each dimension, what all the outputs and all the inputs agree on.
  SmallVector<std::optional<DimSet>> byOutputs(dims.size()),
      byInputs(dims.size());
  AxisWalker(dims).walk([&](Value value, ArrayRef<DimSet> axes,
                            unsigned operandNumber, bool isInput) {
    SmallVector<const Buffer *, 2> uses =
        findUses(value, hasSameOperands ? operandNumber : ~0U, pass);
    match.readsInput |=
        llvm::any_of(uses, [](const Buffer *use) { return use->isInput; });
    SmallVector<DimSet> shown(dims.size(), 0);
    for (auto [axis, targets] : llvm::enumerate(axes)) {
      DimSet sources = 0;
      for (const Buffer *use : uses)
        sources |= use->isInput || !isFused ? use->axes[axis] : 0;
      if (llvm::has_single_bit(sources))
        for (auto [target, set] : llvm::enumerate(shown))
          set |= targets & only(target) ? sources : 0;
    }
    for (auto [agreed, set] :
         llvm::zip_equal(isInput ? byInputs : byOutputs, shown))
      if (set != 0)
        agreed = agreed.value_or(set) & set;
    return uses.empty();
  });
  for (auto [sources, output, input] :
       llvm::zip_equal(match.sources, byOutputs, byInputs))
    sources = (isFused || !output ? input : output).value_or(0);
  return match;
}
