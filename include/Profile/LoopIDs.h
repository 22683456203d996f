//===- LoopIDs.h - The spellings of a loop ID -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PROFILE_LOOPIDS_H
#define MD_PROFILE_LOOPIDS_H

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::md {

/// Whether `op` spells a loop ID other than as `md.loop`: as upstream's
/// annotation, or as an attachment. It then has no room for a bag.
bool hasLoweredLoopID(Operation *op);

/// Gives `to` the loop ID of `from`, in whichever spelling.
void copyLoopID(Operation *from, Operation *to);

/// Removes every spelling of a loop ID.
void removeLoopID(Operation *op);

} // namespace mlir::md

#endif // MD_PROFILE_LOOPIDS_H
