//===- Placement.h - Giving items to ops ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_PLACEMENT_H
#define MD_LIB_DIALECT_MD_KEEPER_PLACEMENT_H

#include "Trackers/Guards.h"
#include "Trackers/Merges.h"
#include "md/Dialect/MD/IR/Audit.h"

namespace mlir::md::detail {

/// Which of an op's sets of metadata is meant.
struct Slot {
  /// The loop dimension that it goes to, and the one that it came from.
  unsigned dim = 0, sourceDim = 0;
  /// Set if another op has become one with the op. Otherwise the metadata joins
  /// what the op gets from elsewhere.
  std::optional<MergeMode> merge = std::nullopt;
};

/// Gathers what the trackers decide, puts it on the ops, and tells the audit.
/// Every item passes through `give` or `restore`, where the invariants that are
/// the same for all ops are upheld.
class Placement {
public:
  Placement(const PassAccount &pass, const GuardTracker &guards,
            const MergeTracker &merges, size_t numRecords)
      : pass(pass), guards(guards), merges(merges), outcomes(numRecords) {}

  /// Gives `op` those of the items that are still true of it.
  void give(const Record &record, Operation *op, Metadata metadata,
            Slot slot = {});

  /// An op without metadata was merged into `op`.
  void weaken(Operation *op, MergeMode mode);

  /// The op that can simply have back what it had, if there is one.
  Operation *findUntouched(const Record &record) const;
  /// Gives it that, unless more comes its way. Returns whether it did.
  bool restore(const Record &record, Operation *op);

  /// Takes the items that `isLost` picks out of `metadata`, and notes why.
  void drop(const Record &record, Metadata &metadata, const Twine &reason,
            function_ref<bool(const Item &)> isLost, Fate fate = Fate::Dropped);
  void dropPromises(const Record &record, Metadata &metadata,
                    const Twine &reason) {
    drop(record, metadata, reason, std::mem_fn(&Item::isPromise));
  }
  void note(const Record &record, const Item &item, Fate fate,
            const Twine &reason);

  /// Notes what became of each item that goes nowhere, and has no note.
  void noteGone(const Record &record, Fate fate, const Twine &reason);
  void noteErased(const Record &record);
  bool isNotedGone(const Record &record) const;

  /// Puts on each op what it was given.
  void commit();

  /// After `commit`. `dims` is the metadata that each dimension had.
  void report(const Record &record, ArrayRef<Metadata> dims,
              AuditLog &log) const;

private:
  /// Something that happened to an item, or to all of them if `key` is null.
  struct Note {
    Family family;
    StringAttr key;
    Fate fate;
    std::string reason;
  };

  /// Metadata on its way to an op. `commit` replaces it by what the op has.
  struct Assignment : Slot {
    Operation *op;
    Metadata metadata;
    /// Null for an op without metadata that was merged into `op`.
    const Summary *from;
    /// The next assignment to the same op, or 0.
    unsigned next = 0;
    bool isFirst = false;
    bool wasMerged = false;
  };

  /// What became of a record. Its assignments are consecutive.
  struct Outcome {
    unsigned firstAssignment = 0, numAssignments = 0;
    SmallVector<Note, 0> notes;
  };

  bool givesSameValues(const Record &record, Operation *op) const;
  void dropFalsified(const Record &record, Operation *op, Metadata &metadata);
  void applyMotion(const Record &record, Operation *op, Metadata &metadata);
  void dropUnfit(const Record &record, Operation *op, Metadata &metadata);
  void add(Assignment assignment);
  void commit(unsigned first);
  std::optional<std::pair<Fate, std::string>>
  getFate(const Record &record, unsigned dim, const Item &item) const;

  const PassAccount &pass;
  const GuardTracker &guards;
  const MergeTracker &merges;
  std::vector<Outcome> outcomes;
  std::vector<Assignment> assignments;
  /// The first and the last assignment to each op.
  DenseMap<Operation *, std::pair<unsigned, unsigned>> assignmentsTo;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_PLACEMENT_H
