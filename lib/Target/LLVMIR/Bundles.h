//===- Bundles.h - Operand bundles ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_BUNDLES_H
#define MD_LIB_TARGET_LLVMIR_BUNDLES_H

#include "Losses.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace mlir::LLVM {
class ModuleImport;
} // namespace mlir::LLVM

namespace mlir::md::detail {

/// Gives `op`, which `call` has become, the bundles of `call`. The ops for
/// calls have room for them, but upstream's import leaves it empty.
void importOperandBundles(llvm::CallBase &call, Operation *op,
                          LLVM::ModuleImport &upstream, Losses &losses);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_BUNDLES_H
