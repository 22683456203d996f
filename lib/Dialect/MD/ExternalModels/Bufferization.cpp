//===- Bufferization.cpp - Models of the bufferization dialect ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "Models.h"
#include "Traits.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::md;
using namespace mlir::md::detail;

/// These also convert types that have no shape.
template <typename OpT>
static View describeConversion(OpT op) {
  Value source = op->getOperand(0);
  return isa<ShapedType>(source.getType()) ? makeWholeView(source)
                                           : View{source, {}};
}

namespace {
/// It reads no element, so it changes none of bufferization's decisions.
struct AssumeModel
    : BufferizableOpInterface::ExternalModel<AssumeModel, AssumeOp> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &,
                              const AnalysisState &) const {
    return false;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &,
                               const AnalysisState &) const {
    return false;
  }
  AliasingValueList getAliasingValues(Operation *, OpOperand &,
                                      const AnalysisState &) const {
    return {};
  }
  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    FailureOr<Value> buffer =
        getBuffer(rewriter, op->getOperand(0), options, state);
    if (failed(buffer))
      return failure();
    rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, *buffer); });
    return success();
  }
};
} // namespace

void md::detail::registerBufferizationModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, MDDialect *) {
    AssumeOp::attachInterface<AssumeModel>(*context);
  });
  registry.addExtension(+[](MLIRContext *context, BufferizationDialect *) {
    attachView<ToBufferOp, describeConversion>(context);
    attachView<ToTensorOp, describeConversion>(context);
  });
}

void md::detail::addBufferizationPasses(PassTraitsRegistry &passes) {
  addAll(passes, placingBuffers(), createBufferDeallocationSimplificationPass(),
         createBufferResultsToOutParamsPass(),
         createConvertBufferizationToMemRefPass(),
         createDropEquivalentBufferResultsPass(),
         createEmptyTensorEliminationPass(),
         createEmptyTensorToAllocTensorPass(), createLowerDeallocationsPass(),
         createOptimizeAllocationLivenessPass(),
         createOwnershipBasedBufferDeallocationPass(),
         createPromoteBuffersToStackPass());
  addAll(passes, hoisting(placingBuffers()), createBufferHoistingPass(),
         createBufferLoopHoistingPass());
  passes.add(*createOneShotBufferizePass(), [](Pass &pass) {
    return getPassOption(pass, "test-analysis-only") == "true" ? simplifying()
                                                               : bufferizing();
  });
}
