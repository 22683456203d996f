//===- Placing.h - What the trackers place items with ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PLACING_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PLACING_H

#include "Copies.h"

namespace mlir::md::detail {

/// After the pass: what it did, and where the decisions go.
struct Placing {
  const PassAccount &pass;
  const MergeTracker &merges;
  CopyTracker &copies;
  Placement &placement;

  Metadata cloneFor(const Record &record, const Metadata &metadata,
                    const Copy &copy) const {
    return copies.cloneFor(record, metadata, copy, pass, placement);
  }
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PLACING_H
