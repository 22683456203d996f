//===- Merges.h - Ops that have become one --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_MERGES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_MERGES_H

#include "EqualOps.h"
#include "StandIns.h"

namespace mlir::md::detail {

/// Hides the metadata from the pass, and upholds the first invariant: an op
/// keeps a promise only if every op that was merged into it had it.
///
/// An op that still has its stand-in was merged with no unlike op. One that was
/// rebuilt without it is trusted unless a block that held an op of its role has
/// vanished, or CSE has run since. CSE alone has an `EqualOpTracker`.
class MergeTracker {
public:
  /// With `isVisible`, the attributes stay on for the pass.
  MergeTracker(MLIRContext *context, const PassTraits &traits, bool isVisible);

  /// Before the pass, for each op in order, with its record if it has one and
  /// the location that it has without tokens.
  void watch(Operation *op, Snapshot::Id id, Location loc, const Record *record,
             Watcher &watcher) {
    if (record && !isVisible)
      hide(*record);
    if (equalOps)
      equalOps->watch(op, id, record ? record->summary->promiseClass : 0);
    else if (!op->getBlock()->hasNoPredecessors())
      watchBlock(op, id, loc, watcher);
  }
  void finishWatching();

  /// After the pass, for each op.
  void collect(Operation *op) {
    if (uint64_t promiseClass = standIns.take(op))
      stoodIn.emplace_back(op, promiseClass);
  }
  void settle(const PassAccount &pass);

  /// Whether an op with other promises may have been merged into `op`, which
  /// derives from the recorded one, without being seen.
  bool isInDoubt(const Record &record, Operation *op,
                 const PassAccount &pass) const {
    return record.summary->promiseClass != 0 && mayHaveMerged &&
           isInDoubtOfMerge(record, op, pass);
  }

  /// Whether `op`, which has its token, is the recorded op or a copy of it, and
  /// not one that a pattern has built.
  bool isSelfOrCopy(const Record &record, Operation *op) const;

  /// The op that does the work of op `id` now, if any.
  Snapshot::Successor getSuccessor(Snapshot::Id id,
                                   const PassAccount &pass) const {
    return equalOps ? equalOps->getSurvivor(id)
                    : pass.snapshot.getSuccessor(id);
  }

  /// Whether the recorded op is known to be gone, whichever op has its token.
  /// CSE gives an op without a location that of the one that it absorbs.
  bool isAbsorbed(const Record &record, const PassAccount &pass) const {
    return equalOps && !pass.snapshot.isAlive(record.id);
  }

  /// The ops that have absorbed one without metadata. That one has a say too:
  /// the survivor keeps only what is true of both.
  SmallVector<Snapshot::Successor> findAbsorbers(ArrayRef<Record> records,
                                                 const PassAccount &pass) const;

private:
  /// A block that is branched to.
  struct BlockEntry {
    Snapshot::Id first, last;
    /// The name of its function, and the location of its terminator.
    StringAttr function;
    LocationAttr end;
    /// A bit for the role of each of its ops.
    unsigned roles = 0;
  };

  void hide(const Record &record);
  void watchBlock(Operation *op, Snapshot::Id id, Location loc,
                  Watcher &watcher);
  bool hadStandIn(const Record &record, Operation *op) const;
  bool isInDoubtOfMerge(const Record &record, Operation *op,
                        const PassAccount &pass) const;

  bool isVisible;
  StandIns standIns;
  std::optional<EqualOpTracker> equalOps;
  std::vector<BlockEntry> blocks;
  /// Those whose terminator is still to come, innermost last.
  SmallVector<unsigned> openBlocks;

  bool mayHaveMerged = false;
  /// The ops that had a stand-in after the pass; sorted on first use.
  mutable std::vector<std::pair<Operation *, uint64_t>> stoodIn;
  mutable bool isSorted = false;
  /// For each function, the roles in its blocks that have vanished.
  DenseMap<StringAttr, unsigned> vanishedRoles;
  unsigned allVanishedRoles = 0;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_MERGES_H
