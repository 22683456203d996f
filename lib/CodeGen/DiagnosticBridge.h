//===- DiagnosticBridge.h - LLVM's diagnostics as MLIR's ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_DIAGNOSTICBRIDGE_H
#define MD_LIB_CODEGEN_DIAGNOSTICBRIDGE_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/IR/DiagnosticHandler.h"

#include <memory>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace mlir::md::detail {

class LoopObserver;

/// While it lives, what LLVM reports goes to an MLIR context, and remarks to
/// `observer` if there is one. A lost mark is an error in strict mode.
class DiagnosticBridge {
public:
  DiagnosticBridge(llvm::LLVMContext &from, MLIRContext *to,
                   LoopObserver *observer);
  ~DiagnosticBridge();

  /// Failure if there has been an error.
  LogicalResult getResult() const { return failure(hasFailed); }

private:
  llvm::LLVMContext &llvmContext;
  std::unique_ptr<llvm::DiagnosticHandler> previous;
  bool hasFailed = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_DIAGNOSTICBRIDGE_H
