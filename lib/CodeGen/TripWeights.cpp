//===- TripWeights.cpp - Weights from estimated trip counts ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TripWeights.h"

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Support/Capabilities.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

PreservedAnalyses
mlir::md::detail::TripWeightsPass::run(Function &function,
                                       FunctionAnalysisManager &analyses) {
  if (compat::kHasTripCountProperty && !function.hasProfileData())
    return PreservedAnalyses::all();
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    std::optional<int> trips =
        getOptionalIntLoopAttribute(loop, keys::kTripCount);
    BasicBlock *exiting = loop->getExitingBlock();
    auto *branch =
        exiting ? dyn_cast<BranchInst>(exiting->getTerminator()) : nullptr;
    if (!trips || *trips <= 0 || !branch || hasProfMD(*branch))
      continue;
    // A test at the bottom is first reached after one trip.
    uint32_t weights[] = {
        static_cast<uint32_t>(*trips) - loop->isLoopLatch(exiting), 1};
    if (!loop->contains(branch->getSuccessor(0)))
      std::swap(weights[0], weights[1]);
    setBranchWeights(*branch, weights, /*IsExpected=*/false);
  }
  // These two count as analyses of the CFG, but read the weights.
  return PreservedAnalyses::allInSet<CFGAnalyses>()
      .abandon<BranchProbabilityAnalysis>()
      .abandon<BlockFrequencyAnalysis>();
}
