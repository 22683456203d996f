//===- Loops.h - The loops that a loop became -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LOOPS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LOOPS_H

#include "Dimensions.h"
#include "Placing.h"

namespace mlir::md::detail {

/// What tells which loops an op with loop dimensions became.
struct LoopWitness {
  SmallVector<LoopDim, 2> dims;
  /// The metadata of each dimension.
  SmallVector<Metadata, 2> metadata;
  /// What is not among those, since it is meant for the stores.
  Metadata forStores;
  /// An op inside, and the dimensions between it and these, and above these.
  Token body = kNoToken;
  unsigned dimsBelow = 0, dimsAbove = 0;
  bool bodyHadVectors = false;
  SmallVector<Token, 2> terminators;
  /// The floating-point ops that a permission to reorder was given for.
  SmallVector<Token, 0> permitted;
  /// Unless the pass keeps them in order, which dimension is which.
  std::optional<DimensionWitness> dimensions;
};

/// Follows each dimension of an op that is a loop or stands for a nest.
class LoopTracker {
public:
  void watch(const Record &record, Watcher &watcher);

  /// Null if the op is no loop.
  const LoopWitness *find(const Record &record) const {
    return witnesses.find(record);
  }

private:
  ByRecord<LoopWitness> witnesses;
};

/// Places all that a loop op had but for block marks.
void placeLoop(const Record &record, const LoopWitness &witness,
               const Placing &placing);

/// Places it on the branches that the loop was lowered to, if there are any:
/// the bag on the back edge, and the rest on the branch that decides whether to
/// go on.
bool placeLoopOnBranches(const Record &record, const LoopWitness &witness,
                         const Placing &placing);

/// Moves the items that are meant for a nest's stores out of `metadata`.
Metadata takeItemsForStores(const Record &record, Metadata &metadata);

/// Gives them to the stores, or to the nest as long as it has none.
void placeOnStores(const Record &record, const LoopWitness &witness,
                   const Placing &placing);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LOOPS_H
