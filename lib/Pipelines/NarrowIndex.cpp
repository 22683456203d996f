//===- NarrowIndex.cpp - Conversion with an index under 64 bits -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Support/Capabilities.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace {
/// The first half of `convert-vector-to-llvm`, whose second has a fixed width.
struct SimplifyVectors
    : md::WithPassTraits<PassWrapper<SimplifyVectors, OperationPass<ModuleOp>>,
                         md::PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyVectors)

  StringRef getName() const override { return "SimplifyVectors"; }

  void runOnOperation() override {
    using namespace vector;
    RewritePatternSet patterns(&getContext());
    populateVectorToVectorCanonicalizationPatterns(patterns);
    populateVectorBitCastLoweringPatterns(patterns);
    populateVectorBroadcastLoweringPatterns(patterns);
    populateVectorContractLoweringPatterns(patterns,
                                           VectorContractLowering::Dot);
    populateVectorMaskOpLoweringPatterns(patterns);
    populateVectorShapeCastLoweringPatterns(patterns);
    populateVectorInterleaveLoweringPatterns(patterns);
    populateVectorTransposeLoweringPatterns(patterns,
                                            VectorTransposeLowering::EltWise);
    populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
    populateVectorMaskMaterializationPatterns(patterns,
                                              /*force32BitVectorIndices=*/true);
    populateVectorInsertExtractStridedSliceTransforms(patterns);
    populateVectorStepLoweringPatterns(patterns);
    populateVectorRankReducingFMAPattern(patterns);
    populateVectorGatherLoweringPatterns(patterns);
    populateVectorFromElementsUnrollPatterns(patterns);
    populateVectorToElementsUnrollPatterns(patterns);
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};

/// `convert-to-llvm`, which has no option for the width.
struct ConvertWithIndexWidth
    : md::WithPassTraits<
          PassWrapper<ConvertWithIndexWidth, OperationPass<ModuleOp>>,
          md::PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertWithIndexWidth)

  StringRef getName() const override { return "ConvertWithIndexWidth"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
    registerConvertToLLVMDependentDialectLoading(registry);
  }

  void runOnOperation() override {
    LowerToLLVMOptions options(&getContext());
    options.overrideIndexBitwidth(width);
    LLVMTypeConverter converter(&getContext(), options);
    ConversionTarget target(getContext());
    target.addLegalDialect<LLVM::LLVMDialect>();
    RewritePatternSet patterns(&getContext());
    for (Dialect *dialect : getContext().getLoadedDialects())
      if (auto *conversion = dyn_cast<ConvertToLLVMPatternInterface>(dialect))
        conversion->populateConvertToLLVMConversionPatterns(target, converter,
                                                            patterns);
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }

  unsigned width = 0;
};
} // namespace

std::unique_ptr<Pass> md::detail::createSimplifyVectors() {
  return std::make_unique<SimplifyVectors>();
}

std::unique_ptr<Pass> md::detail::createConvertWithIndexWidth(unsigned width) {
  auto pass = std::make_unique<ConvertWithIndexWidth>();
  pass->width = width;
  return pass;
}
