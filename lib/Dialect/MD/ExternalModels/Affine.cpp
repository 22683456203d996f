//===- Affine.cpp - Models of the affine dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "Traits.h"
#include "md/Dialect/MD/IR/LoopBound.h"
#include "md/Support/Capabilities.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include MD_AFFINE_PASSES_HEADER

using namespace mlir;
using namespace mlir::affine;
using namespace mlir::md;
using namespace mlir::md::detail;

static LoopBound describeBound(AffineMap map, ValueRange operands) {
  if (map.isSingleConstant())
    return LoopBound(map.getSingleConstantResult());
  return LoopBound(llvm::hash_combine(map, llvm::hash_combine_range(operands)));
}

static LoopDim describeDim(Value inductionVar, int64_t step, AffineMap lower,
                           ValueRange lowerOperands, AffineMap upper,
                           ValueRange upperOperands) {
  return describeLoopDim(inductionVar, describeBound(lower, lowerOperands),
                         describeBound(upper, upperOperands), LoopBound(step));
}

namespace {
struct ForModel : LoopOpInterface::ExternalModel<ForModel, AffineForOp> {
  SmallVector<LoopDim, 2> getLoopDims(Operation *op) const {
    auto loop = cast<AffineForOp>(op);
    return {describeDim(loop.getInductionVar(), loop.getStepAsInt(),
                        loop.getLowerBoundMap(), loop.getLowerBoundOperands(),
                        loop.getUpperBoundMap(), loop.getUpperBoundOperands())};
  }
};

struct ParallelModel
    : LoopOpInterface::ExternalModel<ParallelModel, AffineParallelOp> {
  SmallVector<LoopDim, 2> getLoopDims(Operation *op) const {
    auto loop = cast<AffineParallelOp>(op);
    SmallVector<LoopDim, 2> dims;
    for (auto [index, step] : llvm::enumerate(loop.getSteps())) {
      dims.push_back(describeDim(
          loop.getIVs()[index], step, loop.getLowerBoundMap(index),
          loop.getLowerBoundsOperands(), loop.getUpperBoundMap(index),
          loop.getUpperBoundsOperands()));
      dims.back().assertsParallel = true;
    }
    return dims;
  }

  StringRef getDependence(Operation *op, unsigned) const {
    return op->getNumResults() != 0 ? "it is a reduction" : "";
  }
};
} // namespace

static Choice describeIf(AffineIfOp op) {
  return {
      Value(), std::nullopt, {&op.getThenRegion(), &op.getElseRegion()}, {}};
}

template <typename OpT>
static Access describeLoad(OpT op) {
  return makeRead(op.getMemRef(), op.getMapOperands(), op.getType(),
                  op.getAffineMap());
}

template <typename OpT>
static Access describeStore(OpT op) {
  return makeWrite(op.getMemRef(), op.getMapOperands(),
                   op.getValueToStore().getType(), op.getAffineMap());
}

void md::detail::registerAffineModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, AffineDialect *) {
    AffineForOp::attachInterface<ForModel>(*context);
    AffineParallelOp::attachInterface<ParallelModel>(*context);
    attachChoice<AffineIfOp, describeIf>(context);
    attachAccess<AffineLoadOp, describeLoad>(context);
    attachAccess<AffineVectorLoadOp, describeLoad>(context);
    attachAccess<AffineStoreOp, describeStore>(context);
    attachAccess<AffineVectorStoreOp, describeStore>(context);
  });
}

void md::detail::addAffinePasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createAffineExpandIndexOpsPass(),
         createLowerAffinePass());
  addAll(passes, simplifying(), createAffineExpandIndexOpsAsAffinePass(),
         createAffineFoldMemRefAliasOps(), createAffineLoopNormalizePass(),
         createSimplifyAffineMinMaxPass(),
         createSimplifyAffineStructuresPass());
  addAll(passes, regrouping(), createLoopTilingPass(), createLoopUnrollPass());
  addAll(passes, placingBuffers(), createAffineScalarReplacementPass());
  addAll(passes, hoisting(placingBuffers()),
         createAffineLoopInvariantCodeMotionPass());
  // These may put iterations that depend on each other into one loop.
  addAll(passes, restructuring(Preserved::Values | Preserved::Addresses),
         createLoopCoalescingPass(), createLoopUnrollAndJamPass());
  addAll(passes, restructuring(Preserved::Values), createLoopFusionPass());

  // Its analysis takes buffers to be distinct, ignores layouts and views, and
  // gives an else arm the then arm's domain.
  PassTraits parallelizing = simplifying();
  parallelizing.assumesDistinctBuffers = true;
  addAll(passes, parallelizing, createAffineParallelize());
}
