//===- Snapshot.h - Finding the op that absorbed another ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_SNAPSHOT_H
#define MD_LIB_DIALECT_MD_KEEPER_SNAPSHOT_H

#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/BitVector.h"

#include <vector>

namespace mlir::md::detail {

/// What ops were connected to before a pass. An op that is merged into another
/// leaves no token behind, but whatever used it now uses the other.
class Snapshot {
public:
  /// An op's position among those that the snapshot was taken of.
  using Id = unsigned;

  /// What the pass may do to ops.
  enum class Rewrites {
    Any,
    /// It replaces most, so only those of identical blocks are seen to merge.
    Lowering,
    /// It makes none, so an address tells an op.
    ErasingOnly,
  };

  Snapshot(Operation *root, Rewrites rewrites, size_t expectedSize);

  /// Adds the next op under the root, with the location that it has without
  /// tokens.
  Id add(Operation *op, Location loc) {
    ops.push_back(op);
    entries.push_back({op->getName(), loc});
    if (rewrites != Rewrites::Lowering)
      addLinks(op);
    if (!op->getBlock()->hasNoPredecessors())
      noteEffect(ops.size() - 1);
    return ops.size() - 1;
  }

  /// After the pass, for each op in order.
  void compare(size_t position, Operation *op) {
    changed = changed || position >= size() || ops[position] != op ||
              entries[position].name != op->getName();
  }
  /// These are the ops now, with their locations restored.
  void finish(ArrayRef<Operation *> opsNow) {
    current = opsNow;
    changed |= opsNow.size() != size();
  }

  bool hasChanged() const { return changed; }
  size_t size() const { return ops.size(); }
  /// Not to be followed: these may have been freed.
  ArrayRef<Operation *> getOps() const { return ops; }
  OperationName getName(Id id) const { return entries[id].name; }
  Location getLoc(Id id) const { return entries[id].loc; }

  /// Whether an op of the snapshot is still there.
  bool isAlive(Id id) const;

  /// Whether `op`, which is there now, was there before.
  bool isOld(Operation *op) const;

  /// The ops that are there now, in the order of the program.
  ArrayRef<Operation *> getCurrentOps() const { return current; }

  struct Successor {
    Operation *op = nullptr;
    MergeMode mode = MergeMode::Together;
  };

  /// The op of the same name that does the work of op `id` now, if any.
  Successor getSuccessor(Id id) const;

  /// The op that gives what op `id` gave to a user that is still there, if any.
  /// Unlike `getSuccessor`, this is no guess.
  Successor getReplacement(Id id) const;

  /// Whether what op `id` gave is seen to come from an op that was there, from
  /// an argument or from a constant, so that no new op does its work.
  bool isFolded(Id id) const;

  /// How op `id` came to be merged into `op`, an op in a block that remains.
  MergeMode getMergeMode(Id id, Operation *op) const {
    return op->getBlock() == links[id].block ? MergeMode::Together
                                             : MergeMode::Dominated;
  }

private:
  struct Entry {
    OperationName name;
    LocationAttr loc;
  };

  /// Not to be followed either.
  struct Links {
    Block *block = nullptr;
    /// An op that uses its result, and as which operand.
    Operation *user = nullptr;
    unsigned operandNumber = 0;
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

  void addLinks(Operation *op);
  void noteEffect(Id id);
  void index() const;
  Successor followUse(Id id, Successor user) const;
  Successor findTwin(Id id) const;
  bool hasSameInput(const Links &former, Operation *op) const;

  Rewrites rewrites;
  /// By id. Most passes need only the first two, which are kept small.
  std::vector<Operation *> ops;
  std::vector<Entry> entries;
  std::vector<Links> links;
  std::vector<Effects> effects;
  DenseMap<Block *, unsigned> effectsOfBlock;
  ArrayRef<Operation *> current;
  bool changed = false;

  /// Built on first use.
  mutable DenseMap<Operation *, Id> ids;
  mutable llvm::BitVector alive;
  mutable DenseMap<Id, Successor> successors;
  mutable std::optional<DenseSet<Attribute>> newLocs;
  /// For each op of a block that was merged, its like in the one that is left.
  mutable std::optional<DenseMap<Id, Id>> twins;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_SNAPSHOT_H
