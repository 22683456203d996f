//===- Choices.cpp - Keeping weights with their arms ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Choices.h"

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

void ChoiceTracker::watch(const Record &record, Watcher &watcher) {
  if (record.role != Role::Choice || !record.summary->hasProfile)
    return;
  Operation *op = record.op;
  Choice choice = cast<ChoiceOpInterface>(op).getChoice();
  ChoiceWitness &witness = witnesses.add(record);
  witness.cases = std::move(choice.cases);
  if (choice.condition) {
    witness.condition = traceCondition(choice.condition);
    witness.root = watcher.watch(witness.condition.root);
    witness.rootResult = getResultNumber(witness.condition.root);
  }
  if (witness.cases)
    return;

  for (Region *region : choice.regions)
    witness.arms.push_back(region->empty() || region->back().empty()
                               ? kNoToken
                               : watcher.watch(&region->back().back()));
  for (Value value : choice.values)
    witness.arms.push_back(watcher.watch(value));
  if (Operation *body = watcher.roles.findBodyOp(op)) {
    witness.body = watcher.watch(body);
    witness.bodyDepth = getDepth(body) - getDepth(op);
    witness.depth = getDepth(op);
  }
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

static std::optional<bool> isInverted(const Record &record,
                                      const ChoiceWitness &witness,
                                      Operation *op, const PassAccount &pass) {
  Choice choice = cast<ChoiceOpInterface>(op).getChoice();
  Condition now =
      choice.condition ? traceCondition(choice.condition) : Condition();
  std::optional<bool> byCondition = judgeByCondition(witness, now, pass.tokens);
  std::optional<bool> byArms = judgeByArms(witness, choice, pass.tokens);
  if (byCondition)
    return byArms.value_or(*byCondition) == *byCondition ? byCondition
                                                         : std::nullopt;

  // A condition that the rewrite made up, such as the conjunction of two nested
  // ones, is another condition, whatever the arms are.
  if (witness.condition.root && now.root &&
      pass.tokens.isOn(record.token, now.root))
    return std::nullopt;
  if (byArms)
    return byArms;
  // No known pass reorders successors or cases; they only replace conditions.
  bool hasFixedOrder =
      witness.cases || (witness.arms.empty() && op->hasSuccessors());
  if (hasFixedOrder && covers(pass.traits.getPreserved(), Preserved::Values) &&
      (pass.traits.isLowering ||
       op->getName() == pass.snapshot.getName(record.id)))
    return false;
  return std::nullopt;
}

/// The default takes over the cases that are gone.
static std::optional<ArmChange> mapCases(ArrayRef<APInt> before,
                                         ArrayRef<APInt> now) {
  ArmChange change = {SmallVector<unsigned, 2>(before.size() + 1, 0),
                      static_cast<unsigned>(now.size() + 1)};
  if (now.empty() || before.empty())
    return now.empty() ? std::optional(change) : std::nullopt;
  // Lowering and lifting change the width of the values.
  unsigned width = std::min(before[0].getBitWidth(), now[0].getBitWidth());
  DenseMap<APInt, unsigned> formerArms;
  for (auto [index, value] : llvm::enumerate(before))
    if (!formerArms.try_emplace(value.trunc(width), index + 1).second)
      return std::nullopt;
  for (auto [index, value] : llvm::enumerate(now)) {
    unsigned former = formerArms.lookup(value.trunc(width));
    if (former == 0)
      return std::nullopt;
    if (change.armOf[former] == 0)
      change.armOf[former] = index + 1;
  }
  return change;
}

void ChoiceTracker::reorderArms(const Record &record, Operation *op,
                                Metadata &metadata,
                                const Placing &placing) const {
  const ChoiceWitness *witness = witnesses.find(record);
  if (!witness)
    return;
  auto describesArms = [](const Item &item) {
    return item.getKind().describesArms();
  };
  auto choiceOp = dyn_cast<ChoiceOpInterface>(op);
  if (!choiceOp)
    return placing.placement.drop(record, metadata, "only one way is left",
                                  describesArms, Fate::Erased);

  std::optional<ArmChange> change;
  if (std::optional<bool> inverted =
          isInverted(record, *witness, op, placing.pass)) {
    std::optional<SmallVector<APInt, 0>> cases = choiceOp.getChoice().cases;
    if (!cases && !witness->cases && !*inverted)
      return;
    if (!cases && !witness->cases)
      change = {{1, 0}, 2};
    else if (cases && witness->cases && !*inverted)
      change = mapCases(*witness->cases, *cases);
  }
  if (!change)
    return placing.placement.drop(
        record, metadata,
        "the condition has changed, and nothing tells which way is which",
        describesArms);
  metadata.update([&](Family family, NamedAttribute item) {
    return record.getKinds()
        .lookup(family, item.getName())
        .changeArms(item.getValue(), *change);
  });
}

/// The choice that now holds the body of one that is gone.
static Operation *findChoiceAroundBody(const ChoiceWitness &witness,
                                       const PassAccount &pass) {
  ArrayRef<Occurrence> bodies = pass.find(witness.body);
  if (bodies.size() != 1 || !bodies[0].calls.empty())
    return nullptr;
  Operation *op = bodies[0].op;
  for (unsigned i = 0; op && i < witness.bodyDepth; ++i)
    op = op->getParentOp();
  return isa_and_present<ChoiceOpInterface>(op) ? op : nullptr;
}

bool ChoiceTracker::placeOnCombinedChoice(const Record &record,
                                          Metadata metadata,
                                          const Placing &placing) const {
  const PassAccount &pass = placing.pass;
  const ChoiceWitness *witness = witnesses.find(record);
  Operation *op = witness ? findChoiceAroundBody(*witness, pass) : nullptr;
  Value condition =
      op ? cast<ChoiceOpInterface>(op).getChoice().condition : nullptr;
  if (!condition)
    return false;
  auto isOwnCondition = [&](Value value) {
    return judgeByCondition(*witness, traceCondition(value), pass.tokens)
        .has_value();
  };
  if (getDepth(op) == witness->depth && isOwnCondition(condition)) {
    reorderArms(record, op, metadata, placing);
    placing.placement.give(record, op, metadata, {0, 0, MergeMode::Together});
    return true;
  }
  Operation *junction = condition.getDefiningOp();
  if (!junction || pass.snapshot.isOld(junction) ||
      llvm::none_of(junction->getOperands(), isOwnCondition))
    return false;
  placing.placement.noteGone(record, Fate::Dropped,
                             "its condition is now part of another");
  return true;
}
