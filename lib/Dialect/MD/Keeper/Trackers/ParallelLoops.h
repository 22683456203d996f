//===- ParallelLoops.h - Loops that must not be claimed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PARALLELLOOPS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PARALLELLOOPS_H

#include "../PassAccount.h"

namespace mlir::md::detail {

/// A claim is derived late, from what a parallel op asserts. A pass can make
/// that assertion false, or make it up, so such a loop is refused a claim as
/// soon as the pass ends, unless it can be proved independent.
class ParallelLoopTracker {
public:
  /// Whether a pass with these traits may make up or falsify an assertion.
  static bool mustWatch(const PassTraits &traits) {
    return traits.assumesDistinctBuffers ||
           !covers(traits.getPreserved(), Preserved::Addresses);
  }

  /// Whether `op` has induction variables, and asserts independence.
  static bool isParallelLoop(Operation *op);

  /// For each op that `isParallelLoop`.
  void watch(Operation *loop, Watcher &watcher);

  /// After the metadata is back.
  void refuseUnproven(const PassAccount &pass) const;

private:
  bool writesNewBuffer(Operation *loop, ArrayRef<Token> known,
                       const PassAccount &pass) const;

  /// For each loop, the buffers from outside that it writes. Nothing for a loop
  /// whose tensors upstream's bufferization knows to keep apart.
  DenseMap<Token, std::optional<SmallVector<Token>>> writtenBuffers;
};

/// Before a pass that turns structured ops into parallel loops: refuses each
/// parallel dimension that its op shows to have a dependence.
void refuseVisibleDependences(Operation *root);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PARALLELLOOPS_H
