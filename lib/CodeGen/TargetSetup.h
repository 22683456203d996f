//===- TargetSetup.h - Choosing the machine to compile for ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_TARGETSETUP_H
#define MD_LIB_CODEGEN_TARGETSETUP_H

#include "md/CodeGen/Compile.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::md::detail {

/// Null, after an error, if LLVM lacks the target, processor or a feature.
std::unique_ptr<llvm::TargetMachine>
createTargetMachine(ModuleOp module, const CompileOptions &options);

/// Gives `module` the target's triple and data layout.
void describeTarget(ModuleOp module, const llvm::TargetMachine &target);

/// Lowering gives `index` 64 bits, which a narrower target's allocator would
/// misread.
LogicalResult checkAllocators(ModuleOp module,
                              const llvm::TargetMachine &target);

/// Names the processor on each function that names none, so that printed IR
/// compiles to the same code.
void describeProcessor(llvm::Module &module, const llvm::TargetMachine &target);

/// Reports the first op that lowering has left, by name.
LogicalResult checkLowered(ModuleOp module);

/// The vector registers that LLVM prefers on `target`.
VectorizeOuterLoopsOptions describeVectors(const llvm::TargetMachine &target);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_TARGETSETUP_H
