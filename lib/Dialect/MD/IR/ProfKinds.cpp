//===- ProfKinds.cpp - The tags that share LLVM's !prof -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "ProfKind.h"
#include "ProfSyntax.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "md/Support/Capabilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using Labels = llvm::MDProfLabels;

static LogicalResult verifyHasBody(EmitErrorFn emitError,
                                   FunctionOpInterface function) {
  if (!function.isExternal())
    return success();
  return emitError() << "needs a function with a body, but @"
                     << function.getName() << " is a declaration";
}

SmallVector<uint32_t> md::fitWeightsTo32Bits(ArrayRef<uint64_t> weights) {
  uint64_t largest = weights.empty() ? 0 : *llvm::max_element(weights);
  if (largest <= UINT32_MAX)
    return llvm::to_vector_of<uint32_t>(weights);
  if (weights.size() == 1)
    return {UINT32_MAX};
  uint64_t divisor = largest / UINT32_MAX + 1;
  return llvm::map_to_vector(weights, [&](uint64_t weight) {
    return std::max<uint32_t>(weight / divisor, weight != 0);
  });
}

namespace {

class BranchWeightsKind : public ProfKind<BranchWeightsAttr> {
public:
  explicit BranchWeightsKind(const KindRecord &record)
      : ProfKind(record, kProf, 1) {}

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseWith(parser, value, parseBranchWeights);
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    printEntry(printer << " = ", cast<BranchWeightsAttr>(value));
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override {
    size_t count = cast<BranchWeightsAttr>(value).getWeights().size();
    auto expect = [&](size_t arms, StringRef meaning) -> LogicalResult {
      if (count == arms)
        return success();
      return emitError() << "has " << count
                         << (count == 1 ? " weight" : " weights") << ", but '"
                         << op->getName() << "' needs " << arms << " ("
                         << meaning << ")";
    };
    if (!op->isRegistered())
      return success();
    if (auto choiceOp = dyn_cast<ChoiceOpInterface>(op)) {
      Choice choice = choiceOp.getChoice();
      return expect(choice.getNumArms(), choice.cases
                                             ? "the default, then each case"
                                             : "then, else");
    }
    if (isLoop(op))
      return expect(2, "iterate, exit");
    // An invoke has its count, or a weight for each successor.
    if (becomesCall(op) && (count == 1 || !op->hasSuccessors()))
      return expect(1, "its count");
    if (op->hasSuccessors())
      return expect(op->getNumSuccessors(), "one for each successor");
    return emitError() << "belongs on a branch, switch, select, if, loop or "
                          "call, not on '"
                       << op->getName() << "'";
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    auto entry = cast<BranchWeightsAttr>(value);
    ArrayRef<uint64_t> weights = entry.getWeights();
    bool isRatio = weights.size() > 1;
    if (entry.getExpected())
      return value;
    if (!info.share)
      return isRatio ? value : Attribute();

    // Rounding a small weight to nothing would lose the ratio, which matters
    // more than the counts.
    Share share = *info.share;
    if (isRatio && share.getFraction() > 0)
      for (uint64_t weight : weights)
        if (weight != 0 && weight * share.getFraction() < 1)
          share = Share::of(1, weight);
    return entry.withWeights(llvm::map_to_vector(
        weights, [&](uint64_t weight) { return share.scale(weight); }));
  }

  bool describesArms() const override { return true; }

  Attribute changeArms(Attribute value,
                       const ArmChange &change) const override {
    auto entry = cast<BranchWeightsAttr>(value);
    SmallVector<uint64_t> weights(change.numArms, 0);
    for (auto [arm, weight] : llvm::zip(change.armOf, entry.getWeights()))
      weights[arm] = llvm::SaturatingAdd(weights[arm], weight);
    return entry.withWeights(weights);
  }

  std::optional<uint64_t> getExecutionCount(Attribute value) const override {
    auto entry = cast<BranchWeightsAttr>(value);
    if (entry.getExpected())
      return std::nullopt;
    uint64_t total = 0;
    for (uint64_t weight : entry.getWeights())
      total = llvm::SaturatingAdd(total, weight);
    return total;
  }

  std::optional<long double> getExpectedTrips(Attribute value) const override {
    ArrayRef<uint64_t> weights = cast<BranchWeightsAttr>(value).getWeights();
    return Share::of(weights[0], weights[1]).getFraction();
  }

  TripUpdate changeTrips(Attribute value, const TripChange &change,
                         const Metadata &metadata) const override {
    if (change.shape == TripChange::Same || change.shape == TripChange::Unknown)
      return Kind::changeTrips(value, change, metadata);
    auto entry = cast<BranchWeightsAttr>(value);
    uint64_t iterations = entry.getWeights()[0], exits = entry.getWeights()[1];
    // The ratio of the weights is still known, and a trip count says no more.
    if (change.hasUnknownEntries) {
      TripUpdate update = {nullptr, Fate::Rescaled,
                           "it is now an estimated trip count"};
      long double trips = std::round(*getExpectedTrips(value));
      if (!metadata.lookup(Family::Loop, keys::kTripCount))
        update.replacement = LoopAttr::getEmpty(value.getContext())
                                 .set(keys::kTripCount,
                                      getTripCountOperand(value.getContext(),
                                                          change.apply(trips)));
      return update;
    }
    if (exits == 0)
      return {value};
    long double trips = change.apply(*getExpectedTrips(value));
    // A point loop does all the iterations, and is reached once for each tile.
    if (change.isPoint && trips > 0)
      return {entry.withWeights(
          {iterations,
           std::max<uint64_t>(Share(1 / trips).scale(iterations), 1)})};
    return {entry.withWeights({Share(trips).scale(exits), exits})};
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    MLIRContext *context = key.getContext();
    auto entry = cast<BranchWeightsAttr>(value);
    SmallVector<Attribute> operands = {
        StringAttr::get(context, Labels::BranchWeights)};
    if (entry.getExpected())
      operands.push_back(
          StringAttr::get(context, Labels::ExpectedBranchWeights));
    if (entry.getWide())
      appendCounts(context, entry.getWeights(), operands);
    else
      for (uint32_t weight : fitWeightsTo32Bits(entry.getWeights()))
        operands.push_back(getIntegerOperand(context, 32, weight));
    return NodeAttr::get(context, operands);
  }

  Attribute fromLLVM(Attribute node) const override {
    ArrayRef<Attribute> operands = getNodeOperands(node);
    if (!consumeLabel(operands, Labels::BranchWeights))
      return {};
    bool expected = consumeLabel(operands, Labels::ExpectedBranchWeights);
    auto weights = readCounts(operands);
    if (!weights || weights->empty())
      return {};
    bool wide = cast<IntegerAttr>(operands[0]).getType().isInteger(64);
    return BranchWeightsAttr::get(node.getContext(), *weights, expected, wide);
  }

private:
  Attribute add(BranchWeightsAttr a, BranchWeightsAttr b) const override {
    if (a.getWeights().size() != b.getWeights().size() ||
        a.getExpected() != b.getExpected())
      return {};
    if (a.getExpected() && a == b)
      return a;
    SmallVector<uint64_t> sums;
    for (auto [x, y] : llvm::zip_equal(a.getWeights(), b.getWeights()))
      sums.push_back(llvm::SaturatingAdd(x, y));
    return a.withWeights(sums);
  }
};

class EntryCountKind : public ProfKind<EntryCountAttr> {
public:
  explicit EntryCountKind(const KindRecord &record)
      : ProfKind(record, kProf, 1) {}

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseWith(parser, value, parseEntryCount);
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    printEntry(printer << " = ", cast<EntryCountAttr>(value));
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      return verifyHasBody(emitError, function);
    if (!op->isRegistered())
      return success();
    return emitError() << "belongs on a function with a body, not on '"
                       << op->getName() << "'";
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    auto entry = cast<EntryCountAttr>(value);
    // To LLVM, the largest count means that there is none.
    if (entry.getCount() == UINT64_MAX)
      return value;
    return info.share ? withCount(entry, info.share->scale(entry.getCount()))
                      : Attribute();
  }

  std::optional<uint64_t> getExecutionCount(Attribute value) const override {
    uint64_t count = cast<EntryCountAttr>(value).getCount();
    return count == UINT64_MAX ? std::nullopt : std::optional(count);
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    MLIRContext *context = key.getContext();
    auto entry = cast<EntryCountAttr>(value);
    SmallVector<Attribute> operands = {StringAttr::get(
        context, entry.getSynthetic() ? Labels::SyntheticFunctionEntryCount
                                      : Labels::FunctionEntryCount)};
    appendCounts(context, entry.getCount(), operands);
    appendCounts(context, entry.getImports(), operands);
    return NodeAttr::get(context, operands);
  }

  Attribute fromLLVM(Attribute node) const override {
    ArrayRef<Attribute> operands = getNodeOperands(node);
    bool synthetic =
        consumeLabel(operands, Labels::SyntheticFunctionEntryCount);
    if (!synthetic && !consumeLabel(operands, Labels::FunctionEntryCount))
      return {};
    auto counts = readCounts(operands);
    if (!counts || counts->empty())
      return {};
    return EntryCountAttr::get(node.getContext(), counts->front(),
                               ArrayRef(*counts).drop_front(), synthetic);
  }

private:
  Attribute add(EntryCountAttr a, EntryCountAttr b) const override {
    return withCount(a, llvm::SaturatingAdd(a.getCount(), b.getCount()));
  }

  static EntryCountAttr withCount(EntryCountAttr entry, uint64_t count) {
    return EntryCountAttr::get(entry.getContext(), count, entry.getImports(),
                               entry.getSynthetic());
  }
};

/// Says that whoever made the op knew that it has no profile.
class UnknownKind : public ProfKind<StringAttr> {
public:
  explicit UnknownKind(const KindRecord &record) : ProfKind(record, kProf) {}

  Attribute normalize(Attribute value) const override {
    return isa<UnitAttr>(value) ? StringAttr::get(value.getContext(), "md")
                                : value;
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (!isa<StringAttr>(value) || cast<StringAttr>(value).empty())
      return emitError() << "takes the name of whoever had no profile, not "
                         << value;
    return success();
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      return verifyHasBody(emitError, function);
    if (isa<ChoiceOpInterface>(op) || isLoop(op) || op->hasSuccessors() ||
        becomesCall(op))
      return success();
    return emitError() << "belongs where weights or an entry count could be, "
                          "not on '"
                       << op->getName() << "'";
  }

  Attribute clone(Attribute value, const CloneInfo &) const override {
    return value;
  }
  Attribute move(Attribute value, Motion) const override { return value; }
  TripUpdate changeTrips(Attribute value, const TripChange &change,
                         const Metadata &) const override {
    return {change.isTile ? Attribute() : value};
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    if (compat::kHasNamedUnknownProfile)
      return ProfKind::toLLVM(key, value);
    return NodeAttr::get(key.getContext(), key);
  }

  Attribute fromLLVM(Attribute node) const override {
    ArrayRef<Attribute> operands = getNodeOperands(node);
    if (!consumeLabel(operands, Labels::UnknownBranchWeightsMarker) ||
        operands.size() != (compat::kHasNamedUnknownProfile ? 1 : 0))
      return {};
    return operands.empty() ? normalize(UnitAttr::get(node.getContext()))
                            : operands.front();
  }
};

} // namespace

MD_DEFINE_KIND(BranchWeightsKind)
MD_DEFINE_KIND(EntryCountKind)
MD_DEFINE_KIND(UnknownKind)
