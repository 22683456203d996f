//===- Export.h - From MLIR with md to LLVM IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TARGET_LLVMIR_EXPORT_H
#define MD_TARGET_LLVMIR_EXPORT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir {
class DialectRegistry;
class Operation;
} // namespace mlir

namespace mlir::md {

/// Registers the dialect, and has `mlir::translateModuleToLLVMIR` emit its
/// attributes.
void registerMDDialectTranslation(DialectRegistry &registry);

/// As `mlir::translateModuleToLLVMIR`, but metadata that LLVM's verifier
/// rejects gets an error at the op that carries it. Null on failure.
std::unique_ptr<llvm::Module>
exportToLLVMIR(Operation *module, llvm::LLVMContext &llvmContext,
               StringRef name = "LLVMDialectModule");

} // namespace mlir::md

#endif // MD_TARGET_LLVMIR_EXPORT_H
