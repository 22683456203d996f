//===- Loops.h - The loops that profiles count ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_LOOPS_H
#define MD_LIB_PROFILE_LOOPS_H

#include "md/Dialect/MD/IR/Carriers.h"

namespace mlir::md::profile {

/// Whether `op` is a loop that ops can be put beside. One in a wrapper, as
/// OpenMP's are, counts as any other region.
inline bool isUnwrappedLoop(Operation *op) {
  return isLoop(op) &&
         !isa_and_present<LoopWrapperOpInterface>(op->getParentOp());
}

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_LOOPS_H
