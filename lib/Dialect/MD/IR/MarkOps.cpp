//===- MarkOps.cpp - Ops that mark a pointer ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MarkOps.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::md;

#define GET_OP_CLASSES
#include "md/Dialect/MD/IR/MarkOps.cpp.inc"

Value MarkPtrOp::getViewSource() { return getSource(); }

LogicalResult MarkPtrOp::verify() {
  if (!isa<LLVM::LLVMPointerType, MemRefType>(getType()))
    return emitOpError() << "marks an !llvm.ptr or a ranked memref, not "
                         << getType();
  if (getMarks().empty())
    return emitOpError() << "needs at least one mark";
  return success();
}

void MDDialect::registerMarkOps() { addOperations<MarkPtrOp>(); }
