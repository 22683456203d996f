//===- Operands.h - The values that nodes are made of ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_OPERANDS_H
#define MD_DIALECT_MD_IR_OPERANDS_H

#include "md/Dialect/MD/IR/MDAttrs.h"

namespace mlir {
class AsmParser;
class AsmPrinter;
} // namespace mlir

namespace mlir::md {

/// Whether `attr` becomes an `llvm::MDNode`.
bool isNodeLike(Attribute attr);

/// Whether LLVM's metadata can hold constants of `type`.
bool hasLLVMConstants(Type type);

/// Checks that `operand` can stand in a node that no graph lists.
LogicalResult verifyOperand(EmitErrorFn emitError, Attribute operand);

ParseResult parseOperand(AsmParser &parser, Attribute &operand);
void printOperand(AsmPrinter &printer, Attribute operand);

/// The operands of an item's value: none for a unit, those of an array, or else
/// the value itself.
SmallVector<Attribute, 2> unpackOperands(Attribute value);

/// The inverse of `unpackOperands`.
Attribute packOperands(MLIRContext *context, ArrayRef<Attribute> operands);

/// The domain of an alias scope, native or as a node; null if `scope` is none.
Attribute getScopeDomain(Attribute scope);

/// A signless integer of `width` bits.
IntegerAttr getIntegerOperand(MLIRContext *context, unsigned width,
                              uint64_t value);

/// The value of an integer of up to 64 bits, without sign.
std::optional<uint64_t> getUnsignedOperand(Attribute operand);

/// Parses an integer from 0 to 2^64-1.
ParseResult parseCount(AsmParser &parser, uint64_t &count);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_OPERANDS_H
