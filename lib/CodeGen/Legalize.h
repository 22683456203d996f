//===- Legalize.h - Metadata in the form that LLVM reads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_LEGALIZE_H
#define MD_LIB_CODEGEN_LEGALIZE_H

#include "llvm/IR/PassManager.h"

namespace mlir::md::detail {

/// Export writes metadata as it was given, so that it comes back unchanged.
/// LLVM accepts some of it and then misreads it, which this prevents: an
/// unsorted value profile, the GUID of a local function's bare name, weights of
/// 64 bits, heap contexts without their call's frame, and a switch that is off.
struct LegalizeMetadataPass : llvm::PassInfoMixin<LegalizeMetadataPass> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_LEGALIZE_H
