//===- TripCounts.cpp - Rescaling and consuming loop items ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Session.h"
#include "../TripChange.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

int64_t md::detail::getStepFactor(const LoopDim &before, const LoopDim &now) {
  if (!before.step || !now.step || *before.step <= 0 ||
      *now.step % *before.step != 0)
    return 1;
  return std::max<int64_t>(*now.step / *before.step, 1);
}

bool md::detail::hasVectors(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>);
}

/// What was done to a loop that now takes several iterations at a time.
static LoopChange::Deed getDeed(const LoopWitness &witness, Operation *loop,
                                const Tokens &tokens) {
  SmallVector<Operation *> bodies;
  for (const Sighting &sighting : tokens.getSightings(witness.body))
    if (loop->isProperAncestor(sighting.op))
      bodies.push_back(sighting.op);
  if (!witness.bodyHadVectors && llvm::any_of(bodies, hasVectors))
    return LoopChange::Vectorized;
  if (bodies.size() < 2)
    return LoopChange::Nothing;
  // Jamming puts the copies of the body into one inner loop.
  auto getLoopAround = [](Operation *op) {
    return getDimsAround(op).front().op;
  };
  Operation *inner = getLoopAround(bodies.front());
  return inner != loop && inner == getLoopAround(bodies.back())
             ? LoopChange::Jammed
             : LoopChange::Unrolled;
}

Siblings::Siblings(const LoopDim &before, ArrayRef<DimRef> dims,
                   const LoopWitness &witness, const Tokens &tokens) {
  for (const DimRef &ref : dims) {
    if (int64_t grown = getStepFactor(before, ref.dim);
        grown > 1 && factor == 1) {
      factor = grown;
      deed = getDeed(witness, ref.op, tokens);
    }
  }
  // Peeling leaves loops in a row, each starting where the last one ended.
  isSplit = dims.size() > 1;
  for (size_t i = 1; i < dims.size(); ++i) {
    const DimRef &first = dims[i - 1], &second = dims[i];
    isSplit &= first.op->getBlock() == second.op->getBlock() &&
               first.dim.upperHash == second.dim.lowerHash &&
               first.dim.lowerHash != second.dim.lowerHash;
  }
  count = dims.size();
}

LoopChange Session::getTripChange(const Record &record, unsigned sourceDim,
                                  const DimRef &target,
                                  const Siblings &siblings) {
  const LoopDim &before = record.loop->dims[sourceDim], &now = target.dim;
  if (traits.keepsTripCounts)
    return {};

  LoopChange change = {LoopChange::Unknown};
  if (siblings.factor > 1) {
    bool isMain = getStepFactor(before, now) > 1;
    bool hasRemainder = siblings.deed != LoopChange::Vectorized &&
                        siblings.deed != LoopChange::Nothing;
    change = {!isMain        ? LoopChange::Remainder
              : hasRemainder ? LoopChange::Main
                             : LoopChange::Grouped,
              static_cast<long double>(siblings.factor), siblings.deed,
              siblings.factor};
    change.isRemainder = !isMain;
  } else if (siblings.isSplit) {
    // The loop that was there keeps all but the peeled iterations.
    change = target.op == record.op
                 ? LoopChange{LoopChange::Shortened, siblings.count - 1.0L}
                 : LoopChange{LoopChange::Fixed, 1};
  } else if (siblings.count > 1 ||
             (before.tripCount && before.tripCount == now.tripCount) ||
             (before.lowerHash == now.lowerHash &&
              before.upperHash == now.upperHash &&
              before.stepHash == now.stepHash)) {
    return {};
  }
  if (now.tripCount) {
    change.shape = LoopChange::Fixed;
    change.size = *now.tripCount;
  }
  return change;
}

/// Takes the hints that the pass has carried out from `metadata`, and puts
/// their follow-ups in their place, as LLVM would.
void Session::consumeHints(Record &record, Metadata &metadata,
                           const LoopChange &change) {
  auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop));
  if (!bag || change.deed == LoopChange::Nothing)
    return;
  struct Hints {
    StringRef prefix, count, main, remainder, reason;
  };
  static constexpr std::array<Hints, 3> kHints = {{
      {"llvm.loop.unroll.", "count", "followup_unrolled", "followup_remainder",
       "the loop was unrolled"},
      {"llvm.loop.unroll_and_jam.", "count", "followup_outer",
       "followup_remainder_outer", "the loop was unrolled and jammed"},
      {"llvm.loop.vectorize.", "width", "followup_vectorized",
       "followup_epilogue", "the loop was vectorized"},
  }};
  const Hints &hints = kHints[change.deed - LoopChange::Unrolled];
  auto getKey = [&](StringRef suffix) {
    return StringAttr::get(bag.getContext(), hints.prefix + suffix);
  };

  // Unrolling by less than was asked for leaves the rest to LLVM.
  uint64_t asked = bag.getCount(getKey(hints.count)).value_or(0);
  auto done = static_cast<uint64_t>(change.factor);
  if (change.deed != LoopChange::Vectorized && !change.isRemainder &&
      done > 1 && asked > done && asked % done == 0)
    return metadata.setItem(
        Family::Loop, getKey(hints.count),
        getIntegerOperand(bag.getContext(), 64, asked / done));

  drop(
      record, metadata, hints.reason,
      [&](const Item &item) {
        StringRef key = item.getName();
        if (item.family != Family::Loop || !key.consume_front(hints.prefix))
          return false;
        if (key.starts_with("followup_"))
          return true;
        // What forbids a transformation was not carried out.
        if (change.deed == LoopChange::Vectorized)
          return item.grantsPermission();
        return key == "enable" || (key == "full" && change.factor == 0) ||
               (key == "count" && asked > 1);
      },
      Fate::Consumed);
  for (StringRef suffix : {StringRef("followup_all"),
                           change.isRemainder ? hints.remainder : hints.main}) {
    Metadata followup;
    followup.set(Family::Loop,
                 cast_if_present<SetAttr>(bag.lookup(getKey(suffix))));
    metadata = record.summary->kinds->unite(followup, metadata);
  }
}

void Session::rescaleTrips(Record &record, Metadata &metadata,
                           const LoopChange &change) {
  if (change.shape == LoopChange::Same)
    return;
  drop(record, metadata,
       "the loop's iterations have changed, by an unknown factor",
       [&](const Item &item) {
         StringRef key = item.getName();
         bool canRescale =
             change.shape != LoopChange::Unknown &&
             (key == keys::kTripCount || key == keys::kBranchWeights);
         return item.getNature() == Nature::Profile && key != keys::kUnknown &&
                !canRescale;
       });

  // The ratio of the weights is still known, and a trip count says no more.
  auto weights = cast_if_present<BranchWeightsAttr>(
      metadata.lookup(Family::Prof, keys::kBranchWeights));
  if (weights && change.hasUnknownEntries) {
    MLIRContext *context = weights.getContext();
    uint64_t trips =
        Share::of(weights.getWeights()[0], weights.getWeights()[1]).scale(1);
    if (!metadata.lookup(Family::Loop, keys::kTripCount))
      metadata.setItem(Family::Loop, StringAttr::get(context, keys::kTripCount),
                       getIntegerOperand(context, 64, trips));
    drop(
        record, metadata, "it is now an estimated trip count",
        [&](const Item &item) { return item.getValue() == weights; },
        Fate::Rescaled);
  }

  metadata.update([&](Family family, NamedAttribute item) -> Attribute {
    if (family == Family::Loop && item.getName() == keys::kTripCount) {
      uint64_t trips = getUnsignedOperand(item.getValue()).value_or(0);
      return getIntegerOperand(
          item.getName().getContext(), 64,
          std::min<uint64_t>(Share(change.apply(trips)).scale(1), UINT32_MAX));
    }
    auto entry = dyn_cast<BranchWeightsAttr>(item.getValue());
    if (!entry || entry.getWeights()[1] == 0)
      return item.getValue();
    uint64_t iterations = entry.getWeights()[0], exits = entry.getWeights()[1];
    long double trips =
        change.apply(static_cast<long double>(iterations) / exits);
    // A point loop does all the iterations, and is reached once for each tile.
    if (change.isPoint && trips > 0)
      return entry.withWeights(
          {iterations,
           std::max<uint64_t>(Share(1 / trips).scale(iterations), 1)});
    return entry.withWeights({Share(trips).scale(exits), exits});
  });
}
