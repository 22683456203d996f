//===- Guards.h - Calling LLVM on input that may crash it -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_GUARDS_H
#define MD_LIB_TARGET_LLVMIR_GUARDS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>

namespace llvm {
class MDNode;
class Module;
} // namespace llvm

namespace mlir::md::detail {

/// Runs `fn` on a deep stack. False if it crashed; what it was changing must
/// then be leaked, not destroyed.
bool survives(function_ref<void()> fn);

/// What LLVM's verifier has against `module`; empty if nothing. With
/// `brokenDebugInfo`, faults in debug info set it and are no complaint.
std::string getComplaint(const llvm::Module &module,
                         bool *brokenDebugInfo = nullptr);

/// Visits each node that `module` uses, debug info included, once and without
/// recursion. `height` is the length of the longest chain that starts there.
void walkNodes(llvm::Module &module,
               function_ref<void(llvm::MDNode *, unsigned height)> visit);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_GUARDS_H
