//===- Stages.h - The parts of --convert-md-to-llvm -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CONVERSION_MDTOLLVM_STAGES_H
#define MD_LIB_CONVERSION_MDTOLLVM_STAGES_H

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::md::detail {

constexpr StringLiteral kLoweringPass = "convert-md-to-llvm";

/// Turns `md.fact` into what LLVM reads at each place. What that leaves in
/// `md.attach` is lowered with the rest.
void lowerFacts(Operation *root, bool stock, AuditLog &log);

/// States, by scopes on the accesses that follow, that `value` is `noalias`.
/// False if it is not the result of a call or a load.
bool lowerToScopes(Value value);

/// Declares the scopes that hold for one call of `function`.
void declareScopes(LLVM::LLVMFuncOp function);

/// Moves the attachments that upstream can say from `metadata` to `op`.
void lowerToNativeAttachments(Operation *op, Metadata &metadata,
                              const KindTable &kinds);

/// Sets an attribute of the result of `call`. False if it has one so called.
bool setResultAttr(LLVM::CallOp call, StringRef name, Attribute value);

} // namespace mlir::md::detail

#endif // MD_LIB_CONVERSION_MDTOLLVM_STAGES_H
