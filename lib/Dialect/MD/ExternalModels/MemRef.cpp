//===- MemRef.cpp - Models of the memref dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::memref;

static Access describeLoad(LoadOp op) {
  return makeRead(op.getMemRef(), op.getIndices(), op.getType());
}

static Access describeStore(StoreOp op) {
  return makeWrite(op.getMemRef(), op.getIndices(),
                   op.getValueToStore().getType());
}

template <typename OpT>
static Access describeAtomic(OpT op) {
  return makeAtomic(op.getMemref(), op.getIndices(), op.getResult().getType());
}

static View describeTranspose(TransposeOp op) {
  SmallVector<int64_t> permutation;
  for (unsigned axis = 0; axis < op.getPermutation().getNumResults(); ++axis)
    permutation.push_back(op.getPermutation().getDimPosition(axis));
  return makePermutedView(op.getIn(), permutation);
}

void md::detail::registerMemRefModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, MemRefDialect *) {
    attachAccess<LoadOp, describeLoad>(context);
    attachAccess<StoreOp, describeStore>(context);
    attachAccess<AtomicRMWOp, describeAtomic>(context);
    attachAccess<GenericAtomicRMWOp, describeAtomic>(context);
    attachView<AssumeAlignmentOp, describeWhole>(context);
    attachView<CastOp, describeWhole>(context);
    attachView<CollapseShapeOp, describeCollapse>(context);
    attachView<ExpandShapeOp, describeExpand>(context);
    attachView<SubViewOp, describeSlice>(context);
    attachView<TransposeOp, describeTranspose>(context);
  });
}

void md::detail::addMemRefPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createExpandOpsPass(),
         createExpandReallocPass(), createExpandStridedMetadataPass(),
         createFinalizeMemRefToLLVMConversionPass());
  addAll(passes, simplifying(), createFoldMemRefAliasOpsPass(),
         createResolveRankedShapeTypeResultDimsPass(),
         createResolveShapedTypeResultDimsPass());
  addAll(passes, placingBuffers(), createFlattenMemrefsPass(),
         createNormalizeMemRefsPass());
}
