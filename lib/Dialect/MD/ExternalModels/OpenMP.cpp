//===- OpenMP.cpp - Models of the omp dialect -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/SCFToOpenMP/SCFToOpenMP.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::omp;

namespace {
/// Sharing out iterations does not assert that they are independent: one thread
/// runs its own in order, and the others may be kept out by a lock.
struct NestModel : LoopOpInterface::ExternalModel<NestModel, LoopNestOp> {
  SmallVector<LoopDim, 2> getLoopDims(Operation *op) const {
    auto nest = cast<LoopNestOp>(op);
    SmallVector<LoopDim, 2> dims;
    // The verifier may ask for a wrapper's sake, before it has seen the nest.
    if (op->getNumRegions() != 1 || nest.getRegion().empty())
      return dims;
    for (auto [var, lower, upper, step] :
         llvm::zip(nest.getIVs(), nest.getLoopLowerBounds(),
                   nest.getLoopUpperBounds(), nest.getLoopSteps())) {
      dims.push_back(LoopDim::get(var, lower, upper, step));
      if (nest.getLoopInclusive())
        dims.back().tripCount = std::nullopt;
    }
    return dims;
  }
};

template <typename OpT>
struct WrapperModel
    : LoopWrapperOpInterface::ExternalModel<WrapperModel<OpT>, OpT> {
  Operation *getWrapped(Operation *op) const {
    auto ops = op->getRegion(0).getOps();
    return llvm::hasSingleElement(ops) ? &*ops.begin() : nullptr;
  }
};
} // namespace

template <typename... OpTs>
static void attachWrappers(MLIRContext *context) {
  (OpTs::template attachInterface<WrapperModel<OpTs>>(*context), ...);
}

void md::detail::registerOpenMPModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, OpenMPDialect *) {
    LoopNestOp::attachInterface<NestModel>(*context);
    attachWrappers<DistributeOp, LoopOp, SimdOp, TaskloopOp,
                   WorkshareLoopWrapperOp, WsloopOp>(context);
  });
}

void md::detail::addOpenMPPasses(PassTraitsRegistry &passes) {
  addAll(passes, threading(), createConvertSCFToOpenMPPass());
}
