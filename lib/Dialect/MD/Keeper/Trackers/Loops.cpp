//===- Loops.cpp - The loops that a loop became ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Session.h"
#include "../TripChange.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static void appendDims(Operation *op, SmallVectorImpl<DimRef> &innermostFirst) {
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  for (unsigned index = dims.size(); index-- > 0;)
    innermostFirst.push_back({op, index, dims[index]});
}

SmallVector<DimRef> md::detail::getDimsAround(Operation *op) {
  SmallVector<DimRef> dims;
  while ((op = op->getParentOp()) && !isa<SymbolOpInterface>(op))
    appendDims(op, dims);
  return dims;
}

unsigned Session::countOwnDims(Operation *op) {
  if (getRole(op) != Role::Loop)
    return 0;
  auto [count, isNew] = dimCounts.try_emplace(op);
  if (isNew)
    count->second = getLoopDims(op).size();
  return count->second;
}

unsigned Session::countDimsAround(Operation *op) {
  unsigned count = 0;
  while ((op = op->getParentOp()) &&
         !(getRole(op) == Role::Symbol && isa<SymbolOpInterface>(op)))
    count += countOwnDims(op);
  return count;
}

static bool isFloatArithmetic(Operation *op) {
  auto isFloat = [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type));
  };
  return op->getNumRegions() == 0 &&
         llvm::any_of(op->getResultTypes(), isFloat) &&
         llvm::any_of(op->getOperandTypes(), isFloat) && !isAccess(op);
}

LoopWitness *Session::watchLoop(Operation *op, const Summary &summary) {
  LoopWitness &witness = loops.emplace_back();
  witness.dims = getLoopDims(op);
  dimCounts[op] = witness.dims.size();
  // A nest without dimensions has nothing to hold a bag, but may have marks.
  witness.metadata.resize(std::max<size_t>(witness.dims.size(), 1));
  witness.metadata.back() = summary.metadata;
  witness.metadata.back().set(Family::BlockMark, nullptr);
  if (auto bag =
          cast_if_present<LoopAttr>(summary.metadata.get(Family::Loop))) {
    for (auto [metadata, own] : llvm::zip(
             witness.metadata, bag.splitByDimension(witness.metadata.size())))
      metadata.set(Family::Loop, own);
  }

  if (Operation *body = roles.findBodyOp(op)) {
    witness.body = tokens.watch(body);
    witness.bodyHadVectors = hasVectors(body);
    witness.dimsAbove = countDimsAround(op);
    witness.dimsBelow =
        countDimsAround(body) - witness.dimsAbove - witness.dims.size();
  }
  // A while loop's back edge takes the location of a terminator.
  if (op->getNumRegions() > 1)
    for (Region &region : op->getRegions())
      if (!region.empty() && !region.back().empty())
        witness.terminators.push_back(tokens.watch(&region.back().back()));
  if (summary.hasPermission && traits.keeps != FactsKept::All)
    op->walk([&](Operation *nested) {
      if (isFloatArithmetic(nested))
        witness.permitted.push_back(tokens.watch(nested));
    });
  return &witness;
}

/// Whether `loop` has taken in arithmetic from outside the recorded loop.
bool Session::hasForeignArithmetic(const Record &record, Operation *loop) {
  DenseSet<Operation *> own;
  for (Token token : llvm::concat<const Token>(record.loop->permitted,
                                               ArrayRef(record.token)))
    for (const Sighting &sighting : tokens.getSightings(token))
      own.insert(sighting.op);
  return loop
      ->walk([&](Operation *op) {
        return isFloatArithmetic(op) && !own.contains(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

void Session::giveToDim(Record &record, const Copy &copy, unsigned sourceDim,
                        const DimRef &target, const LoopChange &change,
                        std::optional<MergeMode> merge) {
  Metadata metadata = record.loop->metadata[sourceDim];
  if (metadata.empty())
    return;
  if (change.isTile)
    metadata.update([](Family, NamedAttribute item) {
      StringRef key = item.getName();
      return key == keys::kTripCount || key == keys::kBranchWeights
                 ? item.getValue()
                 : Attribute();
    });
  dropIfMoved(record, metadata, record.loop->motion);
  if (record.summary->hasPermission && traits.keeps != FactsKept::All &&
      (change.absorbedLoops || hasForeignArithmetic(record, target.op)))
    drop(record, metadata,
         "it lets LLVM reorder arithmetic, and the loop has taken in more",
         [](const Item &item) { return item.grantsPermission(); });
  consumeHints(record, metadata, change);
  rescaleTrips(record, metadata, change);
  metadata = cloneFor(record, metadata, copy);

  if (auto entry = cast_if_present<BranchWeightsAttr>(
          metadata.lookup(Family::Prof, keys::kBranchWeights)))
    expectedTrips[target.op] =
        Share::of(entry.getWeights()[0], entry.getWeights()[1]).getFraction();
  else if (auto trips = getUnsignedOperand(
               metadata.lookup(Family::Loop, keys::kTripCount)))
    expectedTrips[target.op] = *trips;
  give(record, target.op, metadata, target.index, sourceDim, merge);
}

/// A refusal to derive a claim covers every loop that runs the same iterations.
void Session::keepRefusal(Record &record, ArrayRef<DimRef> dims) {
  MLIRContext *context = root->getContext();
  auto refusal = BoolAttr::get(context, false);
  for (auto [sourceDim, metadata] : llvm::enumerate(record.loop->metadata)) {
    if (metadata.lookup(Family::Loop, keys::kParallel) != refusal)
      continue;
    Metadata refused;
    refused.setItem(Family::Loop, StringAttr::get(context, keys::kParallel),
                    refusal);
    for (const DimRef &ref : dims)
      if (ref.dim.assertsParallel)
        give(record, ref.op, refused, ref.index, sourceDim);
  }
}

/// Places the dimensions on `around`, innermost first, leaving out `dimsBelow`.
/// Any beyond the former depth are tile loops, and the hints go to the others.
void Session::placeAroundBody(Record &record, const Copy &copy,
                              ArrayRef<DimRef> around, unsigned dimsBelow,
                              unsigned numTiles,
                              std::optional<MergeMode> merge) {
  ArrayRef<LoopDim> before = record.loop->dims;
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
    if (!tile) {
      LoopChange change =
          getTripChange(record, sourceDim, target,
                        Siblings(former, target, *record.loop, tokens));
      change.isPoint = numTiles != 0;
      giveToDim(record, copy, sourceDim, target, change, merge);
      continue;
    }
    long double size = getStepFactor(former, tile->dim);
    LoopChange point = {LoopChange::Point, size},
               tiles = {LoopChange::Grouped, size};
    point.isPoint = tiles.isTile = true;
    tiles.hasUnknownEntries = numTiles > 1;
    point.hasUnknownEntries = numTiles > 1 && position != 0;
    giveToDim(record, copy, sourceDim, target, point, merge);
    giveToDim(record, copy, sourceDim, *tile, tiles);
  }
}

/// `dims` is outermost first.
void Session::placeOnFewerDims(Record &record, const Copy &copy,
                               ArrayRef<DimRef> dims) {
  LoopWitness &witness = *record.loop;
  SmallVector<unsigned> remaining;
  for (auto [sourceDim, dim] : llvm::enumerate(witness.dims))
    if (dim.tripCount != 1U)
      remaining.push_back(sourceDim);
  unsigned innermost = witness.dims.size() - 1;
  bool lostUnitDims = remaining.size() == dims.size();
  if (lostUnitDims) {
    for (auto [sourceDim, target] : llvm::zip_equal(remaining, dims))
      giveToDim(record, copy, sourceDim, target, {});
    noteGone(record, Fate::Erased,
             "its dimension had one iteration, and is gone");
    if (remaining.back() == innermost)
      return;
  } else {
    keepRefusal(record, dims);
    noteGone(record, Fate::Dropped, "nothing tells which dimensions are left");
  }

  // The innermost that remains has the bag, but not what was true of one
  // dimension alone.
  Metadata whole = witness.metadata[innermost];
  Attribute claim = whole.lookup(Family::Loop, keys::kParallel);
  bool isShared = llvm::all_of(witness.metadata, [&](const Metadata &metadata) {
    return metadata.lookup(Family::Loop, keys::kParallel) == claim;
  });
  drop(
      record, witness.metadata[innermost], "its dimension is gone",
      [&](const Item &item) {
        return item.getNature() == Nature::Fact && !item.isAboutValuesOnly() &&
               !(isShared && item.getName() == keys::kParallel);
      },
      lostUnitDims ? Fate::Erased : Fate::Dropped);
  LoopChange change = {LoopChange::Unknown};
  change.absorbedLoops = true;
  giveToDim(record, copy, innermost, dims.back(), change);
  witness.metadata[innermost] = whole;
}

/// `nests` are the innermost ops of each copy of the loop, all inlined through
/// the same calls.
void Session::placeOnNests(Record &record, MutableArrayRef<Copy> nests) {
  const LoopWitness &witness = *record.loop;
  size_t numDims = witness.dims.size();
  SmallPtrSet<Operation *, 4> heirs;
  for (const Sighting &sighting : tokens.getSightings(record.token))
    if (getRole(sighting.op) == Role::Loop)
      heirs.insert(sighting.op);

  // The dimensions of each nest, outermost first.
  SmallVector<SmallVector<DimRef, 2>, 1> dimsOfNest;
  for (const Copy &nest : nests) {
    SmallVector<DimRef, 2> &dims = dimsOfNest.emplace_back();
    for (Operation *op = nest.op; op != root; op = op->getParentOp())
      if (heirs.contains(op)) {
        size_t inner = dims.size();
        appendDims(op, dims);
        dimCounts[op] = dims.size() - inner;
      }
    std::reverse(dims.begin(), dims.end());
  }

  SmallVector<Siblings, 2> siblings;
  bool areParts = false;
  for (unsigned dim = 0; dim < numDims; ++dim) {
    SmallVector<DimRef, 1> alike;
    for (ArrayRef<DimRef> dims : dimsOfNest)
      if (dims.size() == numDims)
        alike.push_back(dims[dim]);
    siblings.emplace_back(witness.dims[dim], alike, witness, tokens);
    areParts |= !traits.keepsTripCounts &&
                (siblings[dim].factor > 1 || siblings[dim].isSplit);
  }
  // The parts of a loop are each reached as often as it was; its clones share.
  if (record.summary->hasProfile && !areParts)
    divideAmong(nests);

  for (auto [nest, dims] : llvm::zip_equal(nests, dimsOfNest)) {
    Operation *body = nullptr;
    if (dims.size() != numDims || !traits.keepsTripCounts)
      for (const Sighting &sighting : tokens.getSightings(witness.body))
        if (!body && nest.op->isProperAncestor(sighting.op))
          body = sighting.op;
    SmallVector<DimRef> around =
        body ? getDimsAround(body) : SmallVector<DimRef>();
    size_t formerDepth = witness.dimsAbove + numDims + witness.dimsBelow;

    if (dims.empty()) {
      give(record, nest.op, witness.metadata.back(), 0,
           witness.metadata.size() - 1);
    } else if (dims.size() < numDims) {
      placeOnFewerDims(record, nest, dims);
    } else if (dims.size() == numDims) {
      for (unsigned dim = 0; dim < numDims; ++dim) {
        LoopChange change =
            getTripChange(record, dim, dims[dim], siblings[dim]);
        change.absorbedLoops = body && around.size() < formerDepth &&
                               change.shape != LoopChange::Same;
        giveToDim(record, nest, dim, dims[dim], change);
      }
    } else if (body && nest.calls.empty() && around.size() >= formerDepth) {
      // The loops inside may have been given this one's location.
      keepRefusal(record, dims);
      placeAroundBody(record, nest, around, witness.dimsBelow,
                      around.size() - formerDepth);
    } else if (numDims == 0) {
      give(record, nest.op, witness.metadata.back(), dims.back().index);
    } else {
      keepRefusal(record, dims);
      // Without its body, nothing tells a tile loop from one that was inside.
      if (witness.dimsBelow != 0) {
        noteGone(record, Fate::Dropped, "nothing tells which loop it became");
        continue;
      }
      std::reverse(dims.begin(), dims.end());
      placeAroundBody(record, nest, dims, 0, dims.size() - numDims);
    }
  }
}

/// No loop has the token. The body tells whether a loop still runs it.
void Session::placeOrphanLoop(Record &record) {
  const LoopWitness &witness = *record.loop;
  SmallVector<Operation *> bodies;
  for (const Sighting &sighting : tokens.getSightings(witness.body))
    if (sighting.calls.empty())
      bodies.push_back(sighting.op);
  if (bodies.empty()) {
    // A loop without effects may have been found to repeat another.
    if (auto [twin, mode] = snapshot.getSuccessor(record.id);
        twin && countDims(twin) == witness.metadata.size()) {
      for (auto [dim, metadata] : llvm::enumerate(witness.metadata))
        give(record, twin, metadata, dim, dim, mode);
      return;
    }
    for (const Sighting &sighting : tokens.getSightings(record.token))
      if (sighting.op->getNumRegions() != 0 ||
          getRole(sighting.op) == Role::Call)
        return noteGone(record, Fate::Dropped,
                        "the loop became '" +
                            sighting.op->getName().getStringRef() + "'");
    return noteErased(record);
  }

  SmallVector<DimRef> around = getDimsAround(bodies.front());
  size_t formerDepth =
      witness.dimsAbove + witness.dims.size() + witness.dimsBelow;
  if (around.size() >= formerDepth && !witness.dims.empty()) {
    Operation *loop = around[witness.dimsBelow].op;
    // Loops are fused by passes that are not known to keep facts.
    std::optional<MergeMode> merge;
    if (traits.keeps != FactsKept::All && around.size() == formerDepth)
      merge = MergeMode::Together;
    if (around.size() > formerDepth)
      keepRefusal(record, ArrayRef(around).drop_back(witness.dimsAbove));
    return placeAroundBody(record, {loop, {}}, around, witness.dimsBelow,
                           around.size() - formerDepth, merge);
  }

  bool ranOnce = llvm::all_of(
      witness.dims, [](const LoopDim &dim) { return dim.tripCount == 1U; });
  bool wasUnrolled = !traits.keepsTripCounts && bodies.size() > 1;
  if (wasUnrolled) {
    Metadata innermost = witness.metadata.back();
    consumeHints(record, innermost,
                 {LoopChange::Same, 1, LoopChange::Unrolled, /*factor=*/0});
  }
  bool becameRegion =
      llvm::any_of(tokens.getSightings(record.token), [&](const Sighting &s) {
        return s.op->isProperAncestor(bodies.front());
      });
  if (!becameRegion && (ranOnce || wasUnrolled ||
                        (traits.keepsTripCounts && !traits.isLowering)))
    return noteGone(record, Fate::Erased,
                    "its body no longer runs in a loop of its own");
  keepRefusal(record, around);
  noteGone(record, Fate::Dropped, "no loop stands for the one that had it");
}

void Session::placeLoop(Record &record) {
  // Sightings are in pre-order, so the loops in a nest follow each other.
  SmallVector<Copy, 1> nests;
  for (const Sighting &sighting : tokens.getSightings(record.token)) {
    if (getRole(sighting.op) != Role::Loop)
      continue;
    if (!nests.empty() && nests.back().op->isProperAncestor(sighting.op))
      nests.pop_back();
    nests.push_back({sighting.op, sighting.calls, sighting.isFused});
  }
  if (nests.empty()) {
    if (!placeOnBranches(record))
      placeOrphanLoop(record);
    return;
  }

  if (snapshot.hasChanged())
    record.loop->motion = getMotion(record, nests);
  if (tokens.sawInlining())
    llvm::stable_sort(
        nests, [](const Copy &a, const Copy &b) { return a.calls < b.calls; });
  for (MutableArrayRef<Copy> rest = nests; !rest.empty();) {
    size_t count = rest.take_while([&](const Copy &copy) {
                         return copy.calls == rest.front().calls;
                       })
                       .size();
    placeOnNests(record, rest.take_front(count));
    rest = rest.drop_front(count);
  }
}
