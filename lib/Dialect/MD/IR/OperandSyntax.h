//===- OperandSyntax.h - Parsing the value of an item ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_OPERANDSYNTAX_H
#define MD_LIB_DIALECT_MD_IR_OPERANDSYNTAX_H

#include "mlir/IR/OpImplementation.h"

namespace mlir::md::detail {

/// Parses nothing, `= operand` or `= [operand, ...]`.
ParseResult parseItemValue(
    AsmParser &parser, Attribute &value,
    function_ref<ParseResult(AsmParser &, Attribute &)> parseElement);

/// As `parseOperand`, but an integer without a type keeps its signed value: it
/// is an `i64` if no `i32` has that.
ParseResult parseWideningOperand(AsmParser &parser, Attribute &operand);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_OPERANDSYNTAX_H
