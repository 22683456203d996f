//===- Principals.cpp - The op that inherits from another -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Principals.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The roles that may inherit from `role`, best first.
static SmallVector<Role, 8> getPrincipalRoles(Role role, bool hasResult) {
  switch (role) {
  case Role::Load:
  case Role::Store:
  case Role::Atomic:
    return {role, Role::Atomic, Role::Memory, Role::Intrinsic, Role::Call};
  case Role::Memory:
  case Role::Intrinsic:
    // Intrinsics save and restore the stack around the call that does the work.
    return {role,
            Role::Memory,
            Role::Choice,
            Role::Call,
            Role::Intrinsic,
            Role::Atomic,
            hasResult ? Role::Load : Role::Store,
            Role::Loop};
  case Role::Allocation:
    return {role, Role::Call};
  case Role::Call:
    return {role};
  case Role::Choice:
    return {role, Role::Jump};
  case Role::Jump:
  case Role::Terminator:
    return {role, Role::Jump, Role::Choice, Role::Terminator};
  default:
    if (hasResult)
      return {Role::Store, Role::Loop, Role::Jump};
    return {Role::Store, Role::Memory, Role::Intrinsic, Role::Choice,
            Role::Call,  Role::Loop,   Role::Jump};
  }
}

/// Whether `op` only helps others along, as the casts of a conversion do.
static bool isScaffolding(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         isa<UnrealizedConversionCastOp>(op);
}

/// Whether a result of `op` is used by an op outside `group`, or not at all.
static bool givesResult(Operation *op, const DenseSet<Operation *> &group) {
  if (op->getNumResults() == 0 || isScaffolding(op))
    return false;
  return op->use_empty() || llvm::any_of(op->getUsers(), [&](Operation *user) {
           return !group.contains(user) ||
                  isa<UnrealizedConversionCastOp>(user);
         });
}

static SmallVector<Copy, 1> findPrincipals(const Record &record,
                                           const PassAccount &pass) {
  ArrayRef<Occurrence> occurrences = pass.find(record.token);
  OperationName name = pass.snapshot.getName(record.id);
  if (occurrences.size() == 1 && occurrences.front().op->getName() == name)
    return {occurrences.front()};
  // Where the op remains, another that was derived from it does not inherit.
  bool skipsFused =
      llvm::any_of(occurrences, [&](const Occurrence &occurrence) {
        return !occurrence.isFused && occurrence.op->getName() == name;
      });
  SmallVector<Copy, 1> found;
  auto take = [&](function_ref<bool(Operation *)> test) {
    for (const Occurrence &occurrence : occurrences)
      if (!(skipsFused && occurrence.isFused) && test(occurrence.op))
        found.emplace_back(occurrence);
    return !found.empty();
  };

  // Lowering a call may add calls to the runtime around it.
  if (record.role == Role::Call && record.symbol && take([&](Operation *op) {
        return pass.getRole(op) == Role::Call && getCallee(op) == record.symbol;
      }))
    return found;
  // An if may leave both a select and a smaller if.
  if (record.role != Role::Choice &&
      take([&](Operation *op) { return op->getName() == name; }))
    return found;
  bool hasResult = record.hasResult;
  for (Role role : getPrincipalRoles(record.role, hasResult))
    if (take([&](Operation *op) { return pass.getRole(op) == role; }))
      return found;
  if (!hasResult || record.role == Role::Call)
    return found;

  DenseSet<Operation *> group;
  for (const Occurrence &occurrence : occurrences)
    group.insert(occurrence.op);
  if (!take([&](Operation *op) { return givesResult(op, group); }) &&
      name.hasTrait<OpTrait::ConstantLike>())
    take([](Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); });
  return found;
}

static void placeAbsorbed(const Record &record, Metadata metadata,
                          const ChoiceTracker &choices,
                          const Placing &placing) {
  const PassAccount &pass = placing.pass;
  Placement &placement = placing.placement;
  if (choices.placeOnCombinedChoice(record, metadata, placing))
    return;

  if (auto [op, mode] = placing.merges.getSuccessor(record.id, pass); op) {
    Slot slot = {0, 0, mode};
    // A new op has replaced it without taking its location.
    if (!pass.snapshot.isOld(op)) {
      choices.reorderArms(record, op, metadata, placing);
      if (!choices.isWatching(record))
        slot = {};
    }
    return placement.give(record, op, metadata, slot);
  }

  if (record.role == Role::Call && pass.tokens.sawInlining())
    placement.drop(
        record, metadata, "the call was inlined",
        [](const Item &item) { return item.family == Family::Prof; },
        Fate::Consumed);
  // What is left of a folded op is a constant, and of a call its operands.
  if (record.role != Role::Call)
    for (const Occurrence &occurrence : pass.find(record.token))
      if (!isScaffolding(occurrence.op) && !occurrence.isFused)
        return placement.noteGone(record, Fate::Dropped,
                                  "its op became '" +
                                      occurrence.op->getName().getStringRef() +
                                      "', which does something else");
  placement.noteErased(record);
}

void md::detail::placeOp(const Record &record, Metadata metadata,
                         const ChoiceTracker &choices, const Placing &placing) {
  const PassAccount &pass = placing.pass;
  Placement &placement = placing.placement;
  SmallVector<Copy, 1> copies;
  if (!placing.merges.isAbsorbed(record, pass))
    copies = findPrincipals(record, pass);
  if (copies.empty())
    return placeAbsorbed(record, metadata, choices, placing);

  // The ops that one is lowered to all run whenever it did; its clones share.
  OperationName name = pass.snapshot.getName(record.id);
  if (llvm::all_of(
          copies, [&](const Copy &copy) { return copy.op->getName() == name; }))
    placing.copies.divideAmong(record, copies);
  else if (record.summary->hasFact && copies.size() > 1)
    placement.drop(
        record, metadata, "its op became several",
        [](const Item &item) { return item.getNature() == Nature::Fact; });

  for (const Copy &copy : copies) {
    Metadata inherited = metadata;
    choices.reorderArms(record, copy.op, inherited, placing);
    inherited = placing.cloneFor(record, inherited, copy);
    // An op made from several computes something else than most of them did.
    if (copy.isFused)
      placement.dropPromises(record, inherited, "its op and others became one");
    placement.give(record, copy.op, inherited,
                   {pass.getNests().countSlots(copy.op) - 1});
  }
}

void md::detail::placeSymbol(const Record &record, const Placing &placing) {
  const Snapshot &snapshot = placing.pass.snapshot;
  ArrayRef<Operation *> named = placing.pass.findSymbols(record.symbol);
  const auto *inScope = llvm::find_if(
      named, [&](Operation *op) { return op->getParentOp() == record.scope; });
  Operation *symbol = nullptr;
  if (inScope != named.end())
    symbol = *inScope;
  else if (snapshot.isAlive(record.id))
    symbol = record.op;
  else if (named.size() == 1 && !snapshot.isOld(named.front()))
    symbol = named.front();

  if (!symbol)
    return placing.placement.noteErased(record);
  placing.placement.give(
      record, symbol,
      placing.cloneFor(record, record.getMetadata(), Copy(symbol)));

  // Outlining a kernel copies what it calls into the kernel's module. How often
  // each copy runs is not known, so the counts stay with the original.
  Metadata copied = record.getMetadata();
  copied.set(Family::Prof, nullptr);
  for (Operation *op : named)
    if (op != symbol && op->getName() == symbol->getName() &&
        op->getLoc() == symbol->getLoc() && !snapshot.isOld(op) &&
        snapshot.isAlive(record.id))
      placing.placement.give(record, op, copied);
}
