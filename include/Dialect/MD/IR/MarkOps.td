//===- MarkOps.td - Ops that mark a pointer -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MARKOPS_TD
#define MD_DIALECT_MD_IR_MARKOPS_TD

include "Dialect/MD/IR/MarkAttrs.td"
include "mlir/IR/OpBase.td"

#endif // MD_DIALECT_MD_IR_MARKOPS_TD
