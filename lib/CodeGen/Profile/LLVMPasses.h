//===- LLVMPasses.h - LLVM passes that act on profiles --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_PROFILE_LLVMPASSES_H
#define MD_LIB_CODEGEN_PROFILE_LLVMPASSES_H

#include "llvm/IR/PassManager.h"

namespace mlir::md::detail {

/// Once a reduction of fixed size is unrolled, it still stores each partial
/// sum, in case its output overlaps an input. This gives a hot loop around it a
/// version for buffers that are tested not to, where the sum stays in a
/// register.
struct VersionAccumulatorsPass : llvm::PassInfoMixin<VersionAccumulatorsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Starts hot innermost loops on a cache line, so that their speed does not
/// depend on where the linker puts them.
struct AlignHotLoopsPass : llvm::PassInfoMixin<AlignHotLoopsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Adds the passes that turn heap contexts into calls of the hot and cold
/// `operator new`.
void addHeapHintPasses(llvm::ModulePassManager &passes);

/// Warns once if the module has hot or cold contexts, which nothing will act
/// on.
struct UnusedHeapContextsPass : llvm::PassInfoMixin<UnusedHeapContextsPass> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &);
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_PROFILE_LLVMPASSES_H
