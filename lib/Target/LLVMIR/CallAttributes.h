//===- CallAttributes.h - Attributes that upstream drops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_CALLATTRIBUTES_H
#define MD_LIB_TARGET_LLVMIR_CALLATTRIBUTES_H

#include "mlir/IR/Location.h"

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace mlir::md::detail {

/// The value of `call_attributes` for `instruction`, or null. It has those
/// attributes without which a call's metadata would not have its effect.
Attribute importCallAttributes(const llvm::Instruction &instruction,
                               MLIRContext *context);

LogicalResult exportCallAttributes(Location loc, Attribute value,
                                   llvm::Value &target);

/// Gives argument `index`, or for -1 the result, the attribute that says
/// `item`. False if LLVM has none.
bool exportParameterFact(NamedAttribute item, Type type,
                         llvm::Function &function, int index);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_CALLATTRIBUTES_H
