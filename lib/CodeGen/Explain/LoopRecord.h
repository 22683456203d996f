//===- LoopRecord.h - What LLVM did to one loop ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_EXPLAIN_LOOPRECORD_H
#define MD_LIB_CODEGEN_EXPLAIN_LOOPRECORD_H

#include "md/CodeGen/Verdict.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/TypeSize.h"

#include <optional>
#include <tuple>

namespace llvm {
class Triple;
} // namespace llvm

namespace mlir::md::detail {

/// The key of a parallel claim, written or derived.
constexpr llvm::StringLiteral kClaim = "parallel";

/// The key of the hint that a loop property is; nothing if it is not meant for
/// LLVM.
std::optional<StringRef> getHintKey(StringRef property);

/// A property of a loop ID.
struct LoopHint {
  /// As a bag spells it: without `llvm.loop.`.
  std::string key;
  /// Its first operand, if that is a number.
  std::optional<uint64_t> value;
};

/// LLVM's passes that report on loops.
enum class LoopPass {
  Vectorize,
  Unroll,
  UnrollAndJam,
  Distribute,
  Pipeline,
  Count
};

/// What was seen of a loop with hints, and of all its copies.
struct LoopRecord {
  struct Vectorization {
    llvm::ElementCount width;
    unsigned interleave;
  };
  struct Unrolling {
    unsigned count;
    bool isFull;
    bool hasRuntimeRemainder;
  };

  /// The position and function that its verdicts have.
  Verdict origin;
  SmallVector<LoopHint> hints;
  /// The record of the outermost loop around it that has the same position.
  unsigned nest = 0;
  /// For the loop that a follow-up describes: the record of the loop that it is
  /// made from, and the follow-up's key.
  std::optional<unsigned> parent;
  std::string followup;

  SmallVector<Vectorization, 1> vectorizations;
  SmallVector<Unrolling, 1> unrollings;
  unsigned jamCount = 0;
  bool isDistributed = false;
  bool isTailFolded = false;
  /// The interval of the schedule that the pipeliner found, and of the one it
  /// used.
  std::optional<unsigned> scheduledInterval, initiationInterval;
  /// Why each pass did not act, in its own words.
  SmallVector<std::string, 0> reasons[static_cast<unsigned>(LoopPass::Count)];

  /// Whether it was ever a loop to LLVM, and whether it still was when the
  /// vectorizer ran.
  bool existed = false;
  bool reachedVectorizer = false;
  bool reachedJammer = false;
  bool isInnermost = false;
  /// Whether LLVM could not vectorize some copy, or left a request undone.
  bool hasLeftoverCopy = false;
  /// The pass that deleted it.
  std::string removedBy;
  /// An access that the parallel claim does not cover.
  std::string uncoveredAccess;
  /// A floating-point reduction without `reassoc`.
  std::string strictReduction;
};

inline auto getPosition(const Verdict &verdict) {
  return std::tie(verdict.file, verdict.line, verdict.column);
}

/// Whether LLVM followed `hint`. Nothing if it asks for nothing.
std::optional<Verdict> judge(const LoopRecord &loop, const LoopHint &hint,
                             const llvm::Triple &triple, unsigned optLevel);

/// What LLVM did to a loop that has no hint.
Verdict summarize(const LoopRecord &loop, const llvm::Triple &triple,
                  unsigned optLevel);

/// Whether the transformation that `followup` follows took place.
bool wasFollowedUp(const LoopRecord &loop, StringRef followup);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_EXPLAIN_LOOPRECORD_H
