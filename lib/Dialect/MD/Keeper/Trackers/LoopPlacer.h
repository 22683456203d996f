//===- LoopPlacer.h - Giving a dimension to its loops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LOOPPLACER_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LOOPPLACER_H

#include "TripCounts.h"

namespace mlir::md::detail {

/// Gives the metadata of a loop op's dimensions to one copy of it, once it is
/// known which loop is which. Lists of dimensions are outermost first.
class LoopPlacer {
public:
  /// With `merge`, the copy is another loop, which has absorbed this one.
  LoopPlacer(const Record &record, const LoopWitness &witness, const Copy &copy,
             const Placing &placing,
             std::optional<MergeMode> merge = std::nullopt)
      : record(record), witness(witness), copy(copy), placing(placing),
        merge(merge) {}

  void give(unsigned sourceDim, const DimRef &target,
            const TripChange &change) {
    give(sourceDim, witness.metadata[sourceDim], target, change);
  }

  /// `sources` has, for each of `dims`, the dimensions that it stands for.
  void placeBySources(ArrayRef<DimRef> dims, ArrayRef<DimSet> sources);

  /// Places the dimensions by their depth above the body. `around` is innermost
  /// first, and `dimsBelow` of them were inside. The `numTiles` that there are
  /// more than before are loops over tiles.
  void placeAroundBody(ArrayRef<DimRef> around, unsigned dimsBelow,
                       unsigned numTiles);

  /// Gives the refusals of all dimensions to each of `dims` that could be
  /// claimed, since any may run the iterations that they are about.
  void spreadRefusals(ArrayRef<DimRef> dims);

private:
  void give(unsigned sourceDim, Metadata metadata, const DimRef &target,
            const TripChange &change);
  void giveTiled(unsigned sourceDim, const DimRef &point, const DimRef &tile,
                 unsigned numTiles, bool isInnermost);
  void giveToJoined(unsigned sourceDim, const DimRef &target, DimSet joined,
                    Fate fate);
  void spreadRefusals(unsigned sourceDim, ArrayRef<DimRef> dims);
  TripChange getChange(unsigned sourceDim, const DimRef &target) const;
  bool hasForeignArithmetic(Operation *loop) const;

  const Record &record;
  const LoopWitness &witness;
  Copy copy;
  const Placing &placing;
  std::optional<MergeMode> merge;
};

/// Whether `op` is arithmetic that a permission to reorder would cover.
bool isFloatArithmetic(Operation *op);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LOOPPLACER_H
