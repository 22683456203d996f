//===- Judge.cpp - From what LLVM did to a verdict ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopRecord.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The vectorizer's limit, which it keeps private.
static constexpr unsigned kMaxInterleave = 16;

namespace {
struct Finding {
  bool applied;
  std::string detail;
};

/// A rule for each hint.
struct Judge {
  const LoopRecord &loop;
  /// 1 for a property without an operand.
  uint64_t value;
  const llvm::Triple &triple;
  unsigned optLevel;

  Finding vectorizeEnable() const;
  Finding vectorizeWidth() const;
  Finding interleaveCount() const;
  Finding scalable() const;
  Finding predicate() const;
  Finding unrollCount() const;
  Finding unrollEnable() const;
  Finding unrollFull() const;
  Finding unrollDisable() const;
  Finding unrollRuntimeDisable() const;
  Finding jam() const;
  Finding jamCount() const;
  Finding jamDisable() const;
  Finding distribute() const;
  Finding pipelineInterval() const;
  Finding pipelineDisable() const;
  Finding prohibition() const;
  Finding parallel() const;
  Finding unknown() const;

  template <typename Predicate>
  Finding vectorized(Predicate isWanted) const;
  template <typename Predicate>
  Finding unrolled(Predicate isWanted) const;
  Finding notDone(LoopPass pass, StringRef summary) const;
  Finding refrained(const Twine &detail) const;
  std::string getWhyAbsent() const;
  std::string getWhyNoPipeliner() const;
};
} // namespace

static std::string describe(const LoopRecord::Vectorization &done) {
  if (done.width.isScalar())
    return "interleaved with count " + llvm::utostr(done.interleave) +
           ", and not vectorized";
  return (Twine("vectorized with width ") +
          (done.width.isScalable() ? "vscale x " : "") +
          Twine(done.width.getKnownMinValue()) + " and interleave count " +
          Twine(done.interleave))
      .str();
}

static std::string describe(const LoopRecord::Unrolling &done) {
  if (done.isFull)
    return "fully unrolled, with " + llvm::utostr(done.count) + " iterations";
  return "unrolled with count " + llvm::utostr(done.count) +
         (done.hasRuntimeRemainder ? " and a remainder loop" : "");
}

static bool isVector(const LoopRecord::Vectorization &done) {
  return done.width.isVector();
}

/// Why there was no loop left to transform; empty if there was one.
std::string Judge::getWhyAbsent() const {
  if (!loop.existed)
    return "LLVM sees no loop here that has one entry, and one bag on all its "
           "back edges";
  if (optLevel == 0 || loop.reachedVectorizer || loop.parent)
    return "";
  for (const LoopRecord::Unrolling &done : loop.unrollings)
    if (done.isFull)
      return "the loop was first " + describe(done);
  if (!loop.removedBy.empty())
    return "the loop was deleted " + loop.removedBy;
  return "the loop was deleted, or lost its hints, as LLVM simplified the "
         "function";
}

Finding Judge::notDone(LoopPass pass, StringRef summary) const {
  if (std::string why = getWhyAbsent(); !why.empty())
    return {false, why};
  std::string why = llvm::join(loop.reasons[static_cast<unsigned>(pass)], "; ");
  if (optLevel == 0)
    why = "-O0 transforms no loops";
  else if (!loop.isInnermost && loop.reachedVectorizer &&
           (pass == LoopPass::Vectorize || pass == LoopPass::Distribute))
    why = "it is not an innermost loop";
  return {false,
          summary.str() + ": " + (why.empty() ? "LLVM gave no reason" : why)};
}

/// For a hint that forbids what did not happen.
Finding Judge::refrained(const Twine &detail) const {
  std::string why = getWhyAbsent();
  return {why.empty(), why.empty() ? detail.str() : why};
}

//===----------------------------------------------------------------------===//
// The vectorizer
//===----------------------------------------------------------------------===//

template <typename Predicate>
Finding Judge::vectorized(Predicate isWanted) const {
  if (loop.vectorizations.empty())
    return notDone(LoopPass::Vectorize, "not vectorized");
  const auto *wanted = llvm::find_if(loop.vectorizations, isWanted);
  if (wanted != loop.vectorizations.end())
    return {true,
            describe(*wanted) + (loop.hasLeftoverCopy
                                     ? ", though not in every copy of the loop"
                                     : "")};
  std::string detail = describe(loop.vectorizations.front()) + " instead";
  for (const std::string &reason :
       loop.reasons[static_cast<unsigned>(LoopPass::Vectorize)])
    detail += "; " + reason;
  return {false, detail};
}

Finding Judge::vectorizeEnable() const {
  if (value)
    return vectorized(isVector);
  const auto *done = llvm::find_if(loop.vectorizations, isVector);
  return done == loop.vectorizations.end() ? refrained("not vectorized")
                                           : Finding{false, describe(*done)};
}

static Finding rejectFactor(uint64_t factor, unsigned most,
                            const Finding &outcome) {
  return {false, (Twine(factor) + " is not a power of two up to " +
                  Twine(most) + ", so LLVM passes over it; " + outcome.detail)
                     .str()};
}

Finding Judge::vectorizeWidth() const {
  if (value == 1)
    return Judge{loop, 0, triple, optLevel}.vectorizeEnable();
  Finding finding = vectorized([&](const LoopRecord::Vectorization &done) {
    return done.width.getKnownMinValue() == value;
  });
  unsigned most = llvm::VectorizerParams::MaxVectorWidth;
  return llvm::isPowerOf2_64(value) && value <= most
             ? finding
             : rejectFactor(value, most, finding);
}

Finding Judge::interleaveCount() const {
  if (value == 1 && loop.vectorizations.empty())
    return refrained("not interleaved");
  Finding finding = vectorized([&](const LoopRecord::Vectorization &done) {
    return done.interleave == value;
  });
  return llvm::isPowerOf2_64(value) && value <= kMaxInterleave
             ? finding
             : rejectFactor(value, kMaxInterleave, finding);
}

Finding Judge::scalable() const {
  if (!value && loop.vectorizations.empty())
    return refrained("not vectorized");
  return vectorized([&](const LoopRecord::Vectorization &done) {
    return done.width.isScalable() == (value != 0);
  });
}

Finding Judge::predicate() const {
  if (!value && loop.vectorizations.empty())
    return refrained("not vectorized");
  Finding finding = vectorized(isVector);
  if (!finding.applied)
    return finding;
  return {loop.isTailFolded == (value != 0),
          finding.detail + (loop.isTailFolded
                                ? ", with the tail folded under a mask"
                                : ", with no tail folded under a mask")};
}

Finding Judge::parallel() const {
  Finding finding = vectorized(isVector);
  if (loop.uncoveredAccess.empty() || !loop.isInnermost)
    return finding;
  return {false, loop.uncoveredAccess +
                     " is not covered by the claim, so LLVM takes the "
                     "loop as sequential; " +
                     finding.detail + (finding.applied ? " all the same" : "")};
}

//===----------------------------------------------------------------------===//
// The unrollers
//===----------------------------------------------------------------------===//

template <typename Predicate>
Finding Judge::unrolled(Predicate isWanted) const {
  if (loop.unrollings.empty())
    return notDone(LoopPass::Unroll, "not unrolled");
  const auto *wanted = llvm::find_if(loop.unrollings, isWanted);
  if (wanted != loop.unrollings.end())
    return {true, describe(*wanted)};
  std::string detail = describe(loop.unrollings.front()) + " instead";
  for (const std::string &reason :
       loop.reasons[static_cast<unsigned>(LoopPass::Unroll)])
    detail += "; " + reason;
  return {false, detail};
}

Finding Judge::unrollCount() const {
  if (value == 1)
    return unrollDisable();
  return unrolled([&](const LoopRecord::Unrolling &done) {
    return done.count == value || (done.isFull && done.count < value);
  });
}

Finding Judge::unrollEnable() const {
  return unrolled([](const LoopRecord::Unrolling &) { return true; });
}

Finding Judge::unrollFull() const {
  return unrolled(
      [](const LoopRecord::Unrolling &done) { return done.isFull; });
}

Finding Judge::unrollDisable() const {
  return loop.unrollings.empty()
             ? refrained("not unrolled")
             : Finding{false, describe(loop.unrollings.front())};
}

Finding Judge::unrollRuntimeDisable() const {
  for (const LoopRecord::Unrolling &done : loop.unrollings)
    if (done.hasRuntimeRemainder)
      return {false, describe(done)};
  return refrained("not unrolled with a remainder loop");
}

Finding Judge::jam() const {
  if (loop.jamCount)
    return {true,
            "unrolled and jammed with count " + llvm::utostr(loop.jamCount)};
  if (!loop.reachedJammer && optLevel > 0 && getWhyAbsent().empty())
    return {false, "LLVM runs this transformation only with "
                   "-enable-unroll-and-jam, from -O2"};
  if (loop.isInnermost)
    return {false, "not unrolled and jammed: it has no inner loop"};
  return notDone(LoopPass::UnrollAndJam, "not unrolled and jammed");
}

Finding Judge::jamCount() const {
  return value == 1 ? jamDisable()
                    : Finding{value == loop.jamCount, jam().detail};
}

Finding Judge::jamDisable() const {
  return loop.jamCount ? Finding{false, jam().detail}
                       : refrained("not unrolled and jammed");
}

//===----------------------------------------------------------------------===//
// The others
//===----------------------------------------------------------------------===//

Finding Judge::distribute() const {
  if (loop.isDistributed)
    return {value != 0, "distributed"};
  return value ? notDone(LoopPass::Distribute, "not distributed")
               : refrained("not distributed");
}

std::string Judge::getWhyNoPipeliner() const {
  if (triple.isAArch64() || triple.isARM() || triple.isThumb() ||
      triple.isPPC() || triple.isRISCV() ||
      triple.getArch() == llvm::Triple::hexagon)
    return "";
  return ("LLVM has no software pipeliner for " + triple.getArchName()).str();
}

Finding Judge::pipelineInterval() const {
  if (std::string why = getWhyNoPipeliner(); !why.empty())
    return {false, why};
  if (loop.initiationInterval)
    return {loop.initiationInterval == value,
            "pipelined with initiation interval " +
                llvm::utostr(*loop.initiationInterval)};
  if (loop.reasons[static_cast<unsigned>(LoopPass::Pipeline)].empty() &&
      getWhyAbsent().empty())
    return {
        false,
        "the software pipeliner did not run: it is off for this processor or "
        "level, or no machine code was generated"};
  return notDone(LoopPass::Pipeline, "not pipelined");
}

Finding Judge::pipelineDisable() const {
  if (std::string why = getWhyNoPipeliner(); !why.empty())
    return {false, why};
  if (!value)
    return {true, "the software pipeliner stays on"};
  return refrained("not pipelined");
}

Finding Judge::prohibition() const {
  return refrained(
      "the loop still had the hint when LLVM's loop passes had run");
}

Finding Judge::unknown() const {
  return {false, "LLVM has no loop property of this name"};
}

namespace {
/// What a kind's record says to `--explain`.
struct Rule {
  StringLiteral key;
  /// Null for a key that describes the loop, or is for the code generator.
  Finding (Judge::*judge)() const;
  bool isCount, grantsPermission;
};
} // namespace

static constexpr Rule kRules[] = {
#include "VerdictRules.inc"
};

static Rule getRule(StringRef key) {
  const Rule *rule =
      llvm::find_if(kRules, [&](const Rule &rule) { return rule.key == key; });
  return rule != std::end(kRules) ? *rule
                                  : Rule{"", &Judge::unknown, false, false};
}

std::optional<Verdict> md::detail::judge(const LoopRecord &loop,
                                         const LoopHint &hint,
                                         const llvm::Triple &triple,
                                         unsigned optLevel) {
  Rule rule = getRule(hint.key);
  // A count of zero leaves the choice to LLVM.
  if (!rule.judge || (rule.isCount && hint.value == 0U))
    return std::nullopt;

  Finding finding =
      (Judge{loop, hint.value.value_or(1), triple, optLevel}.*rule.judge)();
  Verdict verdict = loop.origin;
  verdict.hint = hint.key;
  if (hint.value && (rule.isCount || rule.judge == &Judge::unknown))
    verdict.hint += " = " + llvm::utostr(*hint.value);
  else if (hint.value == 0U)
    verdict.hint += " = false";
  verdict.isClaim = rule.judge == &Judge::parallel;
  verdict.applied = finding.applied;
  verdict.detail = std::move(finding.detail);
  // The vectorizer passes over a width that is no power of two.
  uint64_t value = hint.value.value_or(1);
  bool permitsReordering = rule.grantsPermission &&
                           llvm::isPowerOf2_64(value) &&
                           !(rule.isCount && value == 1);
  if (permitsReordering && !loop.vectorizations.empty() &&
      !loop.strictReduction.empty())
    verdict.warning = "it lets LLVM reorder " + loop.strictReduction +
                      ", which is a strict floating-point reduction, so the "
                      "result may change";
  return verdict;
}

Verdict md::detail::summarize(const LoopRecord &loop,
                              const llvm::Triple &triple, unsigned optLevel) {
  Finding finding = Judge{loop, 1, triple, optLevel}.vectorized(isVector);
  Verdict verdict = loop.origin;
  verdict.hint = kPlainLoop;
  verdict.isClaim = true;
  verdict.applied = finding.applied || !loop.unrollings.empty();
  verdict.detail = std::move(finding.detail);
  if (!loop.unrollings.empty() && loop.reachedVectorizer)
    verdict.detail += "; " + describe(loop.unrollings.front());
  return verdict;
}

bool md::detail::wasFollowedUp(const LoopRecord &loop, StringRef followup) {
  return llvm::StringSwitch<bool>(followup.split('.').first)
      .Case("vectorize", !loop.vectorizations.empty())
      .Case("unroll",
            llvm::any_of(loop.unrollings,
                         [](const auto &done) { return !done.isFull; }))
      .Case("unroll_and_jam", loop.jamCount != 0)
      .Case("distribute", loop.isDistributed)
      .Default(false);
}
