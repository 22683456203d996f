//===- Linalg.cpp - Models of the linalg dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "Models.h"
#include "Traits.h"
#include "md/Dialect/MD/IR/Buffers.h"
#include "mlir/Dialect/Linalg/Passes.h"

using namespace mlir;
using namespace mlir::linalg;
using namespace mlir::md;
using namespace mlir::md::detail;

/// What one step along `dim` adds to `expr`, if that is a constant.
static std::optional<int64_t> getStep(AffineExpr expr, unsigned dim,
                                      AffineMap map) {
  AffineExpr position = getAffineDimExpr(dim, map.getContext());
  auto step = dyn_cast<AffineConstantExpr>(
      simplifyAffineExpr(expr.replace(position, position + 1) - expr,
                         map.getNumDims(), map.getNumSymbols()));
  if (!step || !llvm::isInt<32>(step.getValue()))
    return std::nullopt;
  return std::abs(step.getValue());
}

/// Whether `result` tells the subscript of `dim`, whatever the dimensions
/// inside it do: as in a number, each digit must weigh more than all lesser
/// ones reach.
static bool determines(AffineExpr result, unsigned dim, AffineMap map,
                       ArrayRef<LoopDim> dims) {
  if (getStep(result, dim, map).value_or(0) == 0)
    return false;
  SmallVector<std::pair<int64_t, std::optional<uint64_t>>> digits;
  for (unsigned inner = dim; inner < dims.size(); ++inner) {
    if (!result.isFunctionOfDim(inner) || dims[inner].tripCount == 1U)
      continue;
    std::optional<int64_t> step = getStep(result, inner, map);
    if (!step)
      return false;
    digits.emplace_back(*step, dims[inner].tripCount);
  }
  llvm::sort(digits);
  int64_t own = *getStep(result, dim, map);
  uint64_t reach = 0;
  for (auto [step, trips] : digits) {
    if (step >= own && static_cast<uint64_t>(step) <= reach)
      return false;
    reach = llvm::SaturatingMultiplyAdd<uint64_t>(step, trips.value_or(0) - 1,
                                                  reach);
  }
  return true;
}

/// Whether two iterations that first differ in `dim` get different results from
/// `map`.
static bool isInjectiveIn(AffineMap map, unsigned dim, ArrayRef<LoopDim> dims) {
  return dims[dim].tripCount.value_or(2) < 2 ||
         llvm::any_of(
             map.getResults(),
             [&](AffineExpr result) {
               return determines(result, dim, map, dims);
             });
}

namespace {
/// Serves every structured op, so that none has to be listed.
struct StructuredModel : LoopOpInterface::FallbackModel<StructuredModel> {
  SmallVector<LoopDim, 2> getLoopDims(Operation *op) const {
    auto structured = cast<LinalgOp>(op);
    // The verifier asks before linalg has checked the operands and the maps.
    if (structured.getNumDpsInits() == 0 && !isa<GenericOp>(op))
      return {};
    SmallVector<LoopDim, 2> dims;
    for (utils::IteratorType type : structured.getIteratorTypesArray()) {
      dims.emplace_back().step = 1;
      dims.back().lower = 0;
      dims.back().assertsParallel = type == utils::IteratorType::parallel;
    }
    SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
    if (maps.size() != op->getNumOperands() ||
        llvm::any_of(maps, [&](AffineMap map) {
          return map.getNumDims() != dims.size();
        }))
      return {};
    for (auto [operand, map] : llvm::zip_equal(op->getOperands(), maps)) {
      auto type = dyn_cast<ShapedType>(operand.getType());
      if (!type || !type.hasRank())
        continue;
      for (auto [result, size] : llvm::zip(map.getResults(), type.getShape()))
        if (auto dim = dyn_cast<AffineDimExpr>(result);
            dim && ShapedType::isStatic(size))
          dims[dim.getPosition()].tripCount = size;
    }
    for (LoopDim &dim : dims)
      dim.upperHash = llvm::hash_value(dim.tripCount);
    return dims;
  }

  StringRef getDependence(Operation *op, unsigned dim) const {
    auto structured = cast<LinalgOp>(op);
    if (structured.getIteratorTypesArray()[dim] !=
        utils::IteratorType::parallel)
      return "it is a reduction";
    SmallVector<LoopDim, 2> dims = getLoopDims(op);
    for (OpOperand &output : structured.getDpsInitsMutable()) {
      AffineMap map = structured.getMatchingIndexingMap(&output);
      if (!isInjectiveIn(map, dim, dims))
        return "an output map is not injective in it";
      if (!isa<BaseMemRefType>(output.get().getType()))
        continue;
      for (OpOperand &other : op->getOpOperands())
        if (isa<BaseMemRefType>(other.get().getType()) &&
            haveSameRoot(other.get(), output.get()) &&
            (other.get() != output.get() ||
             structured.getMatchingIndexingMap(&other) != map))
          return "an output and another operand share a buffer, under "
                 "different views or maps";
    }
    return {};
  }

  SmallVector<IndexedOperand> getIndexedOperands(Operation *op) const {
    auto structured = cast<LinalgOp>(op);
    SmallVector<IndexedOperand> operands;
    for (auto [operand, map] :
         llvm::zip(op->getOpOperands(), structured.getIndexingMapsArray()))
      operands.push_back({operand.get(), map, structured.isDpsInit(&operand)});
    return operands;
  }
};
} // namespace

static View describePack(PackOp op) {
  unsigned rank = op.getSourceRank();
  View view = {op.getSource(), SmallVector<View::Axis>(rank)};
  ArrayRef<int64_t> outer = op.getOuterDimsPerm();
  for (unsigned axis = 0; axis < rank; ++axis)
    view.axes[outer.empty() ? axis : outer[axis]].viewAxes.push_back(axis);
  for (auto [tile, axis] : llvm::enumerate(op.getInnerDimsPos()))
    view.axes[axis].viewAxes.push_back(rank + tile);
  return view;
}

static View describeTranspose(TransposeOp op) {
  return makePermutedView(op.getInput(), op.getPermutation());
}

void md::detail::registerLinalgModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, LinalgDialect *dialect) {
    for (RegisteredOperationName name : context->getRegisteredOperations())
      if (&name.getDialect() == dialect && name.hasInterface<LinalgOp>())
        name.attachInterface<StructuredModel>();
    attachView<PackOp, describePack>(context);
    attachView<TransposeOp, describeTranspose>(context);
  });
}

void md::detail::addLinalgPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createConvertLinalgToAffineLoopsPass(),
         createConvertLinalgToLoopsPass());
  PassTraits toParallelLoops = PassTraits::lowering();
  toParallelLoops.makesParallelLoops = true;
  addAll(passes, toParallelLoops, createConvertLinalgToParallelLoopsPass());
  addAll(passes, simplifying(), createLinalgGeneralizeNamedOpsPass(),
         createConvertElementwiseToLinalgPass());
  addAll(passes, restructuring(Preserved::Values),
         createLinalgElementwiseOpFusionPass(),
         createLinalgFoldUnitExtentDimsPass(),
         createLinalgSpecializeGenericOpsPass());
}
