//===- Walk.h - A walk that the compiler can inline -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_WALK_H
#define MD_LIB_DIALECT_MD_KEEPER_WALK_H

#include "mlir/IR/Operation.h"

namespace mlir::md::detail {

/// Whether `test` holds for an op under `root`, each asked before those that it
/// holds. `Operation::walk` makes two calls for each op that cannot be inlined,
/// and the keeper walks everything twice for each pass.
template <typename Test>
bool anyNestedOp(Operation *root, const Test &test) {
  for (Region &region : root->getRegions())
    for (Block &block : region)
      for (Operation &op : block)
        if (test(&op) || (op.getNumRegions() != 0 && anyNestedOp(&op, test)))
          return true;
  return false;
}

template <typename Visit>
void forEachNestedOp(Operation *root, const Visit &visit) {
  anyNestedOp(root, [&](Operation *op) {
    visit(op);
    return false;
  });
}

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_WALK_H
