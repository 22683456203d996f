//===- BlockMarks.h - Marks that stay with their block --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_BLOCKMARKS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_BLOCKMARKS_H

#include "Placing.h"

namespace mlir::md::detail {

/// Keeps a block's marks in it when the op that holds them leaves.
class BlockMarkTracker {
public:
  void watch(const Record &record, Watcher &watcher) {
    if (record.getMetadata().get(Family::BlockMark) &&
        record.role != Role::Symbol)
      blockEnds.add(record) = watcher.watch(&record.op->getBlock()->back());
  }

  void place(const Record &record, const GuardTracker &guards,
             const Placing &placing) const;

private:
  ByRecord<Token> blockEnds;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_BLOCKMARKS_H
