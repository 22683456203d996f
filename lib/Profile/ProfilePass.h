//===- ProfilePass.h - What the profile passes have in common -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_PROFILEPASS_H
#define MD_LIB_PROFILE_PROFILEPASS_H

#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Profile/Passes.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::md::profile {

inline LogicalResult checkMinShare(ModuleOp module, unsigned minShare) {
  if (minShare <= 100)
    return success();
  return emitError(module.getLoc())
         << "min-share is a percentage, not " << minShare;
}

/// Whether `count` is at least `minShare` percent of `total`.
inline bool hasShare(uint64_t count, uint64_t total, unsigned minShare) {
  return count * 100.0L >= total * 1.0L * minShare;
}

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_PROFILEPASS_H
