//===- PassAccount.h - The two sides of a pass ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_PASSACCOUNT_H
#define MD_LIB_DIALECT_MD_KEEPER_PASSACCOUNT_H

#include "Nests.h"
#include "Snapshot.h"
#include "Tokens.h"
#include "md/Dialect/MD/IR/PassTraits.h"

namespace mlir::md::detail {

/// Whether an op that leaves no trace in such a pass was deleted with its work.
/// A lowering deletes none, and an unknown pass may have moved it anywhere.
inline bool isTrustedToErase(const PassTraits &traits) {
  return !traits.isLowering && covers(traits.getPreserved(), Preserved::Values);
}

/// Before the pass: what a tracker uses to pick the ops that it will ask about.
class Watcher {
public:
  Watcher(Operation *root, const PassTraits &traits, Tokens &tokens,
          Roles &roles)
      : root(root), traits(traits), roles(roles), nests(roles), tokens(tokens) {
  }

  Token watch(Operation *op) { return tokens.watch(op); }
  /// No token for a value from outside the root, which the pass may not change.
  Token watch(Value value) {
    return root->isAncestor(value.getParentRegion()->getParentOp())
               ? tokens.watch(value)
               : kNoToken;
  }

  Operation *const root;
  const PassTraits &traits;
  Roles &roles;
  Nests nests;

private:
  Tokens &tokens;
};

/// After the pass: a read-only account of what it did. It knows of ops, and
/// nothing of their metadata.
class PassAccount {
public:
  PassAccount(Operation *root, StringRef name, const PassTraits &traits,
              const Tokens &tokens, const Snapshot &snapshot, Roles &roles)
      : root(root), name(name), traits(traits), tokens(tokens),
        snapshot(snapshot), roles(roles), nests(roles) {}

  Role getRole(Operation *op) const { return roles.get(op); }
  Nests &getNests() const { return nests; }

  /// The ops that derive from the one that had `token`.
  ArrayRef<Occurrence> find(Token token) const {
    return tokens.getOccurrences(token);
  }

  /// The symbols of this name under the root.
  ArrayRef<Operation *> findSymbols(StringAttr symbol) const;

  /// The op that had `token` and `id`, or the one op of its name that was built
  /// in its place. Addresses cannot tell: a rebuilt op may get its old one.
  Operation *findSelf(Token token, Snapshot::Id id) const;

  Operation *const root;
  const StringRef name;
  /// Weakened by those of the passes that ran inside it.
  const PassTraits &traits;
  const Tokens &tokens;
  const Snapshot &snapshot;

private:
  Roles &roles;
  mutable Nests nests;
  mutable std::optional<DenseMap<StringAttr, SmallVector<Operation *, 1>>>
      symbols;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_PASSACCOUNT_H
