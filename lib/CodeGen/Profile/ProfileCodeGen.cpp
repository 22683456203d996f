//===- ProfileCodeGen.cpp - Profiles in the compiler ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Profile/ProfileCodeGen.h"

#include "../TripWeights.h"
#include "LLVMPasses.h"
#include "md/Profile/Passes.h"
#include "md/Profile/Profile.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Instrumentation/MemProfInstrumentation.h"
#include "llvm/Transforms/Instrumentation/PGOInstrumentation.h"

using namespace mlir;
using namespace mlir::md;

static void addMLIRPasses(PassManager &passes, const ProfileOptions &profile,
                          bool optimizes) {
  // Each must see the program as it was when its profile was collected.
  for (const auto &loaded : profile.use)
    passes.addPass(createApplyProfile(loaded));
  if (profile.generateHeap)
    passes.addPass(createInstrumentHeap());
  else if (profile.generate)
    passes.addPass(createInstrument({profile.atomic, profile.jit}));
  else if (optimizes && !profile.use.empty())
    addProfileGuidedPasses(passes);
}

namespace {
/// Runs its passes only on a module with a call that has a value profile, so
/// that other modules compile as they do in clang.
struct IfValueProfiles : llvm::PassInfoMixin<IfValueProfiles> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &analyses) {
    for (llvm::Function &function : module)
      for (llvm::Instruction &instruction : llvm::instructions(function))
        if (llvm::isValueProfileMD(
                instruction.getMetadata(llvm::LLVMContext::MD_prof)))
          return passes.run(module, analyses);
    return llvm::PreservedAnalyses::all();
  }

  llvm::ModulePassManager passes;
};
} // namespace

/// LLVM's pipeline has these only when it reads a profile itself.
static void addValueProfilePasses(llvm::ModulePassManager &passes) {
  IfValueProfiles consumers;
  consumers.passes.addPass(llvm::PGOIndirectCallPromotion());
  consumers.passes.addPass(
      llvm::createModuleToFunctionPassAdaptor(llvm::PGOMemOPSizeOpt()));
  passes.addPass(std::move(consumers));
}

void md::addProfilePasses(CompileOptions &options,
                          const ProfileOptions &profile) {
  bool optimizes = options.optLevel != 0;
  options.beforeLowering.insert(
      options.beforeLowering.begin(),
      [=](PassManager &passes) { addMLIRPasses(passes, profile, optimizes); });
  if (profile.allocator != Allocator::Malloc)
    options.afterLowering.emplace_back(
        [](PassManager &passes) { passes.addPass(createUseOperatorNew()); });

  if (profile.generateHeap) {
    options.debugInfo = true;
    // llvm-profdata skips the frames of a function that has only a line table.
    options.afterLowering.emplace_back([](PassManager &passes) {
      passes.addPass(
          LLVM::createDIScopeForLLVMFuncOpPass({LLVM::DIEmissionKind::Full}));
    });
    options.afterOptimization.emplace_back([](llvm::ModulePassManager &passes) {
      passes.addPass(
          llvm::createModuleToFunctionPassAdaptor(llvm::MemProfilerPass()));
      passes.addPass(llvm::ModuleMemProfilerPass());
    });
  }
  if (!optimizes)
    return;
  options.beforeOptimization.emplace_back([=](llvm::ModulePassManager &passes) {
    passes.addPass(
        llvm::createModuleToFunctionPassAdaptor(detail::TripWeightsPass()));
    addValueProfilePasses(passes);
    if (profile.allocator == Allocator::HotColdNew)
      detail::addHeapHintPasses(passes);
    else
      passes.addPass(detail::UnusedHeapContextsPass());
  });
  options.configurePassBuilder.emplace_back([](llvm::PassBuilder &builder) {
    builder.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel) {
          passes.addPass(detail::VersionAccumulatorsPass());
        });
  });
  options.afterOptimization.emplace_back([](llvm::ModulePassManager &passes) {
    passes.addPass(
        llvm::createModuleToFunctionPassAdaptor(detail::AlignHotLoopsPass()));
  });
}
