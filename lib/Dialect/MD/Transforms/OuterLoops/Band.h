//===- Band.h - The loops whose iterations are independent ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_BAND_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_BAND_H

#include "md/Dialect/MD/IR/MDAttrs.h"

#include <string>

namespace mlir::md::outer {

/// What the user's hints say of one dimension. Zero leaves a number open.
struct Request {
  int64_t width = 0, vectors = 0, jam = 0;
  bool wantsLanes = false, wantsJam = false;
};

/// One dimension of a band.
struct BandDim {
  Operation *loop;
  unsigned index;
  /// No loop lies inside it, so that LLVM could vectorize it.
  bool isInnermost;
  Request request;
  /// The items that `request` stands for.
  SmallVector<NamedAttribute, 2> requestItems;
};

/// Perfectly nested dimensions of fixed bounds, whose iterations are all
/// independent of each other: those of parallel loops, or the parallel ones of
/// a linalg op.
struct Band {
  /// Outermost first.
  SmallVector<Operation *, 2> loops;
  SmallVector<BandDim, 4> dims;
  /// Whether claims that parallel ops only imply may be used.
  bool derivesClaims;
  bool forbidsLanes = false, forbidsJam = false;
  /// Why the band is to stay as it is, if it is.
  std::string obstacle;

  Operation *getRoot() const { return loops.front(); }
  bool hasRequests() const;
};

/// The band that starts at `op`. Nothing if `op` is no loop with a claim or a
/// request.
std::optional<Band> findBand(Operation *op, bool derivesClaims);

/// Whether dimension `dim` of `loop` has a claim that may be relied on.
bool isTrustedParallel(Operation *loop, unsigned dim, bool derivesClaims);

/// The bag of one dimension of `loop`.
LoopAttr getBag(Operation *loop, unsigned dim);

/// The items of that bag that the loops made from the dimension inherit.
LoopAttr getInheritedBag(const Band &band, Operation *loop, unsigned dim);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_BAND_H
