//===- HotLoops.cpp - What only hot loops can afford ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LLVMPasses.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"

#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolutionPatternMatch.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LoopVersioning.h"

using namespace llvm;
using mlir::md::detail::AlignHotLoopsPass;
using mlir::md::detail::VersionAccumulatorsPass;

static constexpr unsigned kCacheLineBytes = 64;

/// Unrolling and vectorizing divide the count of a loop, but not its
/// importance.
static constexpr uint64_t kHotnessSlack = 16;

/// The narrowest vector register of the targets that have any.
static constexpr uint64_t kVectorBytes = 16;

/// As many tests for overlap as LLVM's vectorizer allows itself.
static constexpr unsigned kMaxChecks = 8;

static SmallVector<Loop *>
getHotInnermostLoops(Function &function, FunctionAnalysisManager &analyses) {
  if (!function.hasProfileData() || function.hasOptSize())
    return {};
  auto *summary =
      analyses.getResult<ModuleAnalysisManagerFunctionProxy>(function)
          .getCachedResult<ProfileSummaryAnalysis>(*function.getParent());
  if (!summary || !summary->hasProfileSummary())
    return {};
  auto &frequencies = analyses.getResult<BlockFrequencyAnalysis>(function);
  SmallVector<Loop *> loops;
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->isInnermost() &&
        frequencies.getBlockProfileCount(loop->getHeader()).value_or(0) >
            summary->getOrCompHotCountThreshold() / kHotnessSlack)
      loops.push_back(loop);
  return loops;
}

PreservedAnalyses AlignHotLoopsPass::run(Function &function,
                                         FunctionAnalysisManager &analyses) {
  constexpr const char *kAlign = "llvm.loop.align";
  for (Loop *loop : getHotInnermostLoops(function, analyses))
    if (!findStringMetadataForLoop(loop, kAlign))
      addStringMetadataToLoop(loop, kAlign, kCacheLineBytes);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

namespace {
/// A sum that is stored after each of its terms.
struct Accumulator {
  StoreInst *lastStore = nullptr;
  uint64_t numTerms = 0;
};
} // namespace

static Accumulator findAccumulator(const Loop &loop) {
  DenseMap<Value *, uint64_t> numStores;
  Accumulator longest;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (auto *store = dyn_cast<StoreInst>(&instruction))
        if (uint64_t count = ++numStores[store->getPointerOperand()];
            count > longest.numTerms)
          longest = {store, count};
  return longest;
}

/// Whether each iteration sums whole vectors of adjacent integers. They are
/// then best summed where they lie; vectorizing the loop would first transpose
/// them.
static bool sumsWholeVectors(const Loop &loop, Accumulator sum,
                             ScalarEvolution &evolution) {
  auto *last = dyn_cast<BinaryOperator>(sum.lastStore->getValueOperand());
  if (!last || !last->isAssociative() || sum.numTerms < 4)
    return false;
  auto readsRow = [&](Instruction &instruction) {
    using namespace SCEVPatternMatch;
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || !load->getType()->isIntegerTy())
      return false;
    uint64_t rowBytes =
        sum.numTerms * load->getDataLayout().getTypeAllocSize(load->getType());
    return rowBytes % kVectorBytes == 0 &&
           match(evolution.getSCEV(load->getPointerOperand()),
                 m_scev_AffineAddRec(m_SCEV(), m_scev_SpecificInt(rowBytes),
                                     m_SpecificLoop(&loop)));
  };
  return any_of(*sum.lastStore->getParent(), readsRow);
}

static bool versionAccumulator(Loop &loop, Function &function,
                               FunctionAnalysisManager &analyses) {
  Accumulator sum = findAccumulator(loop);
  // A loop with a vectorizer hint, `disable_nonforced` or a parallel claim is
  // left to the programmer's own plan.
  if (sum.numTerms < 2 || hasVectorizeTransformation(&loop) != TM_Unspecified ||
      hasDisableAllTransformsHint(&loop) || loop.isAnnotatedParallel())
    return false;
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto &accessInfos = analyses.getResult<LoopAccessAnalysis>(function);
  if (!loop.isLoopSimplifyForm() || !loop.isRotatedForm() ||
      !loop.getExitingBlock() || !loop.isLCSSAForm(dominators))
    return false;
  const LoopAccessInfo &accesses = accessInfos.getInfo(loop);
  unsigned numChecks = accesses.getNumRuntimePointerChecks();
  if (!accesses.canVectorizeMemory() || accesses.hasConvergentOp() ||
      numChecks == 0 || numChecks > kMaxChecks)
    return false;

  bool isRowwise = sumsWholeVectors(loop, sum, evolution);
  LoopVersioning versioning(accesses,
                            accesses.getRuntimePointerChecking()->getChecks(),
                            &loop, &loops, &dominators, &evolution);
  versioning.versionLoop();
  versioning.annotateLoopWithNoAlias();
  // The other version runs only on buffers that overlap, where the vectorizer's
  // own tests would fail too.
  constexpr const char *kVectorize = "llvm.loop.vectorize.enable";
  addStringMetadataToLoop(versioning.getNonVersionedLoop(), kVectorize, 0);
  if (isRowwise)
    addStringMetadataToLoop(&loop, kVectorize, 0);
  accessInfos.clear();
  return true;
}

PreservedAnalyses
VersionAccumulatorsPass::run(Function &function,
                             FunctionAnalysisManager &analyses) {
  auto hasAccumulator = [](Loop *loop) {
    return findAccumulator(*loop).numTerms > 1;
  };
  if (none_of(getHotInnermostLoops(function, analyses), hasAccumulator))
    return PreservedAnalyses::all();
  FunctionPassManager prepare;
  prepare.addPass(LoopSimplifyPass());
  prepare.addPass(LCSSAPass());
  prepare.run(function, analyses);

  bool changed = false;
  for (Loop *loop : getHotInnermostLoops(function, analyses))
    changed |= versionAccumulator(*loop, function, analyses);
  if (changed) {
    analyses.invalidate(function, PreservedAnalyses::none());
    FunctionPassManager cleanUp;
    cleanUp.addPass(DSEPass());
    cleanUp.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                                    /*UseMemorySSA=*/true));
    cleanUp.addPass(InstCombinePass());
    cleanUp.run(function, analyses);
  }
  return PreservedAnalyses::none();
}
