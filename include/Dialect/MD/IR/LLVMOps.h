//===- LLVMOps.h - Metadata that no LLVM op can hold ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LLVMOPS_H
#define MD_DIALECT_MD_IR_LLVMOPS_H

#include "md/Dialect/MD/IR/MDDialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "md/Dialect/MD/IR/LLVMOps.h.inc"

#endif // MD_DIALECT_MD_IR_LLVMOPS_H
