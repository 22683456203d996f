//===- MarkOps.h - Ops that mark a pointer --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MARKOPS_H
#define MD_DIALECT_MD_IR_MARKOPS_H

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#define GET_OP_CLASSES
#include "md/Dialect/MD/IR/MarkOps.h.inc"

#endif // MD_DIALECT_MD_IR_MARKOPS_H
