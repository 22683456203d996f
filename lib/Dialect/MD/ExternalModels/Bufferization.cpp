//===- Bufferization.cpp - Models of the bufferization dialect ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "Models.h"
#include "Traits.h"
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

void md::detail::registerBufferizationModels(DialectRegistry &registry) {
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
    return getPassOption(pass, "test-analysis-only") == "true"
               ? simplifying()
               : placingBuffers();
  });
}
