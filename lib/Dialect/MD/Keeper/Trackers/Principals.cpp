//===- Principal.cpp - The op that inherits from another ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Session.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The roles that may inherit from `role`, best first.
static SmallVector<Role, 6> getHeirRoles(Role role, bool hasResult) {
  switch (role) {
  case Role::Load:
  case Role::Store:
  case Role::Atomic:
    return {role, Role::Atomic, Role::Memory, Role::Call};
  case Role::Memory:
    return {role,
            Role::Choice,
            Role::Call,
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
    return {Role::Store, Role::Memory, Role::Choice,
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

static bool mayBeFact(const Item &item) {
  Nature nature = item.getNature();
  return nature == Nature::Fact || nature == Nature::Opaque;
}

SmallVector<Copy, 1> Session::findPrincipals(const Record &record) {
  ArrayRef<Sighting> sightings = tokens.getSightings(record.token);
  OperationName name = snapshot.getName(record.id);
  // Where the op remains, another that was derived from it does not inherit.
  bool skipsFused = llvm::any_of(sightings, [&](const Sighting &sighting) {
    return !sighting.isFused && sighting.op->getName() == name;
  });
  SmallVector<Copy, 1> found;
  auto take = [&](function_ref<bool(Operation *)> test) {
    for (const Sighting &sighting : sightings)
      if (!(skipsFused && sighting.isFused) && test(sighting.op))
        found.push_back({sighting.op, sighting.calls, sighting.isFused});
    return !found.empty();
  };

  // Lowering a call may add calls to the runtime around it.
  if (record.role == Role::Call && record.symbol && take([&](Operation *op) {
        return getRole(op) == Role::Call && getCallee(op) == record.symbol;
      }))
    return found;
  // An if may leave both a select and a smaller if.
  if (record.role != Role::Choice &&
      take([&](Operation *op) { return op->getName() == name; }))
    return found;
  bool hasResult = record.hasResult;
  for (Role role : getHeirRoles(record.role, hasResult))
    if (take([&](Operation *op) { return getRole(op) == role; }))
      return found;
  if (!hasResult || record.role == Role::Call)
    return found;

  DenseSet<Operation *> group;
  for (const Sighting &sighting : sightings)
    group.insert(sighting.op);
  if (!take([&](Operation *op) { return givesResult(op, group); }) &&
      name.hasTrait<OpTrait::ConstantLike>())
    take([](Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); });
  return found;
}

OpMotion Session::getMotion(const Record &record, ArrayRef<Copy> copies) {
  if (traits.isLowering)
    return OpMotion::None;
  Operation *parent = copies.front().op->getParentOp();
  ArrayRef<Sighting> formerParents = tokens.getSightings(record.parent);
  if (record.parent == kNoToken) {
    bool stayed = parent == root || getRole(parent) == Role::Symbol ||
                  !copies.front().calls.empty() || !snapshot.isOld(parent);
    return stayed ? OpMotion::None : OpMotion::Sunk;
  }

  bool isStillThere = false;
  for (const Sighting &former : formerParents) {
    if (former.op->getNumRegions() == 0)
      continue;
    isStillThere = true;
    for (const Copy &copy : copies) {
      parent = copy.op->getParentOp();
      if (former.op->isAncestor(copy.op))
        return former.op == copy.op || tokens.isOn(record.parent, parent) ||
                       !snapshot.isOld(parent)
                   ? OpMotion::None
                   : OpMotion::Sunk;
    }
  }
  return isStillThere ? OpMotion::Hoisted : OpMotion::None;
}

void Session::dropIfMoved(Record &record, Metadata &metadata, OpMotion motion) {
  if (motion == OpMotion::None)
    return;
  drop(record, metadata, "its op now runs a different number of times",
       [](const Item &item) {
         return item.getNature() == Nature::Profile &&
                !llvm::is_contained({keys::kTripCount, keys::kCallStack,
                                     keys::kHeapContexts, keys::kUnknown},
                                    item.getName().getValue());
       });
  if (motion == OpMotion::Hoisted)
    drop(record, metadata, "its op was hoisted out of what guarded it",
         mayBeFact);
}

/// Addresses cannot tell: whether a rebuilt op gets its old one is chance.
Operation *Session::findSelf(const Record &record) {
  Operation *self = nullptr;
  for (const Sighting &sighting : tokens.getSightings(record.token)) {
    if (sighting.op->getName() != snapshot.getName(record.id))
      continue;
    if (self || sighting.isFused || !sighting.calls.empty())
      return nullptr;
    self = sighting.op;
  }
  return self;
}

Operation *Session::findUntouched(const Record &record) {
  if (!record.summary->isInert || record.role == Role::Loop ||
      tokens.sawInlining() || tokens.getSightings(record.token).size() != 1)
    return nullptr;
  Operation *op = findSelf(record);
  bool hasMoved = op && !record.summary->hasOnlyMarks &&
                  snapshot.hasChanged() &&
                  getMotion(record, Copy{op, {}}) != OpMotion::None;
  return hasMoved ? nullptr : op;
}

void Session::placeOp(Record &record, Metadata metadata) {
  const Summary &summary = *record.summary;
  OperationName name = snapshot.getName(record.id);
  ArrayRef<Sighting> sightings = tokens.getSightings(record.token);
  SmallVector<Copy, 1> copies;
  if (sightings.size() == 1 && sightings[0].op->getName() == name)
    copies.push_back(
        {sightings[0].op, sightings[0].calls, sightings[0].isFused});
  else
    copies = findPrincipals(record);
  if (copies.empty())
    return placeAbsorbed(record, metadata);

  if (!summary.hasOnlyMarks && snapshot.hasChanged())
    dropIfMoved(record, metadata, getMotion(record, copies));
  // The ops that one is lowered to all run whenever it did; its clones share.
  bool areClones = llvm::all_of(
      copies, [&](const Copy &copy) { return copy.op->getName() == name; });
  if (summary.hasProfile && areClones)
    divideAmong(copies);
  if (summary.hasFact && !areClones && copies.size() > 1)
    drop(record, metadata, "its op became several",
         [](const Item &item) { return item.getNature() == Nature::Fact; });

  for (const Copy &copy : copies) {
    Metadata inherited = metadata;
    if (record.choice)
      reorderWeights(record, copy.op, inherited);
    inherited = cloneFor(record, inherited, copy);
    // An op made from several computes something else than most of them did.
    if (copy.isFused)
      drop(record, inherited, "its op and others became one", mayBeFact);
    give(record, copy.op, inherited, countDims(copy.op) - 1);
  }
}

void Session::placeAbsorbed(Record &record, const Metadata &metadata) {
  if (placeOnCombinedChoice(record, metadata))
    return;

  auto [op, mode] = snapshot.getSuccessor(record.id);
  if (op) {
    // A new op has replaced it without taking its location.
    if (!snapshot.isOld(op) && !record.choice)
      return give(record, op, metadata);
    Metadata inherited = metadata;
    if (record.choice && !snapshot.isOld(op))
      reorderWeights(record, op, inherited);
    return give(record, op, inherited, 0, 0, mode);
  }

  if (record.role == Role::Call && tokens.sawInlining()) {
    Metadata rest = metadata;
    drop(
        record, rest, "the call was inlined",
        [](const Item &item) { return item.family == Family::Prof; },
        Fate::Consumed);
  }
  // What is left of a folded op is a constant, and of a call its operands.
  if (record.role != Role::Call)
    for (const Sighting &sighting : tokens.getSightings(record.token))
      if (!isScaffolding(sighting.op) && !sighting.isFused)
        return noteGone(record, Fate::Dropped,
                        "its op became '" +
                            sighting.op->getName().getStringRef() +
                            "', which does something else");
  noteErased(record);
}
