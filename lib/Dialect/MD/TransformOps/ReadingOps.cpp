//===- ReadingOps.cpp - Transform ops that read metadata ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ItemKey.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/TransformOps/TransformOps.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"

#include <cmath>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::transform;
using md::detail::ItemKey;
using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// The bag of a dimension of `op`, by default the innermost; null if it has no
/// such dimension.
static LoopAttr getBag(Operation *op, std::optional<uint32_t> dim) {
  size_t numDims = getLoopDims(unwrapLoop(op)).size();
  if (numDims == 0)
    return dim ? nullptr : getLoop(op);
  size_t index = dim.value_or(numDims - 1);
  return index < numDims ? getLoop(op).splitByDimension(numDims)[index]
                         : nullptr;
}

Attribute ItemKey::lookup(Operation *op) const {
  SetAttr items = Metadata::of(op).get(family);
  if (items && family == Family::Loop)
    items = getBag(op, dim);
  return items ? items.getItems().get(key) : nullptr;
}

/// Counts have no sign, and parameters have one.
static int64_t toSigned(uint64_t count) {
  return static_cast<int64_t>(std::min<uint64_t>(count, INT64_MAX));
}

static void appendNumbers(Attribute value, SmallVectorImpl<int64_t> &numbers) {
  auto appendAll = [&](ArrayRef<Attribute> values) {
    for (Attribute one : values)
      appendNumbers(one, numbers);
  };
  if (auto flag = dyn_cast<BoolAttr>(value)) {
    numbers.push_back(flag.getValue());
  } else if (auto integer = dyn_cast<IntegerAttr>(value)) {
    if (std::optional<int64_t> number = integer.getValue().trySExtValue())
      numbers.push_back(*number);
  } else if (auto list = dyn_cast<ArrayAttr>(value)) {
    appendAll(list.getValue());
  } else if (auto node = dyn_cast<NodeAttr>(value)) {
    appendAll(
        llvm::filter_to_vector(node.getOperands(), llvm::IsaPred<IntegerAttr>));
  } else if (auto weights = dyn_cast<BranchWeightsAttr>(value)) {
    llvm::append_range(numbers,
                       llvm::map_range(weights.getWeights(), toSigned));
  } else if (auto entries = dyn_cast<EntryCountAttr>(value)) {
    numbers.push_back(toSigned(entries.getCount()));
  } else if (auto values = dyn_cast<ValueProfileAttr>(value)) {
    numbers.push_back(toSigned(values.getTotal()));
  } else if (auto size = dyn_cast<SizeProfileAttr>(value)) {
    if (!size.getCounts().empty())
      numbers.push_back(toSigned(
          llvm::max_element(size.getCounts(), llvm::less_second())->first));
  }
}

static std::optional<int64_t> getNumber(const ItemKey &item, Attribute value,
                                        size_t index) {
  SmallVector<int64_t> numbers;
  auto node = dyn_cast<NodeAttr>(value);
  if (isa<UnitAttr>(value) || isDerivedClaim({item.key, value}) ||
      (node && node.getOperands().empty()))
    numbers.push_back(1);
  else if (std::optional<uint64_t> count = getUnsignedOperand(value);
           count && item.key == keys::kTripCount)
    numbers.push_back(toSigned(*count));
  else
    appendNumbers(value, numbers);
  return index < numbers.size() ? std::optional(numbers[index]) : std::nullopt;
}

/// The value nearest to `number` that a parameter of `type` can have.
static Attribute getParam(Type type, int64_t number) {
  auto typed = dyn_cast<ParamType>(type);
  auto integer = typed ? cast<IntegerType>(typed.getType())
                       : IntegerType::get(type.getContext(), 64);
  APInt value(64, number, /*isSigned=*/true);
  unsigned width = integer.getWidth();
  if (width <= 1)
    return IntegerAttr::get(integer, APInt(width, width == 1 && number != 0));
  return IntegerAttr::get(integer, width < 64 ? value.truncSSat(width)
                                              : value.sext(width));
}

static void getReadingEffects(Operation *step, Effects &effects) {
  onlyReadsHandle(step->getOpOperands(), effects);
  producesHandle(step->getOpResults(), effects);
  onlyReadsPayload(effects);
}

static DiagnosedSilenceableFailure rejectPayload(Operation *step, Operation *op,
                                                 const Twine &message) {
  DiagnosedSilenceableFailure error = emitSilenceableFailure(step, message);
  error.attachNote(op->getLoc()) << "this is the payload op";
  return error;
}

DiagnosedSilenceableFailure MatchItemOp::apply(TransformRewriter &,
                                               TransformResults &results,
                                               TransformState &state) {
  ItemKey item(*this);
  SetVector<Operation *> found;
  for (Operation *root : state.getPayloadOps(getTarget()))
    root->walk([&](Operation *op) {
      if (Attribute value = item.lookup(op))
        if (!getNumberAttr() ||
            ::getNumber(item, value, 0) == getNumberAttr().getInt())
          found.insert(op);
    });
  results.set(cast<OpResult>(getResult()), found.getArrayRef());
  return DiagnosedSilenceableFailure::success();
}

void MatchItemOp::getEffects(Effects &effects) {
  getReadingEffects(*this, effects);
}

DiagnosedSilenceableFailure GetItemOp::apply(TransformRewriter &,
                                             TransformResults &results,
                                             TransformState &state) {
  ItemKey item(*this);
  SmallVector<Attribute> params;
  for (Operation *op : state.getPayloadOps(getTarget())) {
    Attribute value = item.lookup(op);
    if (!value)
      return rejectPayload(*this, op, "the op has no " + item.str());
    if (getIndex() || isa<ParamType>(getType())) {
      uint32_t index = getIndex().value_or(0);
      std::optional<int64_t> number = getNumber(item, value, index);
      if (!number)
        return rejectPayload(
            *this, op, item.str() + " has no number at index " + Twine(index));
      value = getParam(getType(), *number);
    }
    params.push_back(value);
  }
  results.setParams(cast<OpResult>(getResult()), params);
  return DiagnosedSilenceableFailure::success();
}

void GetItemOp::getEffects(Effects &effects) {
  getReadingEffects(*this, effects);
}

static std::optional<int64_t> getExpectedTrips(Operation *op,
                                               std::optional<uint32_t> dim) {
  SmallVector<LoopDim, 2> dims = getLoopDims(unwrapLoop(op));
  LoopAttr bag = getBag(op, dim);
  if (!bag || dims.empty())
    return std::nullopt;
  size_t index = dim.value_or(dims.size() - 1);
  if (dims[index].tripCount)
    return toSigned(*dims[index].tripCount);
  if (std::optional<uint64_t> count = bag.getCount(keys::kTripCount))
    return toSigned(*count);
  // Weights are those of the innermost dimension.
  if (index + 1 != dims.size())
    return std::nullopt;
  KindTable kinds(op);
  for (NamedAttribute item : getProf(op))
    if (std::optional<long double> trips =
            kinds.lookup(Family::Prof, item.getName())
                .getExpectedTrips(item.getValue()))
      return std::llround(std::min<long double>(*trips, INT64_MAX / 2));
  return std::nullopt;
}

DiagnosedSilenceableFailure TripCountOp::apply(TransformRewriter &,
                                               TransformResults &results,
                                               TransformState &state) {
  SmallVector<Attribute> params;
  for (Operation *op : state.getPayloadOps(getTarget())) {
    std::optional<int64_t> trips = getExpectedTrips(op, getDim());
    if (!trips)
      return rejectPayload(*this, op,
                           "the op has no static or profiled trip count");
    params.push_back(getParam(getType(), *trips));
  }
  results.setParams(cast<OpResult>(getResult()), params);
  return DiagnosedSilenceableFailure::success();
}

void TripCountOp::getEffects(Effects &effects) {
  getReadingEffects(*this, effects);
}
