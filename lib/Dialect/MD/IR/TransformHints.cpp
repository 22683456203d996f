//===- TransformHints.cpp - Hints that a pass has carried out -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltinKinds.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

namespace {
/// The properties of one of LLVM's transformations, after their prefix.
struct TransformKeys {
  StringRef prefix, count, mainFollowup, remainderFollowup, reason;
};
} // namespace

static constexpr std::array<TransformKeys, 3> kTransformKeys = {{
    {"llvm.loop.unroll.", "count", "followup_unrolled", "followup_remainder",
     "the loop was unrolled"},
    {"llvm.loop.unroll_and_jam.", "count", "followup_outer",
     "followup_remainder_outer", "the loop was unrolled and jammed"},
    {"llvm.loop.vectorize.", "width", "followup_vectorized",
     "followup_epilogue", "the loop was vectorized"},
}};

// The follow-ups take the place of the hints, as they would in LLVM.
std::optional<TripUpdate>
md::detail::consumeTransformHint(const Kind &kind, Attribute value,
                                 const TripChange &change,
                                 const Metadata &metadata) {
  if (change.transform == TripChange::None)
    return std::nullopt;
  const TransformKeys &keys =
      kTransformKeys[change.transform - TripChange::Unrolled];
  StringRef name = kind.getKey();
  if (!name.consume_front(keys.prefix))
    return std::nullopt;

  // Unrolling by less than was asked for leaves the rest to LLVM.
  uint64_t asked =
      getUnsignedOperand(
          metadata.lookup(Family::Loop, (keys.prefix + keys.count).str()))
          .value_or(0);
  auto done = static_cast<uint64_t>(change.factor);
  bool isVectorized = change.transform == TripChange::Vectorized;
  if (!isVectorized && !change.isRemainder && done > 1 && asked > done &&
      asked % done == 0)
    return TripUpdate{name == keys.count ? getIntegerOperand(value.getContext(),
                                                             64, asked / done)
                                         : value};

  TripUpdate consumed = {nullptr, Fate::Consumed, keys.reason};
  if (name == "followup_all" ||
      name == (change.isRemainder ? keys.remainderFollowup : keys.mainFollowup))
    consumed.replacement = cast<LoopAttr>(value);
  // What forbids a transformation was not carried out.
  bool wasCarriedOut = isVectorized ? kind.grantsPermission(value)
                                    : name == "enable" ||
                                          (name == "full" && done == 0) ||
                                          (name == "count" && asked > 1);
  return wasCarriedOut || name.starts_with("followup_") ? consumed
                                                        : TripUpdate{value};
}
