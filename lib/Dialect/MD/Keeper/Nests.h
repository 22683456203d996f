//===- Nests.h - The loops around an op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_NESTS_H
#define MD_LIB_DIALECT_MD_KEEPER_NESTS_H

#include "Roles.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "md/Dialect/MD/IR/Metadata.h"

namespace mlir::md::detail {

/// One dimension of a loop op.
struct DimRef {
  Operation *op;
  unsigned index;
  LoopDim dim;
};

/// Appends the dimensions of `op`, innermost first.
void appendDims(Operation *op, SmallVectorImpl<DimRef> &innermostFirst);

/// The loop dimensions around `op` within its function, innermost first.
SmallVector<DimRef> getDimsAround(Operation *op);

/// The metadata of each of `numDims` dimensions. The innermost has all that is
/// in no bag.
SmallVector<Metadata, 2> splitByDimension(const Metadata &metadata,
                                          unsigned numDims);

/// Remembers what is slow to ask of loops, for as long as the IR stays as it
/// is.
class Nests {
public:
  explicit Nests(Roles &roles) : roles(roles) {}

  unsigned countOwnDims(Operation *op);
  unsigned countDimsAround(Operation *op);
  /// How many sets of metadata `op` has room for.
  unsigned countSlots(Operation *op) { return std::max(countOwnDims(op), 1U); }

  const BackEdges &getBackEdges(Region *region);

private:
  Roles &roles;
  DenseMap<Operation *, unsigned> dimCounts;
  DenseMap<Region *, std::unique_ptr<BackEdges>> backEdges;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_NESTS_H
