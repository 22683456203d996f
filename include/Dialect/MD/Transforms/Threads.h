//===- Threads.h - Running nests on threads -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMS_THREADS_H
#define MD_DIALECT_MD_TRANSFORMS_THREADS_H

#include "md/Dialect/MD/Transforms/OuterLoops.h"

namespace mlir::md {

/// The pass, with a listener that hears of each nest that it distributes.
std::unique_ptr<Pass>
createDistributeLoops(const DistributeLoopsOptions &options,
                      OuterLoopListener listener);

} // namespace mlir::md

#endif // MD_DIALECT_MD_TRANSFORMS_THREADS_H
