//===- Choices.h - Keeping weights with their arms ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_CHOICES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_CHOICES_H

#include "Placing.h"

namespace mlir::md::detail {

/// A condition, reduced to where it starts from and whether it is inverted.
struct Condition {
  Value root;
  bool isNegated = false;
  /// The comparison that gives the root, if one does.
  ConditionStep comparison;
};

/// What tells which way is which in an op with weights.
struct ChoiceWitness {
  /// Its root may have been freed; `root` is the token.
  Condition condition;
  Token root = kNoToken;
  unsigned rootResult = 0;
  std::optional<SmallVector<APInt, 0>> cases;
  /// For each arm, its terminator or its value.
  SmallVector<Token, 2> arms;
  /// An op inside, how far inside, and how many ops held the choice.
  Token body = kNoToken;
  unsigned bodyDepth = 0, depth = 0;
};

/// Follows the arms of ifs, switches, selects and conditional branches.
class ChoiceTracker {
public:
  void watch(const Record &record, Watcher &watcher);
  bool isWatching(const Record &record) const { return witnesses.find(record); }

  /// Puts what `metadata` says of each arm in the order of the arms of `op`.
  void reorderArms(const Record &record, Operation *op, Metadata &metadata,
                   const Placing &placing) const;

  /// Handles a choice that has become one with another, beside it or around it.
  /// Returns whether it was such a one.
  bool placeOnCombinedChoice(const Record &record, Metadata metadata,
                             const Placing &placing) const;

private:
  ByRecord<ChoiceWitness> witnesses;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_CHOICES_H
