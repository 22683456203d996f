//===- MDAttrs.td - Every attribute of the dialect ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDATTRS_TD
#define MD_DIALECT_MD_IR_MDATTRS_TD

include "Dialect/MD/IR/NodeAttrs.td"
include "Dialect/MD/IR/ProfAttrs.td"
include "Dialect/MD/IR/LoopAttrs.td"
include "Dialect/MD/IR/AttachAttrs.td"
include "Dialect/MD/IR/MarkAttrs.td"
include "Dialect/MD/IR/KindAttrs.td"

#endif // MD_DIALECT_MD_IR_MDATTRS_TD
