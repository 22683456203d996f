//===- LoopPlacer.cpp - Giving a dimension to its loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopPlacer.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

bool md::detail::isFloatArithmetic(Operation *op) {
  auto isFloat = [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type));
  };
  return op->getNumRegions() == 0 &&
         llvm::any_of(op->getResultTypes(), isFloat) &&
         llvm::any_of(op->getOperandTypes(), isFloat) && !isAccess(op);
}

/// Whether `loop` has taken in arithmetic from outside the recorded loop.
bool LoopPlacer::hasForeignArithmetic(Operation *loop) const {
  DenseSet<Operation *> own;
  for (Token token :
       llvm::concat<const Token>(witness.permitted, ArrayRef(record.token)))
    for (const Occurrence &occurrence : placing.pass.find(token))
      own.insert(occurrence.op);
  return loop
      ->walk([&](Operation *op) {
        return isFloatArithmetic(op) && !own.contains(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

TripChange LoopPlacer::getChange(unsigned sourceDim,
                                 const DimRef &target) const {
  return Siblings(witness.dims[sourceDim], target, witness, placing.pass)
      .getChange(target.dim, target.op == record.op);
}

void LoopPlacer::give(unsigned sourceDim, Metadata metadata,
                      const DimRef &target, const TripChange &change) {
  if (metadata.empty())
    return;
  Placement &placement = placing.placement;
  metadata = changeTrips(record, metadata, change, placement);
  if (record.summary->hasPermission &&
      !covers(placing.pass.traits.getPreserved(), Preserved::IterationOrder) &&
      (change.absorbedLoops || hasForeignArithmetic(target.op)))
    placement.drop(
        record, metadata,
        "it lets LLVM reorder arithmetic, and the loop has taken in more",
        std::mem_fn(&Item::grantsPermission));
  metadata = placing.cloneFor(record, metadata, copy);

  if (record.summary->hasProfile) {
    std::optional<long double> trips;
    metadata.forEach([&](Family family, NamedAttribute item) {
      if (!trips)
        trips = record.getKinds()
                    .lookup(family, item.getName())
                    .getExpectedTrips(item.getValue());
    });
    if (trips)
      placing.copies.expectTrips(target.op, *trips);
  }
  placement.give(
      record, target.op, metadata,
      {target.index, sourceDim, change.isTile ? std::nullopt : merge});
}

void LoopPlacer::spreadRefusals(unsigned sourceDim, ArrayRef<DimRef> dims) {
  Metadata refusals = witness.metadata[sourceDim];
  refusals.update([&](Family family, NamedAttribute item) {
    return Item(family, item, record.getKinds()).isRefusal() ? item.getValue()
                                                             : Attribute();
  });
  if (!refusals.empty())
    for (const DimRef &ref : dims)
      if (ref.dim.assertsParallel)
        placing.placement.give(record, ref.op, refusals,
                               {ref.index, sourceDim});
}

void LoopPlacer::spreadRefusals(ArrayRef<DimRef> dims) {
  for (unsigned sourceDim : llvm::seq(witness.metadata.size()))
    spreadRefusals(sourceDim, dims);
}

void LoopPlacer::giveTiled(unsigned sourceDim, const DimRef &point,
                           const DimRef &tile, unsigned numTiles,
                           bool isInnermost) {
  long double size = getStepFactor(witness.dims[sourceDim], tile.dim);
  TripChange points = {TripChange::Point, size},
             tiles = {TripChange::Grouped, size};
  points.isPoint = tiles.isTile = true;
  tiles.hasUnknownEntries = numTiles > 1;
  points.hasUnknownEntries = numTiles > 1 && !isInnermost;
  give(sourceDim, point, points);
  give(sourceDim, tile, tiles);
}

void LoopPlacer::placeAroundBody(ArrayRef<DimRef> around, unsigned dimsBelow,
                                 unsigned numTiles) {
  ArrayRef<LoopDim> before = witness.dims;
  for (unsigned sourceDim = 0; sourceDim < before.size(); ++sourceDim) {
    unsigned position = dimsBelow + before.size() - 1 - sourceDim;
    const DimRef &target = around[position];
    const LoopDim &former = before[sourceDim];

    const DimRef *tile = nullptr;
    if (numTiles != 0 && position + numTiles < around.size())
      tile = &around[position + numTiles];
    // A tile loop has the bounds of the loop that was tiled, if that had any.
    if (tile && (getStepFactor(former, tile->dim) == 1 ||
                 (former.inductionVar ? former.upperHash != tile->dim.upperHash
                                      : numTiles != before.size())))
      tile = nullptr;
    if (tile) {
      giveTiled(sourceDim, target, *tile, numTiles, position == 0);
      continue;
    }
    TripChange change = getChange(sourceDim, target);
    change.isPoint = numTiles != 0;
    give(sourceDim, target, change);
  }
}

/// `target` runs the iterations of all the dimensions in `joined`, so it gets
/// no fact that was true of this one alone.
void LoopPlacer::giveToJoined(unsigned sourceDim, const DimRef &target,
                              DimSet joined, Fate fate) {
  Metadata metadata = witness.metadata[sourceDim];
  placing.placement.drop(
      record, metadata, "its dimension is gone",
      [&](const Item &item) {
        return item.getNature() == Nature::Fact &&
               item.getNeeds() != Preserved::Values &&
               llvm::any_of(llvm::enumerate(witness.metadata), [&](auto other) {
                 return (joined >> other.index() & 1) &&
                        other.value().lookup(item.family, item.getName()) !=
                            item.getValue();
               });
      },
      fate);
  TripChange change = {TripChange::Unknown};
  change.absorbedLoops = true;
  give(sourceDim, metadata, target, change);
}

void LoopPlacer::placeBySources(ArrayRef<DimRef> dims,
                                ArrayRef<DimSet> sources) {
  assert(dims.size() == sources.size() && "each dimension has its sources");
  Placement &placement = placing.placement;
  unsigned numSources = witness.dims.size();
  SmallVector<DimRef> unknown;
  DimSet seen = 0;
  unsigned numTiles = 0;
  for (auto [ref, set] : llvm::zip_equal(dims, sources)) {
    if (set == 0)
      unknown.push_back(ref);
    numTiles += (set & seen) != 0;
    seen |= set;
  }

  // Innermost first: where dimensions are joined, its hints prevail.
  for (unsigned sourceDim = numSources; sourceDim-- > 0;) {
    SmallVector<DimRef, 2> targets;
    DimSet joined = 0;
    for (auto [ref, set] : llvm::zip_equal(dims, sources)) {
      if (sourceDim < kMaxTrackedDims && (set >> sourceDim & 1)) {
        targets.push_back(ref);
        joined = set;
      }
    }
    bool isUnit = witness.dims[sourceDim].tripCount == 1U;
    if (targets.empty() && isUnit) {
      if (sourceDim + 1 == numSources)
        giveToJoined(sourceDim, dims.back(), ~DimSet(0), Fate::Erased);
      continue;
    }
    if (targets.empty()) {
      spreadRefusals(sourceDim, dims);
      // Only the bag is about one dimension.
      Metadata rest = witness.metadata[sourceDim], bag;
      bag.set(Family::Loop, rest.get(Family::Loop));
      rest.set(Family::Loop, nullptr);
      placement.drop(record, bag, "nothing tells which dimension it became",
                     [](const Item &item) { return !item.isRefusal(); });
      give(sourceDim, rest, dims.back(), {TripChange::Unknown});
      continue;
    }

    spreadRefusals(sourceDim, unknown);
    spreadRefusals(sourceDim, ArrayRef(targets).drop_back());
    const DimRef &point = targets.back();
    if (!llvm::has_single_bit(joined)) {
      giveToJoined(sourceDim, point, joined, Fate::Dropped);
    } else if (targets.size() == 2 &&
               getStepFactor(witness.dims[sourceDim], targets[0].dim) > 1) {
      giveTiled(sourceDim, point, targets[0], numTiles,
                point.op == dims.back().op && point.index == dims.back().index);
    } else {
      TripChange change = getChange(sourceDim, point);
      if (targets.size() > 1 && change.shape == TripChange::Same)
        change.shape = TripChange::Unknown;
      change.isPoint = numTiles != 0;
      give(sourceDim, point, change);
    }
  }
  placement.noteGone(record, Fate::Erased,
                     "its dimension had one iteration, and is gone");
}
