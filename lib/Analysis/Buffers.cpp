//===- Buffers.cpp - Which buffers a value may be in ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/Buffers.h"

#include "md/Support/Capabilities.h"
#include "mlir/Analysis/AliasAnalysis/LocalAliasAnalysis.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;

/// The values that control flow may pass on as `value`; none if they are not
/// all known. Upstream's `getControlFlowPredecessors` takes the position of a
/// loop's argument for that of its operand, and reads out of bounds.
static SmallVector<Value> getForwardedValues(Value value) {
  if (auto select = value.getDefiningOp<SelectLikeOpInterface>())
    return {select.getTrueValue(), select.getFalseValue()};
  SmallVector<Value> sources;
  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && !argument.getOwner()->isEntryBlock()) {
    for (BlockOperand &edge : argument.getOwner()->getUses()) {
      auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
      Value source = branch
                         ? branch.getSuccessorOperands(
                               edge.getOperandNumber())[argument.getArgNumber()]
                         : nullptr;
      if (!source)
        return {};
      sources.push_back(source);
    }
  } else if (auto holder = dyn_cast_if_present<RegionBranchOpInterface>(
                 argument ? argument.getOwner()->getParentOp()
                          : value.getDefiningOp())) {
    return compat::getForwardedValues(holder, value);
  }
  return sources;
}

SmallVector<Value, 2> md::getBufferOrigins(Value view) {
  SmallVector<Value, 2> origins;
  llvm::SmallSetVector<Value, 4> roots;
  roots.insert(getBufferRoot(view));
  for (size_t i = 0; i < roots.size(); ++i) {
    Value root = roots[i];
    SmallVector<Value> sources = getForwardedValues(root);
    if (sources.empty())
      origins.push_back(root);
    for (Value source : sources)
      roots.insert(getBufferRoot(source));
  }
  // Only unreachable code defines a buffer by itself alone.
  if (origins.empty())
    origins.push_back(roots.front());
  return origins;
}

bool md::mayOverlap(Value a, Value b) {
  if (haveSameRoot(a, b))
    return true;
  if (areDistinctBuffers(a, b))
    return false;
  SmallVector<Value, 2> others = getBufferOrigins(b);
  for (Value origin : getBufferOrigins(a))
    for (Value other : others)
      if (!areDistinctBuffers(origin, other) &&
          !LocalAliasAnalysis().alias(origin, other).isNo())
        return true;
  return false;
}

bool md::hasInjectiveLayout(MemRefType type) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  SmallVector<std::pair<int64_t, int64_t>> axes;
  for (auto [stride, size] : llvm::zip_equal(strides, type.getShape())) {
    if (size == 0 || size == 1)
      continue;
    if (ShapedType::isDynamic(stride))
      return false;
    axes.emplace_back(std::abs(stride), size);
  }
  // Each stride must pass over all that the smaller ones can reach.
  llvm::sort(axes);
  std::optional<int64_t> reach = 0;
  for (auto [stride, size] : axes) {
    if (!reach || stride <= *reach)
      return false;
    reach = ShapedType::isDynamic(size)
                ? std::nullopt
                : llvm::checkedMulAdd(stride, size - 1, *reach);
  }
  return true;
}
