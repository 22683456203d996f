//===- Latches.h - Back edges in a region of blocks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LATCHES_H
#define MD_DIALECT_MD_IR_LATCHES_H

#include "mlir/IR/Block.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::md {

/// The edges of a region that lead back to a block on the way from its entry.
class BackEdges {
public:
  explicit BackEdges(Region &region);

  /// The headers that `block` branches back to, innermost first.
  SmallVector<Block *, 1> getHeaders(Block *block) const {
    return headersOf.lookup(block);
  }

  /// The terminators that branch back to `header`.
  SmallVector<Operation *, 2> getLatches(Block *header) const;

  /// Whether the loop with header `a` is entered before the one with `b`, as a
  /// loop is before those nested in it.
  bool isEnteredBefore(Block *a, Block *b) const {
    return visits.lookup(a).first < visits.lookup(b).first;
  }

  /// The blocks of the loop with this header, each before its successors except
  /// along back edges.
  SmallVector<Block *> getLoopBlocks(Block *header) const;

  /// Whether `block` is `header`, or on a way from there to `latch`.
  bool leadsBackTo(Block *block, Block *header, Block *latch) const;

private:
  bool isBackEdge(Block *from, Block *to) const;

  /// When a depth-first search entered and left each block that it reached.
  DenseMap<Block *, std::pair<unsigned, unsigned>> visits;
  DenseMap<Block *, SmallVector<Block *, 1>> headersOf;
};

/// Warns, once, if `branch` is a latch of a loop whose latches differ in their
/// bags, since LLVM would then ignore them all.
void warnIfLatchesDisagree(Operation *branch);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_LATCHES_H
