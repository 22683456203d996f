//===- TripWeights.h - Weights from estimated trip counts -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_TRIPWEIGHTS_H
#define MD_LIB_CODEGEN_TRIPWEIGHTS_H

#include "llvm/IR/PassManager.h"

namespace mlir::md::detail {

/// Gives weights to the loops of a profiled function that have only an
/// estimated trip count, as the outer loops of a nest op do. Block frequencies
/// read nothing but weights, and would otherwise make the whole nest look
/// cooler than it is.
struct TripWeightsPass : llvm::PassInfoMixin<TripWeightsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_TRIPWEIGHTS_H
