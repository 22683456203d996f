//===- Weights.cpp - Keeping weights with their arms ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Session.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// Looks through negations and casts.
static Condition traceCondition(Value value) {
  // Unreachable code may define a value in terms of itself.
  constexpr unsigned kMaxSteps = 64;
  Condition condition;
  for (unsigned i = 0; i < kMaxSteps; ++i) {
    condition.root = value;
    Operation *op = value.getDefiningOp();
    if (op &&
        op->getName().getStringRef() == "builtin.unrealized_conversion_cast" &&
        op->getNumOperands() == 1) {
      value = op->getOperand(0);
      continue;
    }
    auto stepOp = dyn_cast_if_present<ConditionOpInterface>(op);
    if (!stepOp)
      break;
    ConditionStep step = stepOp.getConditionStep();
    if (!step.source) {
      condition.comparison = step;
      break;
    }
    condition.isNegated ^= step.negates;
    value = step.source;
  }
  return condition;
}

static unsigned getResultNumber(Value value) {
  auto result = dyn_cast<OpResult>(value);
  return result ? result.getResultNumber() : 0;
}

static unsigned getDepth(Operation *op) {
  unsigned depth = 0;
  while ((op = op->getParentOp()))
    ++depth;
  return depth;
}

ChoiceWitness *Session::watchChoice(Operation *op) {
  Choice choice = cast<ChoiceOpInterface>(op).getChoice();
  ChoiceWitness &witness = choices.emplace_back();
  witness.cases = std::move(choice.cases);
  // A pass may change nothing outside its root.
  auto watchValue = [&](Value value) {
    return root->isAncestor(value.getParentRegion()->getParentOp())
               ? tokens.watch(value)
               : kNoToken;
  };
  if (choice.condition) {
    witness.condition = traceCondition(choice.condition);
    witness.root = watchValue(witness.condition.root);
    witness.rootResult = getResultNumber(witness.condition.root);
  }
  if (witness.cases)
    return &witness;

  for (Region *region : choice.regions)
    witness.arms.push_back(region->empty() || region->back().empty()
                               ? kNoToken
                               : tokens.watch(&region->back().back()));
  for (Value value : choice.values)
    witness.arms.push_back(watchValue(value));
  if (Operation *body = roles.findBodyOp(op)) {
    witness.body = tokens.watch(body);
    witness.bodyDepth = getDepth(body) - getDepth(op);
    witness.depth = getDepth(op);
  }
  return &witness;
}

/// Whether `now` is true exactly when `before` was false. Nothing if it is
/// neither that nor the same.
static std::optional<bool> isInverse(const ConditionStep &before,
                                     const ConditionStep &now) {
  if (before.outcomes == 0 || now.outcomes == 0)
    return before.outcomes == now.outcomes ? std::optional(false)
                                           : std::nullopt;
  // The operands may have changed places.
  using Step = ConditionStep;
  unsigned mirrored = (now.trueFor & (Step::Equal | Step::Unordered)) |
                      (now.trueFor & Step::Less ? Step::Greater : 0U) |
                      (now.trueFor & Step::Greater ? Step::Less : 0U);
  if (before.outcomes != now.outcomes)
    return std::nullopt;
  for (unsigned trueFor : {now.trueFor, mirrored}) {
    if (trueFor == before.trueFor)
      return false;
    if ((trueFor ^ now.outcomes) == before.trueFor)
      return true;
  }
  return std::nullopt;
}

static std::optional<bool> judgeByCondition(const ChoiceWitness &witness,
                                            const Condition &now,
                                            const Tokens &tokens) {
  if (!now.root || !tokens.isOn(witness.root, now.root) ||
      getResultNumber(now.root) != witness.rootResult)
    return std::nullopt;
  std::optional<bool> inverse =
      isInverse(witness.condition.comparison, now.comparison);
  if (!inverse)
    return std::nullopt;
  return *inverse != (witness.condition.isNegated != now.isNegated);
}

static std::optional<bool> judgeByArms(const ChoiceWitness &witness,
                                       const Choice &now,
                                       const Tokens &tokens) {
  auto isArm = [&](unsigned before, unsigned arm) {
    if (!now.values.empty())
      return tokens.isOn(witness.arms[before], now.values[arm]);
    Region *region = now.regions[arm];
    return !region->empty() && !region->back().empty() &&
           tokens.isOn(witness.arms[before], &region->back().back());
  };
  if (witness.arms.size() != 2 || now.values.size() + now.regions.size() != 2)
    return std::nullopt;
  bool same = isArm(0, 0) || isArm(1, 1), swapped = isArm(0, 1) || isArm(1, 0);
  return same == swapped ? std::nullopt : std::optional(swapped);
}

std::optional<bool> Session::isInverted(const Record &record, Operation *op) {
  const ChoiceWitness &witness = *record.choice;
  Choice choice = cast<ChoiceOpInterface>(op).getChoice();
  Condition now =
      choice.condition ? traceCondition(choice.condition) : Condition();
  std::optional<bool> byCondition = judgeByCondition(witness, now, tokens);
  std::optional<bool> byArms = judgeByArms(witness, choice, tokens);
  if (byCondition)
    return byArms.value_or(*byCondition) == *byCondition ? byCondition
                                                         : std::nullopt;

  // A condition that the rewrite made up, such as the conjunction of two nested
  // ones, is another condition, whatever the arms are.
  if (witness.condition.root && now.root && tokens.isOn(record.token, now.root))
    return std::nullopt;
  if (byArms)
    return byArms;
  // No known pass reorders successors or cases; they only replace conditions.
  bool hasFixedOrder =
      witness.cases || (witness.arms.empty() && op->hasSuccessors());
  if (hasFixedOrder && traits.keeps != FactsKept::None &&
      (traits.isLowering || op->getName() == snapshot.getName(record.id)))
    return false;
  return std::nullopt;
}

/// The weights for the cases that are left. The default takes over the others.
static std::optional<SmallVector<uint64_t>> mapCases(ArrayRef<uint64_t> weights,
                                                     ArrayRef<APInt> before,
                                                     ArrayRef<APInt> now) {
  // Lowering and lifting change the width of the values.
  unsigned width =
      before.empty() || now.empty()
          ? 1
          : std::min(before[0].getBitWidth(), now[0].getBitWidth());
  DenseMap<APInt, uint64_t> weightOfCase;
  for (auto [value, weight] : llvm::zip(before, weights.drop_front()))
    if (!weightOfCase
             .try_emplace(
                 value.trunc(now.empty() ? value.getBitWidth() : width), weight)
             .second)
      return std::nullopt;

  SmallVector<uint64_t> mapped = {weights.front()};
  for (const APInt &value : now) {
    auto found = weightOfCase.find(value.trunc(width));
    if (found == weightOfCase.end())
      return std::nullopt;
    mapped.push_back(std::exchange(found->second, 0));
  }
  for (uint64_t weight : llvm::make_second_range(weightOfCase))
    mapped.front() = llvm::SaturatingAdd(mapped.front(), weight);
  return mapped;
}

void Session::reorderWeights(Record &record, Operation *op,
                             Metadata &metadata) {
  auto entry = cast_if_present<BranchWeightsAttr>(
      metadata.lookup(Family::Prof, keys::kBranchWeights));
  if (!entry)
    return;
  auto isWeights = [](const Item &item) {
    return item.family == Family::Prof &&
           item.getName() == keys::kBranchWeights;
  };
  auto choiceOp = dyn_cast<ChoiceOpInterface>(op);
  if (!choiceOp)
    return drop(record, metadata, "only one way is left", isWeights,
                Fate::Erased);

  ArrayRef<uint64_t> weights = entry.getWeights();
  std::optional<SmallVector<uint64_t>> reordered;
  if (std::optional<bool> inverted = isInverted(record, op)) {
    std::optional<SmallVector<APInt, 0>> cases = choiceOp.getChoice().cases;
    if (cases && record.choice->cases && !*inverted)
      reordered = mapCases(weights, *record.choice->cases, *cases);
    else if (!cases && !record.choice->cases)
      reordered = {weights[*inverted], weights[!*inverted]};
  }
  if (!reordered)
    return drop(
        record, metadata,
        "the condition has changed, and nothing tells which way is which",
        isWeights);
  if (ArrayRef(*reordered) != weights)
    metadata.setItem(Family::Prof,
                     StringAttr::get(op->getContext(), keys::kBranchWeights),
                     entry.withWeights(*reordered));
}

/// The choice that now holds the body of one that is gone.
Operation *Session::findChoiceAroundBody(const Record &record) {
  ArrayRef<Sighting> bodies = tokens.getSightings(record.choice->body);
  if (bodies.size() != 1 || !bodies[0].calls.empty())
    return nullptr;
  Operation *op = bodies[0].op;
  for (unsigned i = 0; op && i < record.choice->bodyDepth; ++i)
    op = op->getParentOp();
  return isa_and_present<ChoiceOpInterface>(op) ? op : nullptr;
}

bool Session::isOnCondition(const Record &record, Value condition) {
  return condition &&
         judgeByCondition(*record.choice, traceCondition(condition), tokens)
             .has_value();
}

/// Handles a choice that has become one with another, beside it or around it.
bool Session::placeOnCombinedChoice(Record &record, Metadata metadata) {
  Operation *op = record.choice ? findChoiceAroundBody(record) : nullptr;
  Value condition =
      op ? cast<ChoiceOpInterface>(op).getChoice().condition : nullptr;
  if (!condition)
    return false;
  if (getDepth(op) == record.choice->depth &&
      isOnCondition(record, condition)) {
    reorderWeights(record, op, metadata);
    give(record, op, metadata, 0, 0, MergeMode::Together);
    return true;
  }
  Operation *junction = condition.getDefiningOp();
  if (!junction || snapshot.isOld(junction) ||
      llvm::none_of(junction->getOperands(), [&](Value operand) {
        return isOnCondition(record, operand);
      }))
    return false;
  noteGone(record, Fate::Dropped, "its condition is now part of another");
  return true;
}
