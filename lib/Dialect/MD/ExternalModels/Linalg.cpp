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

/// Whether two iterations that first differ in `dim` get different results from
/// `map`, whatever the dimensions inside it do.
static bool isInjectiveIn(AffineMap map, unsigned dim) {
  return llvm::any_of(map.getResults(), [&](AffineExpr result) {
    for (unsigned inner = dim + 1; inner < map.getNumDims(); ++inner)
      if (result.isFunctionOfDim(inner))
        return false;
    // Linear in `dim` exactly when one step along it adds a constant.
    AffineExpr position = getAffineDimExpr(dim, map.getContext());
    auto step = dyn_cast<AffineConstantExpr>(
        simplifyAffineExpr(result.replace(position, position + 1) - result,
                           map.getNumDims(), map.getNumSymbols()));
    return step && step.getValue() != 0;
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
    for (OpOperand &output : structured.getDpsInitsMutable()) {
      AffineMap map = structured.getMatchingIndexingMap(&output);
      if (!isInjectiveIn(map, dim))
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
  addAll(passes, simplifying(), createLinalgGeneralizeNamedOpsPass());
  addAll(passes, restructuring(Preserved::Values),
         createLinalgElementwiseOpFusionPass(),
         createLinalgFoldUnitExtentDimsPass(),
         createLinalgSpecializeGenericOpsPass());
}
