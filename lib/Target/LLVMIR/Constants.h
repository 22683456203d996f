//===- Constants.h - LLVM constants as #md.constant has them --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_CONSTANTS_H
#define MD_LIB_TARGET_LLVMIR_CONSTANTS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <string>

namespace llvm {
class Constant;
class Type;
} // namespace llvm

namespace mlir::md::detail {

struct ConstantParts {
  /// With its flags, as LLVM IR spells them.
  std::string opcode;
  llvm::Type *type = nullptr;
  /// For a `getelementptr`.
  llvm::Type *elementType = nullptr;
  SmallVector<llvm::Constant *> operands;
};

/// The constant that has these parts, or null if there is none.
llvm::Constant *assembleConstant(const ConstantParts &parts);

/// The parts that give exactly `constant` again, if any do.
std::optional<ConstantParts> splitConstant(llvm::Constant *constant);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_CONSTANTS_H
