//===- Snapshot.h - Finding the op that absorbed another ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_SNAPSHOT_H
#define MD_LIB_DIALECT_MD_KEEPER_SNAPSHOT_H

#include "Dialect/MD/IR/Kind.h"
#include "Tokens.h"

namespace mlir::md::detail {

/// The ops under `root`, each before those that it holds.
void collectOps(Operation *root, std::vector<Operation *> &ops);

/// What ops were connected to before a pass. An op that is merged into another
/// leaves no token behind, but whatever used it now uses the other.
class Snapshot {
public:
  /// An op's position among those that the snapshot was taken of.
  using Id = unsigned;

  /// Without `findsMerges`, an op that is gone has no successor.
  void take(ArrayRef<Operation *> ops, const Tokens &tokens, bool findsMerges);

  /// After the pass: these are the ops now, with their locations restored.
  void compare(ArrayRef<Operation *> ops);

  bool hasChanged() const { return changed; }
  size_t size() const { return entries.size(); }
  OperationName getName(Id id) const { return entries[id].name; }

  /// Whether an op of the snapshot is still there.
  bool isAlive(Id id);

  /// Whether `op`, which is there now, was there before.
  bool isOld(Operation *op);

  struct Successor {
    Operation *op = nullptr;
    MergeMode mode = MergeMode::Together;
  };

  /// The op of the same name that does the work of op `id` now, if any.
  Successor getSuccessor(Id id);

private:
  struct Entry {
    /// Not to be followed: these may have been freed.
    Operation *op;
    Block *block;
    OperationName name;
    LocationAttr loc;

    /// An op that uses its result, and as which operand.
    Operation *user = nullptr;
    unsigned operandNumber = 0;
    /// Which of `effects` it is in, if any.
    unsigned effectsIndex = kNone;
    /// Its first operand, and the op that gives that.
    Value input = nullptr;
    Operation *inputOp = nullptr;
  };

  /// The ops of a block that do something. Identical blocks get merged, and may
  /// leave no user behind, so those are found by looking alike.
  struct Effects {
    llvm::hash_code hash;
    SmallVector<Id, 4> ops;
  };

  static constexpr unsigned kNone = ~0U;

  void noteEffect(Id id, DenseMap<Block *, unsigned> &effectsOfBlock);
  void index();
  Successor followUse(const Entry &entry, Successor user);
  Successor findTwin(Id id);
  bool hasSameInput(const Entry &entry, Operation *op);

  std::vector<Effects> effects;
  std::vector<Entry> entries;
  ArrayRef<Operation *> current;
  bool changed = false;

  /// Built on first use.
  DenseMap<Operation *, Id> ids;
  llvm::BitVector alive;
  DenseMap<Id, Successor> successors;
  /// For each look, a block that has outlasted the pass.
  DenseMap<llvm::hash_code, const Effects *> survivors;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_SNAPSHOT_H
