//===- CheckBuilder.cpp - Checks that kinds share -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/CheckBuilder.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::md;

static bool requireBits(CheckBuilder &check, Value pointer, uint64_t mask,
                        LLVM::ICmpPredicate toZero) {
  if (!pointer || !isa<LLVM::LLVMPointerType>(pointer.getType()))
    return false;
  Location loc = check.getLoc();
  Type type = check.getI64Type();
  Value bits = LLVM::AndOp::create(
      check, loc, LLVM::PtrToIntOp::create(check, loc, type, pointer),
      LLVM::ConstantOp::create(check, loc, type, APInt(64, mask)));
  check.require(LLVM::ICmpOp::create(check, loc, toZero, bits,
                                     LLVM::ZeroOp::create(check, loc, type)),
                pointer);
  return true;
}

bool md::requireNonNull(CheckBuilder &check, Value pointer) {
  return requireBits(check, pointer, ~uint64_t(0), LLVM::ICmpPredicate::ne);
}

bool md::requireAligned(CheckBuilder &check, Value pointer, uint64_t bytes) {
  return requireBits(check, pointer, bytes - 1, LLVM::ICmpPredicate::eq);
}
