//===- Preserved.h - What a rewrite leaves as it was ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_PRESERVED_H
#define MD_DIALECT_MD_IR_PRESERVED_H

#include "llvm/ADT/BitmaskEnum.h"

namespace mlir::md {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// A pass says which of these it preserves, and a kind which of them its facts
/// need. A fact is dropped by a pass that lacks one.
enum class Preserved : unsigned {
  None = 0,
  /// An op, and what it is rebuilt as, computes the same values.
  Values = 1 << 0,
  /// Each access keeps its address: no buffer is shared, moved or reused.
  Addresses = 1 << 1,
  /// Each access stays in its iteration. Iterations may be grouped, as tiling
  /// does, but those of different loops are not mixed.
  IterationOrder = 1 << 2,
  /// No access moves into another call, or another iteration, than its own.
  Scopes = 1 << 3,
  All = Values | Addresses | IterationOrder | Scopes,
  LLVM_MARK_AS_BITMASK_ENUM(Scopes)
};

/// Whether `preserved` has all of `needed`.
constexpr bool covers(Preserved preserved, Preserved needed) {
  return (preserved & needed) == needed;
}

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_PRESERVED_H
