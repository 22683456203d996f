//===- OuterLoops.h - Parallel iterations side by side --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMS_OUTERLOOPS_H
#define MD_DIALECT_MD_TRANSFORMS_OUTERLOOPS_H

#include "md/Dialect/MD/Transforms/Passes.h"

#include <functional>

namespace mlir::md {

/// What `--md-vectorize-outer-loops` did with one loop op, or why it did not.
struct OuterLoopReport {
  /// Valid only while the listener runs.
  Operation *loop;
  bool isRewritten;
  std::string detail;
  /// The hints that ask this pass for something. A rewrite obeys them all.
  SmallVector<NamedAttribute, 2> requests;
};

using OuterLoopListener = std::function<void(const OuterLoopReport &)>;

/// The pass, with a listener that hears of each nest that it considers.
std::unique_ptr<Pass>
createVectorizeOuterLoops(const VectorizeOuterLoopsOptions &options,
                          OuterLoopListener listener);

} // namespace mlir::md

#endif // MD_DIALECT_MD_TRANSFORMS_OUTERLOOPS_H
