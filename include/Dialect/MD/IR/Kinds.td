//===- Kinds.td - Every built-in kind -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_KINDS_TD
#define MD_DIALECT_MD_IR_KINDS_TD

include "md/Dialect/MD/IR/FactKinds.td"
include "md/Dialect/MD/IR/LoopKinds.td"
include "md/Dialect/MD/IR/AttachKinds.td"
include "md/Dialect/MD/IR/ProfKinds.td"

#endif // MD_DIALECT_MD_IR_KINDS_TD
