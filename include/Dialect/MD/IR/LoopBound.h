//===- LoopBound.h - Loop bounds that are no values -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LOOPBOUND_H
#define MD_DIALECT_MD_IR_LOOPBOUND_H

#include "md/Dialect/MD/IR/MDInterfaces.h"

namespace mlir::md {

/// A bound or step of a loop: a constant, or what tells it from others.
struct LoopBound {
  explicit LoopBound(int64_t constant)
      : constant(constant), hash(llvm::hash_value(constant)) {}
  explicit LoopBound(llvm::hash_code hash) : hash(hash) {}

  std::optional<int64_t> constant;
  llvm::hash_code hash;
};

/// As `LoopDim::get`, for a loop whose bounds are not values or attributes.
LoopDim describeLoopDim(Value inductionVar, LoopBound lower, LoopBound upper,
                        LoopBound step);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_LOOPBOUND_H
