//===- TripCounts.h - How a loop's trips have changed ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_TRIPCOUNTS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_TRIPCOUNTS_H

#include "Loops.h"
#include "md/Dialect/MD/IR/TripChange.h"

namespace mlir::md::detail {

/// By how much a loop's step has been multiplied; 1 if that is not known.
int64_t getStepFactor(const LoopDim &before, const LoopDim &now);

bool hasVectors(Operation *op);

/// The loops that one dimension became, side by side.
class Siblings {
public:
  Siblings(const LoopDim &before, ArrayRef<DimRef> dims,
           const LoopWitness &witness, const PassAccount &pass);

  /// Whether each runs a part of the iterations, and is no clone.
  bool areParts() const { return factor > 1 || isSplit; }

  /// How one of them relates to the dimension. `isOriginal` tells the loop op
  /// that was there.
  TripChange getChange(const LoopDim &now, bool isOriginal) const;

private:
  LoopDim before;
  bool keepsTripCounts;
  unsigned count = 0;
  /// One of them takes this many iterations at a time, because of `transform`.
  int64_t factor = 1;
  TripChange::Transform transform = TripChange::None;
  /// They run the iterations in turn.
  bool isSplit = false;
};

/// What the items of one dimension become, each by its kind's rule.
Metadata changeTrips(const Record &record, const Metadata &metadata,
                     const TripChange &change, Placement &placement);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_TRIPCOUNTS_H
