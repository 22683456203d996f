//===- Guards.h - The conditions that an op runs under --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_GUARDS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_GUARDS_H

#include "../Inventory.h"
#include "../PassAccount.h"

namespace mlir::md::detail {

/// Tells whether an op still runs under all the conditions that it did, by the
/// whole chain of ops that held it and by its block.
class GuardTracker {
public:
  void watch(const Record &record, Watcher &watcher);

  struct Verdict {
    Motion motion = Motion::None;
    /// A guard is gone, in a pass that may have hoisted the op out of it first.
    bool isUnproven = false;
  };

  /// How `op`, which derives from the recorded op, has moved.
  Verdict judge(const Record &record, Operation *op,
                const PassAccount &pass) const;

private:
  static constexpr unsigned kNone = ~0U;

  /// An op that holds others, or a block among several.
  struct Guard {
    /// Of the op, or of the block's terminator.
    Token token;
    unsigned outer;
    bool isBlock = false;
    /// What it holds runs whenever it does.
    bool isAlwaysEntered = false;
  };

  unsigned getGuard(Block *block, Watcher &watcher);
  bool hasLeftBlock(const Guard &guard, Operation *op,
                    const PassAccount &pass) const;
  bool isSunk(unsigned guard, Operation *op, const PassAccount &pass) const;

  std::vector<Guard> guards;
  /// The innermost guard, by block and by record.
  DenseMap<Block *, unsigned> guardOfBlock;
  std::vector<unsigned> guardOfRecord;
  DenseSet<Token> blockEnds;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_GUARDS_H
