//===- Dimensions.h - Which dimension is which ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_DIMENSIONS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_DIMENSIONS_H

#include "../PassAccount.h"

namespace mlir::md::detail {

/// A set of a nest's dimensions, a bit for each.
using DimSet = uint64_t;
constexpr unsigned kMaxTrackedDims = 64;

/// Knows the dimensions of a nest by what they index, since a pass may change
/// their order and number: each is tied to axes of the memrefs and tensors that
/// the nest uses, and views of those are followed back after the pass.
class DimensionWitness {
public:
  DimensionWitness(Operation *nest, Watcher &watcher);

  struct Match {
    /// For each of the dimensions asked about, those that it stands for.
    SmallVector<DimSet> sources;
    /// The nest reads what the recorded one did, unlike the ops that fill and
    /// merge the partial results of a reduction.
    bool readsInput = false;
  };

  /// `dims` are those of a nest after the pass, outermost first. If the
  /// recorded nest `isFused` into that one, the outputs are not its own.
  Match match(ArrayRef<DimRef> dims, const PassAccount &pass,
              bool isFused = false) const;

  /// Whether `op` has indexing maps, as the recorded op had, and other ones.
  bool hasOtherMaps(Operation *op) const;

private:
  /// A value that an operand is, or is a view of.
  struct Buffer {
    Token token;
    unsigned resultNumber, operandNumber;
    ArrayRef<int64_t> shape;
    bool isInput;
    /// What indexes each axis.
    SmallVector<DimSet> axes;
  };

  SmallVector<const Buffer *, 2> findUses(Value value, unsigned operandNumber,
                                          const PassAccount &pass) const;

  SmallVector<Buffer, 0> buffers;
  SmallVector<AffineMap, 0> maps;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_DIMENSIONS_H
