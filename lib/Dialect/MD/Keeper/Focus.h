//===- Focus.h - The ops that a rewrite may change ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_FOCUS_H
#define MD_LIB_DIALECT_MD_KEEPER_FOCUS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::md::detail {

/// Some ops, with those in them and around them; by default all. The metadata
/// of any other op stays on it, and costs the keeper nothing.
class Focus {
public:
  Focus() = default;
  explicit Focus(ArrayRef<Operation *> ops) : ops(llvm::from_range, ops) {
    for (Operation *op : ops)
      while (op && around.insert(op).second)
        op = op->getParentOp();
  }

  bool isAll() const { return ops.empty(); }

  bool contains(Operation *op) const {
    if (isAll() || around.contains(op))
      return true;
    while ((op = op->getParentOp()))
      if (ops.contains(op))
        return true;
    return false;
  }

private:
  SmallPtrSet<Operation *, 2> ops;
  SmallPtrSet<Operation *, 8> around;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_FOCUS_H
