//===- Loops.cpp - The loops that a loop became ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopPlacer.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

void LoopTracker::watch(const Record &record, Watcher &watcher) {
  if (record.role != Role::Loop)
    return;
  Operation *op = record.op;
  const PassTraits &traits = watcher.traits;
  LoopWitness &witness = witnesses.add(record);
  witness.dims = getLoopDims(op);
  // A nest without dimensions has nothing to hold a bag, but may have marks.
  witness.metadata = splitByDimension(record.getMetadata(),
                                      std::max<size_t>(witness.dims.size(), 1));
  witness.metadata.back().set(Family::BlockMark, nullptr);
  witness.forStores = takeItemsForStores(record, witness.metadata.back());

  if (Operation *body = watcher.roles.findBodyOp(op)) {
    witness.body = watcher.watch(body);
    witness.bodyHadVectors = hasVectors(body);
    witness.dimsAbove = watcher.nests.countDimsAround(op);
    witness.dimsBelow = watcher.nests.countDimsAround(body) -
                        witness.dimsAbove - witness.dims.size();
  }
  // A while loop's back edge takes the location of a terminator.
  if (op->getNumRegions() > 1)
    for (Region &region : op->getRegions())
      if (!region.empty() && !region.back().empty())
        witness.terminators.push_back(watcher.watch(&region.back().back()));
  if (record.summary->hasPermission &&
      !covers(traits.getPreserved(), Preserved::IterationOrder))
    op->walk([&](Operation *nested) {
      if (isFloatArithmetic(nested))
        witness.permitted.push_back(watcher.watch(nested));
    });
  // A single loop is followed by its own token.
  if (!traits.keepsDimensions && !traits.isLowering && !witness.dims.empty() &&
      (witness.dims.size() > 1 || !isa<LoopLikeOpInterface>(op)))
    witness.dimensions.emplace(op, watcher);
}

namespace {
/// One copy of the recorded loop: loop ops inside each other.
struct Nest {
  /// The innermost op.
  Copy copy;
  /// Outermost first.
  SmallVector<DimRef, 2> dims = {};
  /// An op in it that derives from the recorded body's.
  Operation *body = nullptr;
  DimensionWitness::Match match = {};
};
} // namespace

/// Completes what the indexed buffers have shown of which dimension is which.
static void inferSources(const LoopWitness &witness, ArrayRef<DimRef> dims,
                         SmallVectorImpl<DimSet> &sources) {
  size_t numSources = std::min<size_t>(witness.dims.size(), kMaxTrackedDims);
  DimSet units = 0, missing = llvm::maskTrailingOnes<DimSet>(numSources);
  for (unsigned dim = 0; dim < numSources; ++dim)
    units |= DimSet(witness.dims[dim].tripCount == 1U) << dim;
  sources.resize(dims.size());
  for (DimSet &set : sources) {
    // A dimension of one iteration that was joined to another is gone.
    if (set & ~units)
      set &= ~units;
    missing &= ~set;
  }

  // Those that are left pair up if there is one of each. Without a witness, the
  // pass has kept their order.
  size_t numUnknown = llvm::count(sources, 0);
  if (numUnknown < static_cast<size_t>(llvm::popcount(missing)))
    missing &= ~units;
  if (numUnknown != static_cast<size_t>(llvm::popcount(missing)) ||
      (numUnknown > 1 && witness.dimensions))
    return;
  for (DimSet &set : sources) {
    if (set == 0) {
      set = missing & -missing;
      missing &= ~set;
    }
  }
}

/// Puts the dimensions of `nest` in the recorded order, if each stands for one.
static bool sortLikeSources(const LoopWitness &witness, Nest &nest) {
  if (nest.dims.size() != witness.dims.size())
    return false;
  if (!witness.dimensions)
    return true;
  SmallVector<DimRef, 2> sorted(nest.dims.size(), DimRef{nullptr, 0, {}});
  for (auto [ref, set] : llvm::zip_equal(nest.dims, nest.match.sources)) {
    if (!llvm::has_single_bit(set) || sorted[llvm::countr_zero(set)].op)
      return false;
    sorted[llvm::countr_zero(set)] = ref;
  }
  nest.dims = sorted;
  return true;
}

/// Whether nothing shows that the dimensions have another order than before.
static bool looksUnpermuted(const LoopWitness &witness, const Nest &nest) {
  return nest.dims.size() == witness.dims.size() &&
         !witness.dimensions->hasOtherMaps(nest.copy.op) &&
         llvm::all_of(llvm::enumerate(nest.match.sources), [](auto set) {
           return set.value() == 0 || set.value() == DimSet(1) << set.index();
         });
}

/// Places the loop on a nest that has other dimensions than it had.
static void placeOnReshaped(const Record &record, const LoopWitness &witness,
                            Nest &nest, const Placing &placing) {
  LoopPlacer placer(record, witness, nest.copy, placing);
  size_t numDims = witness.dims.size();
  if (nest.dims.empty() || numDims == 0)
    return placing.placement.give(
        record, nest.copy.op, witness.metadata.back(),
        {nest.dims.empty() ? 0 : nest.dims.back().index,
         static_cast<unsigned>(witness.metadata.size() - 1)});
  if (nest.dims.size() < numDims ||
      (witness.dimensions && (numDims > 1 || nest.match.sources.back())))
    return placer.placeBySources(nest.dims, nest.match.sources);

  placer.spreadRefusals(nest.dims);
  SmallVector<DimRef> around;
  if (nest.body && nest.copy.calls.empty())
    around = getDimsAround(nest.body);
  size_t formerDepth = witness.dimsAbove + numDims + witness.dimsBelow;
  // The loops inside may have been given this one's location.
  if (around.size() >= formerDepth)
    return placer.placeAroundBody(around, witness.dimsBelow,
                                  around.size() - formerDepth);
  // Without its body, nothing tells a tile loop from one that was inside.
  if (witness.dimsBelow != 0)
    return placing.placement.noteGone(record, Fate::Dropped,
                                      "nothing tells which loop it became");
  std::reverse(nest.dims.begin(), nest.dims.end());
  placer.placeAroundBody(nest.dims, 0, nest.dims.size() - numDims);
}

/// `nests` were all inlined through the same calls.
static void placeOnNests(const Record &record, const LoopWitness &witness,
                         MutableArrayRef<Nest> nests, const Placing &placing) {
  size_t numDims = witness.dims.size();
  SmallVector<bool, 1> isAlike;
  for (Nest &nest : nests) {
    if (witness.dimensions || nest.dims.size() < numDims)
      inferSources(witness, nest.dims, nest.match.sources);
    isAlike.push_back(numDims != 0 && sortLikeSources(witness, nest));
    // A guess will do for hints, and refusals then cover the nest.
    if (!isAlike.back() && witness.dimensions &&
        looksUnpermuted(witness, nest)) {
      isAlike.back() = true;
      LoopPlacer(record, witness, nest.copy, placing).spreadRefusals(nest.dims);
    }
  }

  SmallVector<Siblings, 2> siblings;
  for (unsigned dim = 0; dim < numDims; ++dim) {
    SmallVector<DimRef, 1> alike;
    for (auto [nest, takesPart] : llvm::zip_equal(nests, isAlike))
      if (takesPart)
        alike.push_back(nest.dims[dim]);
    siblings.emplace_back(witness.dims[dim], alike, witness, placing.pass);
  }
  // The parts of a loop are each reached as often as it was; its clones share.
  SmallVector<Copy, 1> copies =
      llvm::map_to_vector<1>(nests, [](const Nest &nest) { return nest.copy; });
  if (llvm::none_of(siblings, std::mem_fn(&Siblings::areParts)))
    placing.copies.divideAmong(record, copies);

  for (auto [nest, copy, takesPart] : llvm::zip_equal(nests, copies, isAlike)) {
    nest.copy = copy;
    if (!takesPart) {
      placeOnReshaped(record, witness, nest, placing);
      continue;
    }
    bool isShallower = !placing.pass.traits.keepsTripCounts && nest.body &&
                       placing.pass.getNests().countDimsAround(nest.body) <
                           witness.dimsAbove + numDims + witness.dimsBelow;
    LoopPlacer placer(record, witness, copy, placing);
    for (auto [dim, ref] : llvm::enumerate(nest.dims)) {
      TripChange change = siblings[dim].getChange(ref.dim, ref.op == record.op);
      change.absorbedLoops = isShallower && change.shape != TripChange::Same;
      placer.give(dim, ref, change);
    }
  }
}

/// Places a loop whose body runs in other loops, at least as deep as before.
static void placeOnHost(const Record &record, const LoopWitness &witness,
                        Operation *body, const Placing &placing) {
  SmallVector<DimRef> around = getDimsAround(body);
  size_t numTiles = around.size() - witness.dimsAbove - witness.dims.size() -
                    witness.dimsBelow;
  // A pass that mixes the iterations of loops has fused it with another.
  std::optional<MergeMode> merge;
  if (numTiles == 0 &&
      !covers(placing.pass.traits.getPreserved(), Preserved::IterationOrder))
    merge = MergeMode::Together;
  LoopPlacer placer(record, witness, Copy(around[witness.dimsBelow].op),
                    placing, merge);
  if (numTiles != 0)
    placer.spreadRefusals(ArrayRef(around).drop_back(witness.dimsAbove));
  placer.placeAroundBody(around, witness.dimsBelow, numTiles);
}

/// Places a nest that was fused into another, whose dimensions are its own.
static bool placeOnFusedNest(const Record &record, const LoopWitness &witness,
                             Operation *body, const Placing &placing) {
  SmallVector<DimRef> around = getDimsAround(body);
  if (!witness.dimensions || around.size() <= witness.dimsBelow ||
      placing.pass.tokens.isOn(record.token, body))
    return false;
  Operation *host = around[witness.dimsBelow].op;
  SmallVector<DimRef> dims;
  appendDims(host, dims);
  std::reverse(dims.begin(), dims.end());
  SmallVector<DimSet> sources =
      witness.dimensions->match(dims, placing.pass, /*isFused=*/true).sources;
  if (around.size() <= witness.dimsAbove + witness.dimsBelow &&
      llvm::all_of(sources, [](DimSet set) { return set == 0; }))
    return false;
  inferSources(witness, dims, sources);
  LoopPlacer(record, witness, Copy(host), placing, MergeMode::Together)
      .placeBySources(dims, sources);
  return true;
}

/// No loop has the token. The body tells whether a loop still runs it.
static void placeOrphan(const Record &record, const LoopWitness &witness,
                        const Placing &placing) {
  const PassAccount &pass = placing.pass;
  Placement &placement = placing.placement;
  SmallVector<Operation *> bodies;
  for (const Occurrence &occurrence : pass.find(witness.body))
    if (occurrence.calls.empty() && !placing.merges.isAbsorbed(record, pass))
      bodies.push_back(occurrence.op);
  if (bodies.empty()) {
    // A loop without effects may have been found to repeat another.
    if (auto [twin, mode] = placing.merges.getSuccessor(record.id, pass);
        twin && pass.getNests().countSlots(twin) == witness.metadata.size()) {
      for (unsigned dim : llvm::seq(witness.metadata.size()))
        placement.give(record, twin, witness.metadata[dim], {dim, dim, mode});
      return;
    }
    for (const Occurrence &occurrence : pass.find(record.token))
      if (occurrence.op->getNumRegions() != 0 ||
          pass.getRole(occurrence.op) == Role::Call)
        return placement.noteGone(record, Fate::Dropped,
                                  "the loop became '" +
                                      occurrence.op->getName().getStringRef() +
                                      "'");
    return placement.noteErased(record);
  }

  if (placeOnFusedNest(record, witness, bodies.front(), placing))
    return;
  SmallVector<DimRef> around = getDimsAround(bodies.front());
  if (!witness.dims.empty() && around.size() >= witness.dimsAbove +
                                                    witness.dims.size() +
                                                    witness.dimsBelow)
    return placeOnHost(record, witness, bodies.front(), placing);

  bool ranOnce = llvm::all_of(
      witness.dims, [](const LoopDim &dim) { return dim.tripCount == 1U; });
  bool wasUnrolled = !pass.traits.keepsTripCounts && bodies.size() > 1;
  if (wasUnrolled)
    changeTrips(record, witness.metadata.back(),
                {TripChange::Same, 1, TripChange::Unrolled, /*factor=*/0},
                placement);
  bool becameRegion =
      llvm::any_of(pass.find(record.token), [&](const Occurrence &at) {
        return at.op->isProperAncestor(bodies.front());
      });
  if (!becameRegion &&
      (ranOnce || wasUnrolled ||
       (pass.traits.keepsTripCounts && !pass.traits.isLowering))) {
    // Those of an op that only stands for loops are about its work, which
    // stays.
    Metadata all = record.getMetadata();
    if (!witness.dims.empty() && !witness.dims.front().inductionVar)
      placement.drop(
          record, all, "its op has become several, and none stands for it",
          [](const Item &item) {
            return item.family == Family::Mark || item.family == Family::Attach;
          });
    return placement.noteGone(record, Fate::Erased,
                              "its body no longer runs in a loop of its own");
  }
  LoopPlacer(record, witness, Copy(bodies.front()), placing)
      .spreadRefusals(around);
  placement.noteGone(record, Fate::Dropped,
                     "no loop stands for the one that had it");
}

/// Places a nest of which only `left` are still loops. The iterations of the
/// other dimensions are threads.
static void placeOnGrid(const Record &record, const LoopWitness &witness,
                        ArrayRef<DimRef> left, const Placing &placing) {
  SmallVector<DimSet> sources;
  if (witness.dimensions)
    sources = witness.dimensions->match(left, placing.pass).sources;
  for (auto [ref, set] : llvm::zip(left, sources)) {
    LoopPlacer placer(record, witness, Copy(ref.op), placing);
    if (llvm::has_single_bit(set))
      placer.give(llvm::countr_zero(set), ref, {});
  }
  for (auto [dim, metadata] : llvm::enumerate(witness.metadata)) {
    if (dim < kMaxTrackedDims && llvm::is_contained(sources, DimSet(1) << dim))
      continue;
    Metadata rest = metadata;
    placing.placement.drop(
        record, rest, "its iterations are now threads",
        [](const Item &item) {
          return item.family == Family::Loop &&
                 (item.getNature() == Nature::Fact || item.isRefusal());
        },
        Fate::Consumed);
  }
  placing.placement.noteGone(
      record, Fate::Dropped,
      "its iterations are now threads, and no loop runs them");
}

static SmallVector<Nest, 1> findNests(const Record &record,
                                      const LoopWitness &witness,
                                      const PassAccount &pass) {
  // Occurrences are in pre-order, so the loops of a nest follow each other.
  SmallVector<Nest, 1> nests;
  for (const Occurrence &occurrence : pass.find(record.token)) {
    if (pass.getRole(occurrence.op) != Role::Loop)
      continue;
    if (!nests.empty() && nests.back().copy.op->isProperAncestor(occurrence.op))
      nests.pop_back();
    nests.push_back({occurrence});
  }

  DenseMap<Operation *, Operation *> bodyIn;
  for (const Occurrence &body : pass.find(witness.body))
    for (Operation *op = body.op->getParentOp();
         op && bodyIn.try_emplace(op, body.op).second;)
      op = op == pass.root ? nullptr : op->getParentOp();
  for (Nest &nest : nests) {
    for (Operation *op = nest.copy.op; op != pass.root; op = op->getParentOp())
      if (pass.getRole(op) == Role::Loop && pass.tokens.isOn(record.token, op))
        appendDims(op, nest.dims);
    std::reverse(nest.dims.begin(), nest.dims.end());
    nest.body = bodyIn.lookup(nest.copy.op);
    if (witness.dimensions)
      nest.match = witness.dimensions->match(nest.dims, pass);
  }

  // The ops that fill, copy and merge for a nest get its location too.
  auto keepIfAny = [&](bool (*doesTheWork)(const Nest &)) {
    if (llvm::any_of(nests, doesTheWork))
      llvm::erase_if(nests, std::not_fn(doesTheWork));
  };
  if (!witness.dims.empty() && !witness.dims.front().inductionVar &&
      !pass.tokens.sawInlining()) {
    keepIfAny([](const Nest &nest) { return nest.body != nullptr; });
    keepIfAny([](const Nest &nest) { return nest.match.readsInput; });
  }
  if (pass.traits.distributesLoops && witness.body != kNoToken)
    llvm::erase_if(nests, [](const Nest &nest) { return !nest.body; });
  return nests;
}

void md::detail::placeLoop(const Record &record, const LoopWitness &witness,
                           const Placing &placing) {
  const PassAccount &pass = placing.pass;
  placeOnStores(record, witness, placing);
  SmallVector<Nest, 1> nests;
  if (!placing.merges.isAbsorbed(record, pass))
    nests = findNests(record, witness, pass);
  if (pass.traits.distributesLoops &&
      (nests.empty() || nests.front().dims.size() < witness.dims.size()))
    return placeOnGrid(record, witness,
                       nests.empty() ? ArrayRef<DimRef>() : nests.front().dims,
                       placing);
  if (nests.empty()) {
    if (!placeLoopOnBranches(record, witness, placing))
      placeOrphan(record, witness, placing);
    return;
  }

  if (pass.tokens.sawInlining())
    llvm::stable_sort(nests, [](const Nest &a, const Nest &b) {
      return a.copy.calls < b.copy.calls;
    });
  for (MutableArrayRef<Nest> rest = nests; !rest.empty();) {
    size_t count = rest.take_while([&](const Nest &nest) {
                         return nest.copy.calls == rest.front().copy.calls;
                       })
                       .size();
    placeOnNests(record, witness, rest.take_front(count), placing);
    rest = rest.drop_front(count);
  }
}
