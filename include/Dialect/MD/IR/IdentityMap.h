//===- IdentityMap.h - New identities for copied items --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_IDENTITYMAP_H
#define MD_DIALECT_MD_IR_IDENTITYMAP_H

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::md {

/// The identity of an alias scope that relates the accesses of one call only.
/// Lowering declares it to LLVM, whose inliner then keeps the calls apart.
DistinctAttr createPerCallIdentity(MLIRContext *context);
bool isPerCallIdentity(Attribute id);

/// An alias scope or an access group relates the ops that name it. The ops of a
/// copy are related to each other but not to the originals, so they get new
/// ones, all from one map.
class IdentityMap {
public:
  /// Tells whether a scope or a `distinct` attribute is also named where md
  /// cannot change it, as in upstream's own attributes.
  using IsPinnedFn = std::function<bool(Attribute)>;

  explicit IdentityMap(IsPinnedFn isPinned);

  /// `value` with each identity replaced, but for those that are pinned.
  Attribute renew(Attribute value);

  bool namesPinnedIdentity(Attribute value) const;

private:
  IsPinnedFn isPinned;
  AttrTypeReplacer replacer;
};

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_IDENTITYMAP_H
