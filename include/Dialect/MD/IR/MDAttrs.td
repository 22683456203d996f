//===- MDAttrs.td - Every attribute of the dialect ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDATTRS_TD
#define MD_DIALECT_MD_IR_MDATTRS_TD

include "md/Dialect/MD/IR/NodeAttrs.td"
include "md/Dialect/MD/IR/ProfAttrs.td"
include "md/Dialect/MD/IR/LoopAttrs.td"
include "md/Dialect/MD/IR/AttachAttrs.td"
include "md/Dialect/MD/IR/MarkAttrs.td"
include "md/Dialect/MD/IR/FactAttrs.td"
include "md/Dialect/MD/IR/KindAttrs.td"

#endif // MD_DIALECT_MD_IR_MDATTRS_TD
