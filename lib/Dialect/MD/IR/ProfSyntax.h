//===- ProfSyntax.h - The short forms of profile entries ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_PROFSYNTAX_H
#define MD_LIB_DIALECT_MD_IR_PROFSYNTAX_H

#include "md/Dialect/MD/IR/MDAttrs.h"

namespace mlir::md::detail {

/// An entry as it stands after `tag =`. On its own it is the same within `<>`.
Attribute parseBranchWeights(AsmParser &parser);
Attribute parseEntryCount(AsmParser &parser);
Attribute parseCallStack(AsmParser &parser);
void printEntry(AsmPrinter &printer, BranchWeightsAttr entry);
void printEntry(AsmPrinter &printer, EntryCountAttr entry);
void printEntry(AsmPrinter &printer, CallStackAttr entry);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_PROFSYNTAX_H
