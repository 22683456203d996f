//===- SparseTensor.cpp - Models of the sparse_tensor dialect -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "Models.h"
#include "Traits.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"
#include "mlir/Dialect/SparseTensor/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::sparse_tensor;

/// The source and the result have the same levels.
static View describeReinterpretMap(ReinterpretMapOp op) {
  SparseTensorType source = getSparseTensorType(op.getSource());
  SparseTensorType result = getSparseTensorType(op.getResult());
  View view = {op.getSource(), SmallVector<View::Axis>(source.getDimRank())};
  for (auto [from, to] :
       llvm::zip_equal(source.getExpandedDimToLvl().getResults(),
                       result.getExpandedDimToLvl().getResults()))
    for (auto [index, axis] : llvm::enumerate(view.axes))
      for (unsigned viewAxis = 0; viewAxis < result.getDimRank(); ++viewAxis)
        if (from.isFunctionOfDim(index) && to.isFunctionOfDim(viewAxis) &&
            !llvm::is_contained(axis.viewAxes, viewAxis))
          axis.viewAxes.push_back(viewAxis);
  return view;
}

void md::detail::registerSparseTensorModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, SparseTensorDialect *) {
    attachView<ReinterpretMapOp, describeReinterpretMap>(context);
  });
}

void md::detail::addSparseTensorPasses(PassTraitsRegistry &passes) {
  // It emits a loop for each dimension, in the order that
  // sparse-reinterpret-map has given them. A loop may meet a coordinate twice,
  // and the ops of the body are built anew.
  passes.add(*createSparsificationPass(), [](Pass &pass) {
    PassTraits traits =
        PassTraits::preserving(Preserved::Values | Preserved::Addresses);
    traits.isLowering = true;
    traits.assumesDistinctBuffers =
        getPassOption(pass, "parallelization-strategy") != "none";
    return traits;
  });
  addAll(passes, restructuring(Preserved::Values | Preserved::Addresses),
         createPreSparsificationRewritePass(),
         createSparseReinterpretMapPass());
  addAll(passes, PassTraits::lowering(), createSparseBufferRewritePass(),
         createSparseTensorCodegenPass(), createStorageSpecifierToLLVMPass());
  addAll(passes, simplifying(), createLowerForeachToSCFPass(),
         createLowerSparseOpsToForeachPass(),
         createStageSparseOperationsPass());
}
