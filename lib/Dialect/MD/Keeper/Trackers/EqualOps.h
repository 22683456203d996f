//===- EqualOps.h - What CSE has merged -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_EQUALOPS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_EQUALOPS_H

#include "../Inventory.h"
#include "../PassAccount.h"

namespace mlir::md::detail {

/// Follows a pass that merges equal ops and rebuilds none. Such a pass is to
/// merge single ops whatever their promises, so they have no stand-in. Instead
/// ops are numbered so that any two that it could merge have one number, and an
/// op that is gone is known to be one with a survivor of its number.
class EqualOpTracker {
public:
  /// For each op, in order. `promiseClass` is that of its summary, or 0.
  void watch(Operation *op, Snapshot::Id id, unsigned promiseClass);

  /// Calls `fn` on each op with results whose regions hold promises, with a
  /// number that is equal only if the regions are, promises included.
  void forEachRegionOp(function_ref<void(Operation *, uint64_t)> fn) const;

  /// After the pass.
  void settle(const PassAccount &pass);

  /// The op that op `id`, which is gone, was merged into, if any.
  Snapshot::Successor getSurvivor(Snapshot::Id id) const {
    return survivors.lookup(id);
  }

  /// Whether op `id` may have absorbed one with other promises, unseen.
  bool isInDoubt(Snapshot::Id id) const;

private:
  struct Entry {
    Operation *op = nullptr;
    uint64_t number = 0;
    unsigned promiseClass = 0;
    Snapshot::Id parent = 0;
    bool wasUsed = false;
  };

  uint64_t getNumber(Snapshot::Id id) const;

  /// By id; the first is the root's.
  std::vector<Entry> entries = {Entry()};
  DenseMap<Operation *, Snapshot::Id> ids;
  /// Then the numbers of operands are not known in time.
  bool usesLaterValues = false;
  std::vector<const void *> names = {nullptr};

  DenseMap<Snapshot::Id, Snapshot::Successor> survivors;
  /// For a number, the promise classes of ops whose survivor is not certain.
  DenseMap<uint64_t, SmallVector<unsigned, 2>> unaccounted;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_EQUALOPS_H
