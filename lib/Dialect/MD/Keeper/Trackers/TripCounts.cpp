//===- TripCounts.cpp - How a loop's trips have changed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TripCounts.h"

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
static TripChange::Transform getTransform(const LoopWitness &witness,
                                          Operation *loop,
                                          const PassAccount &pass) {
  SmallVector<Operation *> bodies;
  for (const Occurrence &occurrence : pass.find(witness.body))
    if (loop->isProperAncestor(occurrence.op))
      bodies.push_back(occurrence.op);
  if (!witness.bodyHadVectors && llvm::any_of(bodies, hasVectors))
    return TripChange::Vectorized;
  if (bodies.size() < 2)
    return TripChange::None;
  // Jamming puts the copies of the body into one inner loop.
  auto getLoopAround = [](Operation *op) {
    return getDimsAround(op).front().op;
  };
  Operation *inner = getLoopAround(bodies.front());
  return inner != loop && inner == getLoopAround(bodies.back())
             ? TripChange::Jammed
             : TripChange::Unrolled;
}

Siblings::Siblings(const LoopDim &before, ArrayRef<DimRef> dims,
                   const LoopWitness &witness, const PassAccount &pass)
    : before(before), keepsTripCounts(pass.traits.keepsTripCounts),
      count(dims.size()) {
  if (keepsTripCounts)
    return;
  for (const DimRef &ref : dims) {
    if (int64_t grown = getStepFactor(before, ref.dim);
        grown > 1 && factor == 1) {
      factor = grown;
      transform = getTransform(witness, ref.op, pass);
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
}

TripChange Siblings::getChange(const LoopDim &now, bool isOriginal) const {
  if (keepsTripCounts)
    return {};

  TripChange change = {TripChange::Unknown};
  if (factor > 1) {
    bool isMain = getStepFactor(before, now) > 1;
    bool hasRemainder =
        transform != TripChange::Vectorized && transform != TripChange::None;
    change = {!isMain        ? TripChange::Remainder
              : hasRemainder ? TripChange::Main
                             : TripChange::Grouped,
              static_cast<long double>(factor), transform, factor};
    change.isRemainder = !isMain;
  } else if (isSplit) {
    // The loop that was there keeps all but the peeled iterations.
    change = isOriginal ? TripChange{TripChange::Shortened, count - 1.0L}
                        : TripChange{TripChange::Fixed, 1};
  } else if (count > 1 ||
             (before.tripCount && before.tripCount == now.tripCount) ||
             (before.lowerHash == now.lowerHash &&
              before.upperHash == now.upperHash &&
              before.stepHash == now.stepHash)) {
    return {};
  }
  if (now.tripCount) {
    change.shape = TripChange::Fixed;
    change.size = *now.tripCount;
  }
  return change;
}

Metadata md::detail::changeTrips(const Record &record, const Metadata &metadata,
                                 const TripChange &change,
                                 Placement &placement) {
  if (change.shape == TripChange::Same && !change.isTile &&
      change.transform == TripChange::None)
    return metadata;
  Metadata changed = metadata;
  SmallVector<Metadata> replacements;
  changed.update([&](Family family, NamedAttribute attr) {
    Item item(family, attr, record.getKinds());
    TripUpdate update =
        item.getKind().changeTrips(item.getValue(), change, metadata);
    if (!update.value && !update.reason.empty())
      placement.note(record, item, update.fate, update.reason);
    if (update.replacement)
      replacements.emplace_back().set(Family::Loop, update.replacement);
    return update.value;
  });
  for (const Metadata &replacement : replacements)
    changed = record.getKinds().unite(replacement, changed);
  return changed;
}
