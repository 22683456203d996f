//===- ApplyCounts.cpp - Writes counts and values into a module -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply.h"
#include "Conventions.h"
#include "Counts.h"
#include "Labels.h"
#include "Plan.h"
#include "Summary.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Profile/LoopIDs.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

/// How many of the commonest values of a site are kept.
static constexpr size_t kMaxValues = 8;

static void setWeights(Operation *op, ArrayRef<uint64_t> weights) {
  // A ratio of nothing to nothing says less than a guess that is there.
  if (weights.size() > 1 && *llvm::max_element(weights) == 0) {
    if (!getMeasuredWeights(op).empty())
      setEntry(op, keys::kBranchWeights, {});
    return;
  }
  setEntry(op, keys::kBranchWeights,
           BranchWeightsAttr::get(op->getContext(), weights));
}

static LoopAttr withTripCount(LoopAttr bag, uint64_t entries,
                              uint64_t iterations) {
  if (entries == 0)
    return bag;
  uint64_t trips =
      std::min<uint64_t>(llvm::divideNearest(iterations, entries), INT32_MAX);
  return bag.set(keys::kTripCount,
                 getIntegerOperand(bag.getContext(), 32, trips));
}

namespace {
class FunctionAnnotator {
public:
  FunctionAnnotator(const Plan &plan, const llvm::InstrProfRecord &record)
      : plan(plan), record(record), counts(plan.evaluate(record.Counts)) {}

  void annotate(FunctionOpInterface function) {
    EntryCountAttr old = getProf(function).getEntryCount();
    setEntry(function, keys::kEntryCount,
             EntryCountAttr::get(function.getContext(), counts.front(),
                                 old ? old.getImports() : ArrayRef<uint64_t>(),
                                 /*synthetic=*/false));
    for (const Plan::Weighted &weighted : plan.weighted)
      setWeights(weighted.op, lookup(weighted.weights));
    for (const Plan::Loop &loop : plan.loops)
      annotateLoop(loop.op, lookup(loop.counts));
    annotateBlockLoops(function);
    annotateValues(llvm::IPVK_IndirectCallTarget, plan.targetSites);
    annotateValues(llvm::IPVK_MemOPSize, plan.sizeSites);
    annotateSizes();
  }

private:
  SmallVector<uint64_t> lookup(ArrayRef<Plan::CountId> ids) const {
    return llvm::map_to_vector(ids,
                               [&](Plan::CountId id) { return counts[id]; });
  }

  /// Each of `totals` is the iterations of one dimension, and the entries of
  /// the next.
  static void annotateLoop(Operation *op, ArrayRef<uint64_t> totals) {
    ArrayRef<uint64_t> innermost = totals.take_back(2);
    setWeights(op, {innermost[1], innermost[0]});
    // The weights of a loop and of its condition go to the same branch.
    for (Region &region : op->getRegions())
      if (region.hasOneBlock() &&
          isa<ChoiceOpInterface>(region.front().back()) && innermost[0] != 0)
        setEntry(&region.front().back(), keys::kBranchWeights, {});

    unsigned numDims = getLoopDims(op).size();
    if (totals.size() != numDims + 1 || hasLoweredLoopID(op))
      return;
    SmallVector<LoopAttr, 2> bags = getLoop(op).splitByDimension(numDims);
    for (auto [dim, bag] : llvm::enumerate(bags))
      bag = withTripCount(bag, totals[dim], totals[dim + 1]);
    setMetadata(op, Family::Loop, LoopAttr::joinDimensions(bags));
  }

  static void annotateBlockLoops(FunctionOpInterface function) {
    SmallVector<CountedLoop> loops =
        getCountedLoops(function, BlockCounts(function));
    DenseMap<Operation *, unsigned> numLoopsClosed;
    for (const CountedLoop &loop : loops)
      for (Operation *latch : loop.latches)
        ++numLoopsClosed[latch];
    // All latches of a loop need one bag, and a latch has room for only one.
    auto isFree = [&](Operation *latch) {
      return numLoopsClosed[latch] == 1 && !hasLoweredLoopID(latch);
    };
    for (const CountedLoop &loop : loops)
      if (llvm::all_of(loop.latches, isFree))
        for (Operation *latch : loop.latches)
          setMetadata(
              latch, Family::Loop,
              withTripCount(getLoop(latch), loop.entries, loop.iterations));
  }

  /// The commonest values of a site, and the number of its samples.
  std::pair<SmallVector<KeyedCount>, uint64_t>
  getValues(llvm::InstrProfValueKind kind, unsigned index,
            const Plan::ValueSite &site) const {
    SmallVector<KeyedCount> values;
    uint64_t sum = 0;
    for (auto [value, count] : record.getValueArrayForSite(kind, index)) {
      sum = llvm::SaturatingAdd(sum, count);
      // Target 0 is any function that was not instrumented.
      if (count != 0 && (value != 0 || kind != llvm::IPVK_IndirectCallTarget))
        values.emplace_back(value, count);
    }
    llvm::sort(values, [](const KeyedCount &a, const KeyedCount &b) {
      return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    values.truncate(std::min(values.size(), kMaxValues));
    return {values, std::max(sum, counts[site.total])};
  }

  void annotateValues(llvm::InstrProfValueKind kind,
                      ArrayRef<Plan::ValueSite> sites) {
    for (auto [index, site] : llvm::enumerate(sites)) {
      if (site.size)
        continue;
      auto [values, total] = getValues(kind, index, site);
      setEntry(site.op, keys::kValueProfile,
               values.empty() ? nullptr
                              : ValueProfileAttr::get(site.op->getContext(),
                                                      kind, total, values));
    }
  }

  void annotateSizes() {
    for (ArrayRef<Plan::SizeUse> uses = plan.sizeUses; !uses.empty();) {
      Operation *op = uses.front().op;
      SmallVector<Attribute> sizes;
      while (!uses.empty() && uses.front().op == op) {
        auto [_, ref, site] = uses.consume_front();
        auto [values, total] =
            getValues(llvm::IPVK_MemOPSize, site, plan.sizeSites[site]);
        if (!values.empty())
          sizes.push_back(SizeProfileAttr::get(
              op->getContext(), ref.operand, ref.dim, ref.from, total, values));
      }
      setEntry(op, ProfAttr::kSizesKey,
               sizes.empty() ? nullptr
                             : ArrayAttr::get(op->getContext(), sizes));
    }
  }

  const Plan &plan;
  const llvm::InstrProfRecord &record;
  std::vector<uint64_t> counts;
};
} // namespace

static Match findRecord(const Profile &profile, FunctionOpInterface function,
                        const llvm::InstrProfRecord *&record) {
  auto records = profile.functions.find(getRecordName(function.getName()));
  // Older profiles from a JIT have every name as it is.
  if (records == profile.functions.end())
    records = profile.functions.find(function.getName());
  if (records == profile.functions.end())
    return Match::Absent;
  auto exact = records->second.find(getFingerprint(function));
  if (exact != records->second.end()) {
    record = &exact->second;
    return Match::Exact;
  }
  Match best = Match::Absent;
  for (uint64_t hash : llvm::make_first_range(records->second))
    best = std::max(best, classifyVersion(getVersionOfFingerprint(hash)));
  return best;
}

LogicalResult profile::applyCounts(ModuleOp module, const Profile &profile) {
  SmallVector<FunctionOpInterface> functions = getProfiledFunctions(module);
  SmallVector<const llvm::InstrProfRecord *> records(functions.size());
  SmallVector<Match> matches;
  for (auto [function, record] : llvm::zip_equal(functions, records))
    matches.push_back(findRecord(profile, function, record));
  if (failed(checkMatches(module, profile, "counts", functions, matches)))
    return failure();

  for (auto [function, record, match] :
       llvm::zip_equal(functions, records, matches)) {
    if (match == Match::Absent || match == Match::Foreign)
      emitWarning(function.getLoc())
          << "profile '" << profile.name << "' has no counts for @"
          << makePrintable(function.getName());
    if (match != Match::Exact)
      continue;
    Plan plan(function);
    if (!plan.fits(*record))
      return emitError(function.getLoc())
             << "profile '" << profile.name << "' is damaged: its record of @"
             << makePrintable(function.getName())
             << " has the wrong number of counters or value sites";
    FunctionAnnotator(plan, *record).annotate(function);
  }
  if (llvm::is_contained(matches, Match::Exact))
    setSummary(module, profile);
  return success();
}
