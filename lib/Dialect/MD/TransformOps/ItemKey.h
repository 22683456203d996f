//===- ItemKey.h - The item that a transform op names ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMOPS_ITEMKEY_H
#define MD_LIB_DIALECT_MD_TRANSFORMOPS_ITEMKEY_H

#include "md/Dialect/MD/IR/Kind.h"

namespace mlir::md::detail {

/// A key of a family, perhaps in the bag of one dimension.
struct ItemKey {
  /// `op` has been verified.
  template <typename OpT>
  explicit ItemKey(OpT op)
      : family(*getFamilyOfAttr(op.getFamily())), dim(op.getDim()),
        key(op.getKeyAttr()) {}

  /// The value that `op` has, or null.
  Attribute lookup(Operation *op) const;

  /// As a script spells it.
  std::string str() const;

  Family family;
  std::optional<uint32_t> dim;
  StringAttr key;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_TRANSFORMOPS_ITEMKEY_H
