//===- Copies.h - What each copy of an op gets ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_COPIES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_COPIES_H

#include "../Placement.h"
#include "md/Dialect/MD/IR/IdentityMap.h"

#include <map>

namespace mlir::md::detail {

/// An op that stands for a recorded one, with how it came to be.
struct Copy : Occurrence {
  Copy(const Occurrence &occurrence) : Occurrence(occurrence) {}
  explicit Copy(Operation *op) : Occurrence{op, {}, false} {}

  /// Its part of the original's executions, before inlining is allowed for.
  long double part = 1;
  /// Its position among the copies that came through the same calls.
  unsigned position = 0, numSiblings = 1;
};

/// Divides counts among the copies of an op, and gives each inlined call and
/// each unrolled iteration identities of its own.
class CopyTracker {
public:
  CopyTracker();

  void watch(const Record &record, Watcher &watcher);
  void finishWatching(Watcher &watcher);

  /// After the pass.
  void settle(ArrayRef<Record> records, const PassAccount &pass);

  /// Notes how many iterations a loop is now expected to run each time.
  void expectTrips(Operation *loop, long double trips) {
    expectedTrips[loop] = trips;
  }

  /// Sets the position of each of `clones`, and its part, in proportion to the
  /// iterations of the loops around it.
  void divideAmong(const Record &record, MutableArrayRef<Copy> clones) const;

  Metadata cloneFor(const Record &record, const Metadata &metadata,
                    const Copy &copy, const PassAccount &pass,
                    Placement &placement);

private:
  std::optional<long double> getInlinedShare(const Record &record,
                                             ArrayRef<Token> calls,
                                             const PassAccount &pass);
  long double getRemainingShare(const Record *function,
                                const PassAccount &pass);
  IdentityMap *getIdentities(const Record &record, const Copy &copy,
                             const PassAccount &pass);
  bool isPinned(Attribute identity, const PassAccount &pass);

  AttrTypeWalker identityFinder;
  /// For an op whose facts have identities, its block. Not to be followed.
  ByRecord<Block *> blocks;
  bool hasIdentities = false;
  DenseSet<Token> callsOutsideLoops;

  DenseMap<Operation *, long double> expectedTrips;
  DenseMap<Token, const Record *> recordOfCall;
  DenseMap<Operation *, const Record *> recordOfFunction;
  DenseMap<StringAttr, SmallVector<const Record *, 1>> callsTo;
  DenseMap<const Record *, long double> remainingShares;
  /// By the calls, and among siblings by former block, position and number.
  std::map<std::tuple<ArrayRef<Token>, Block *, unsigned, unsigned>,
           IdentityMap>
      identities;
  std::optional<DenseSet<Attribute>> pinned;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_COPIES_H
