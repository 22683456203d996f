//===- Kernels.h - Compiling for a GPU ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_KERNELS_H
#define MD_LIB_CODEGEN_KERNELS_H

#include "md/CodeGen/Compile.h"
#include "mlir/Pass/Pass.h"

namespace mlir::md::detail {

/// If no triple is asked for, and `module` holds nothing but GPU modules with
/// one target, fills in the options from that.
void adoptGPUTarget(ModuleOp module, CompileOptions &options);

/// What lowering to a GPU learns, and linking needs.
struct KernelLibraries {
  /// The bitcode files that the targets of the GPU modules name.
  SmallVector<std::string> paths;
};

/// For a GPU: outlines launches, and leaves only the GPU modules, each with
/// `target` as its own. For another target, warns that they are left out.
std::unique_ptr<Pass> createSelectKernels(const llvm::TargetMachine &target,
                                          KernelLibraries &libraries);

/// Puts what the lowered GPU modules hold into the module around them.
std::unique_ptr<Pass> createMergeKernels();

/// Links what kernels use of `libraries`, and of the vendor's math library if
/// that is found. Warns of a math function that stays undefined.
LogicalResult linkKernelLibraries(llvm::Module &module,
                                  const KernelLibraries &libraries,
                                  Location loc);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_KERNELS_H
