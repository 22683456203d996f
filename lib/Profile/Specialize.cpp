//===- Specialize.cpp - Version hot nests on their dominant sizes ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply.h"
#include "Conventions.h"
#include "Counts.h"
#include "Loops.h"
#include "ProfilePass.h"
#include "Summary.h"
#include "Versioning.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <map>

namespace mlir::md {
#define GEN_PASS_DEF_SPECIALIZE
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

static constexpr StringLiteral kPass = "md-specialize";

/// LLVM compiles code that never ran for size, so that an unforeseen size would
/// run slower than without a profile. The general version is therefore given at
/// least one chance in this many.
static constexpr uint64_t kFallbackOdds = 32;

namespace {
/// The commonest value of a size.
struct Observation {
  Operation *op;
  Size size;
  uint64_t value, count, total;

  Share getShare() const { return Share::of(count, total); }
};

/// What a nest weighs.
struct NestCounts {
  uint64_t iterations = 0;
  unsigned numOps = 0;
};
} // namespace

static NestCounts countNest(Operation *nest) {
  NestCounts counts;
  nest->walk([&](Operation *op) {
    ++counts.numOps;
    if (ArrayRef<uint64_t> weights = getMeasuredWeights(op);
        !weights.empty() && isUnwrappedLoop(op))
      counts.iterations = std::max(counts.iterations, weights[0]);
  });
  return counts;
}

/// The sizes in `nest` that could be tested before it.
static SmallVector<Observation> getObservations(Operation *nest) {
  SmallVector<Observation> observations;
  DenseSet<Size::Key> seen;
  nest->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (SizeProfileAttr entry : getProf(op).getSizes()) {
      std::optional<Size> size = Size::resolve(op, SizeRef::of(entry));
      if (!size || !size->isDefinedOutside(nest) || entry.getTotal() == 0 ||
          entry.getCounts().empty() || !seen.insert(size->getKey()).second)
        continue;
      KeyedCount commonest =
          *llvm::max_element(entry.getCounts(), llvm::less_second());
      observations.push_back(
          {op, *size, commonest.first, commonest.second, entry.getTotal()});
    }
  });
  return observations;
}

/// Whether the value can be a dimension, or a constant of the size's type.
static bool isRepresentable(const Observation &seen) {
  auto type = dyn_cast<IntegerType>(seen.size.value.getType());
  return llvm::isUIntN(std::min(type ? type.getWidth() : 32, 32U) - 1,
                       seen.value);
}

static std::string describeValue(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && argument.getOwner()->isEntryBlock() &&
      isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
    return "argument " + std::to_string(argument.getArgNumber());
  if (auto position = value.getLoc()->findInstanceOf<FileLineColLoc>())
    return "the value from line " + std::to_string(position.getLine());
  return "a value";
}

static std::string describe(const Observation &seen) {
  std::string name = seen.size.from ? "the distance between the bounds"
                                    : describeValue(seen.size.value);
  if (seen.size.isDim())
    name = "dimension " + std::to_string(seen.size.dim) + " of " + name;
  return (name + " = " + Twine(static_cast<int64_t>(seen.value)) + " (" +
          Twine(seen.count) + " of " + Twine(seen.total) + ")")
      .str();
}

static std::string describe(ArrayRef<Observation> observations) {
  return llvm::join(
      llvm::map_range(observations, [](auto &seen) { return describe(seen); }),
      ", ");
}

/// Whether an `scf.if` may stand in place of `nest`.
static bool canBeGuarded(Operation *nest) {
  Operation *parent = nest->getParentOp();
  StringRef dialect = nest->getName().getDialectNamespace();
  return (isa<linalg::LinalgOp>(nest) || dialect == "scf" ||
          dialect == "affine") &&
         !isa<linalg::LinalgOp>(parent);
}

/// The loops in `op` that no other loop in it holds.
static SmallVector<Operation *> getOutermostLoops(Operation *op) {
  SmallVector<Operation *> loops;
  op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
    if (nested == op || !isUnwrappedLoop(nested))
      return WalkResult::advance();
    loops.push_back(nested);
    return WalkResult::skip();
  });
  return loops;
}

namespace {
class Specializer {
public:
  Specializer(const SpecializeOptions &options, const Hotness &hotness,
              AuditLog &log)
      : options(options), hotness(hotness), log(log),
        budget(options.maxGrowth) {}

  LogicalResult run(FunctionOpInterface function) {
    enqueueLoopsIn(function);
    while (!queue.empty())
      if (failed(visit(queue.extract(queue.begin()).mapped())))
        return failure();
    function.walk(
        [&](Operation *op) { consume(op, Family::Prof, ProfAttr::kSizesKey); });
    return success();
  }

private:
  void enqueueLoopsIn(Operation *op) {
    for (Operation *nest : getOutermostLoops(op))
      queue.emplace(countNest(nest).iterations, nest);
  }

  void consume(Operation *op, Family family, StringRef key) {
    Metadata metadata = Metadata::of(op);
    Attribute value = metadata.lookup(family, key);
    if (!value)
      return;
    auto name = StringAttr::get(op->getContext(), key);
    log.add(Fate::Consumed, op->getLoc(), family, {name, value}, kPass,
            "it described the nest before versioning");
    metadata.setItem(family, name, {});
    metadata.applyTo(op);
  }

  SmallVector<Observation> choose(ArrayRef<Observation> observations) const {
    auto chosen =
        llvm::filter_to_vector(observations, [&](const Observation &seen) {
          return isRepresentable(seen) &&
                 hasShare(seen.count, seen.total, options.minShare);
        });
    // A large size gains little by being constant, and narrows the test.
    auto isLarge = [&](const Observation &seen) {
      return seen.value > options.smallSize;
    };
    if (!llvm::all_of(chosen, isLarge))
      llvm::erase_if(chosen, isLarge);
    return chosen;
  }

  LogicalResult visit(Operation *nest) {
    SmallVector<Observation> observations = getObservations(nest);
    if (observations.empty() || !canBeGuarded(nest)) {
      enqueueLoopsIn(nest);
      return success();
    }
    NestCounts counts = countNest(nest);
    auto refuse = [&] {
      return emitRemark(nest->getLoc()) << "not specialized: ";
    };
    if (!hotness.isHot(counts.iterations)) {
      refuse() << "the nest ran " << counts.iterations
               << " iterations, and a hot one runs "
               << hotness.getHotThreshold();
      return success();
    }

    SmallVector<Observation> chosen = choose(observations);
    FixedSizes sizes;
    for (const Observation &seen : chosen)
      sizes[seen.size.getKey()] = seen.value;
    if (llvm::none_of(observations, isRepresentable))
      refuse() << "its commonest sizes are negative or too large: "
               << describe(observations);
    else if (chosen.empty())
      refuse() << "no size has " << options.minShare
               << "% of its samples; the commonest are "
               << describe(observations);
    else if (counts.numOps > budget)
      refuse() << "a copy would add " << counts.numOps
               << " ops, and max-growth leaves " << budget;
    else if (!canFixSizes(nest, sizes))
      refuse() << "these sizes do not fit together: " << describe(chosen);
    else
      return specialize(nest, chosen, sizes, counts);
    enqueueLoopsIn(nest);
    return success();
  }

  LogicalResult specialize(Operation *nest, ArrayRef<Observation> chosen,
                           const FixedSizes &sizes, const NestCounts &counts) {
    emitRemark(nest->getLoc()) << "specialized a nest of " << counts.iterations
                               << " iterations on " << describe(chosen);
    budget -= counts.numOps;
    // Sizes tend to change together, so the rarest stands for all.
    const Observation &rarest =
        *llvm::min_element(chosen, [](auto &a, auto &b) {
          return a.getShare().getFraction() < b.getShare().getFraction();
        });
    FailureOr<scf::IfOp> versions =
        versionNest(nest, sizes, rarest.getShare(), kPass);
    if (failed(versions))
      return failure();

    uint64_t misses = rarest.total - rarest.count;
    bool isGuess = misses < llvm::divideCeil(rarest.total, kFallbackOdds);
    setEntry(*versions, keys::kBranchWeights,
             BranchWeightsAttr::get(nest->getContext(),
                                    {isGuess ? kFallbackOdds - 1 : rarest.count,
                                     isGuess ? 1 : misses},
                                    /*expected=*/isGuess, /*wide=*/false));
    nest->walk([&](Operation *op) { forgetDominantCase(op); });
    for (Operation *copy : getOutermostLoops(*versions))
      if (copy != nest)
        enqueueLoopsIn(copy);
    return success();
  }

  /// The general version runs just when the sizes are not the usual ones, so
  /// the usual trip counts would mislead LLVM about it.
  void forgetDominantCase(Operation *op) {
    ArrayRef<uint64_t> weights = getMeasuredWeights(op);
    bool isSized = isUnwrappedLoop(op) && !getProf(op).getSizes().empty();
    if (weights.size() > 1 && (isSized || *llvm::max_element(weights) == 0))
      consume(op, Family::Prof, keys::kBranchWeights);
    if (!isSized)
      return;
    consume(op, Family::Loop, keys::kTripCount);
    if (size_t numDims = getLoopDims(op).size(); numDims > 1) {
      SmallVector<LoopAttr, 2> bags = getLoop(op).splitByDimension(numDims);
      for (LoopAttr &bag : bags)
        bag = bag.erase(keys::kTripCount);
      setMetadata(op, Family::Loop, LoopAttr::joinDimensions(bags));
    }
  }

  const SpecializeOptions &options;
  const Hotness &hotness;
  AuditLog &log;
  unsigned budget;
  /// The nests to decide on, hottest first. None holds another.
  std::multimap<uint64_t, Operation *, std::greater<>> queue;
};

struct SpecializePass : MetadataPass<md::impl::SpecializeBase<SpecializePass>> {
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(checkMinShare(module, minShare)))
      return signalPassFailure();
    SpecializeOptions options = {minShare, maxGrowth, smallSize};
    Hotness hotness(module);
    AuditLog log(&getContext());
    for (FunctionOpInterface function : getProfiledFunctions(module))
      if (failed(Specializer(options, hotness, log).run(function)))
        return signalPassFailure();
    if (failed(log.emit()))
      signalPassFailure();
  }
};
} // namespace
