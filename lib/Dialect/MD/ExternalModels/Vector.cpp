//===- Vector.cpp - Models of the vector dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::vector;

template <typename OpT>
static Access describeLoad(OpT op) {
  return makeRead(op.getBase(), op.getIndices(), op.getType());
}

template <typename OpT>
static Access describeStore(OpT op) {
  return makeWrite(op.getBase(), op.getIndices(),
                   op.getValueToStore().getType());
}

void md::detail::registerVectorModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, VectorDialect *) {
    attachAccess<LoadOp, describeLoad>(context);
    attachAccess<MaskedLoadOp, describeLoad>(context);
    attachAccess<TransferReadOp, describeLoad>(context);
    attachAccess<StoreOp, describeStore>(context);
    attachAccess<MaskedStoreOp, describeStore>(context);
    attachAccess<TransferWriteOp, describeStore>(context);
  });
}

void md::detail::addVectorPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createConvertVectorToLLVMPass(),
         createConvertVectorToSCFPass(), createLowerVectorMaskPass(),
         createLowerVectorMultiReductionPass());
}
