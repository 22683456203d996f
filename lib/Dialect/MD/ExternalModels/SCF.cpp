//===- SCF.cpp - Models of the scf dialect --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::scf;

namespace {
template <typename OpT>
struct ParallelModel : LoopOpInterface::ExternalModel<ParallelModel<OpT>, OpT> {
  SmallVector<LoopDim, 2> getLoopDims(Operation *op) const {
    SmallVector<LoopDim, 2> dims = getLoopLikeDims(op);
    for (LoopDim &dim : dims)
      dim.assertsParallel = true;
    return dims;
  }

  StringRef getDependence(Operation *op, unsigned) const {
    return isa<ParallelOp>(op) && op->getNumResults() != 0 ? "it is a reduction"
                                                           : "";
  }
};
} // namespace

static Choice describeIf(IfOp op) {
  return {op.getCondition(),
          std::nullopt,
          {&op.getThenRegion(), &op.getElseRegion()},
          {}};
}

static Choice describeIndexSwitch(IndexSwitchOp op) {
  Choice choice = {
      op.getArg(), SmallVector<APInt, 0>(), {&op.getDefaultRegion()}, {}};
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    choice.cases->emplace_back(64, value);
    choice.regions.push_back(&region);
  }
  return choice;
}

void md::detail::registerSCFModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, SCFDialect *) {
    ParallelOp::attachInterface<ParallelModel<ParallelOp>>(*context);
    ForallOp::attachInterface<ParallelModel<ForallOp>>(*context);
    attachChoice<IfOp, describeIf>(context);
    attachChoice<IndexSwitchOp, describeIndexSwitch>(context);
    attachChoice<ConditionOp, describeBranch>(context);
  });
}

void md::detail::addSCFPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createSCFToControlFlowPass());
  addAll(passes, simplifying(), createForallToForLoopPass(),
         createForallToParallelLoopPass(), createForLoopRangeFoldingPass(),
         createForLoopSpecializationPass(), createForToWhileLoopPass(),
         createParallelForToNestedForsPass(),
         createParallelLoopSpecializationPass(),
         createSCFForLoopCanonicalizationPass());
  addAll(passes, regrouping(), createParallelLoopTilingPass());
  // The first iteration is peeled even off a loop that has none.
  passes.add(*createSCFForLoopPeeling(), [](Pass &pass) {
    return getPassOption(pass, "peel-front") == "true" ? hoisting(regrouping())
                                                       : regrouping();
  });
  addAll(passes, restructuring(Preserved::Values | Preserved::Addresses),
         createParallelLoopFusionPass());
}
