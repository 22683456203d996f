//===- ValueFacts.h - Facts that follow their values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_VALUEFACTS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_VALUEFACTS_H

#include "../PassAccount.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Facts.h"

namespace mlir::md::detail {

/// A token tells where an op went, but not which of the new values is its
/// result. A use does. So for the length of a pass that tolerates it, the facts
/// of a value are on an `md.assume` of it, which is kept as any op is.
/// Afterwards they go back to where the value is now defined, if they can.
class ValueFactTracker {
public:
  /// Before the keeper looks at the ops.
  void watch(Operation *root, StringRef pass, const PassTraits &traits,
             AuditLog &log);

  /// When the keeper is done with them. This erases ops.
  void settle(const PassAccount &pass, AuditLog &log) const;

private:
  bool hasAssumed = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_VALUEFACTS_H
