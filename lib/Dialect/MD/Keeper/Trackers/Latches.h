//===- Latches.h - Bags in loops of blocks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LATCHES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LATCHES_H

#include "Placing.h"

namespace mlir::md::detail {

/// What is shared by the latches of one loop of blocks.
struct CycleWitness {
  /// Its latches, and the branches that become latches if they are bypassed.
  SmallVector<Token> edges;
  /// An op in its header, and the loop dimensions above it.
  Token header = kNoToken;
  unsigned dimsAbove = 0;
  /// Every latch has the same bag, and is no other loop's latch.
  bool isUnanimous = true;
  /// After the pass, whether a header has no other latches than these.
  llvm::SmallDenseMap<Block *, bool, 1> isAlone;
};

/// What tells which back edges a latch became.
struct LatchWitness {
  CycleWitness *cycle = nullptr;
  unsigned numHeaders = 0;
  /// The branches that lead to it through nothing but jumps.
  SmallVector<Token, 2> feeders;
  /// Those that are left out because they are latches of another loop.
  SmallVector<Token, 2> foreignFeeders;
};

/// Follows the bag of a latch to the back edges that its loop has now, or to
/// the loop op that the blocks were lifted into.
class LatchTracker {
public:
  void watch(const Record &record, Watcher &watcher);
  bool isWatching(const Record &record) const { return witnesses.find(record); }

  /// Places the bag alone.
  void place(const Record &record, const Placing &placing);

private:
  ByRecord<LatchWitness> witnesses;
  std::deque<CycleWitness> cycles;
  DenseMap<Block *, CycleWitness *> cycleOfHeader;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LATCHES_H
