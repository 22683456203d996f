//===- EqualOps.cpp - What CSE has merged ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EqualOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// A hash that is no special key of a `DenseMap`, and not 0.
static uint64_t toNumber(llvm::hash_code hash) {
  return static_cast<uint64_t>(static_cast<size_t>(hash)) >> 2 | 1;
}

void EqualOpTracker::watch(Operation *op, Snapshot::Id id,
                           unsigned promiseClass) {
  assert(entries.size() == id && "each op is watched");
  uint64_t operands = 0;
  bool isCommutative = op->hasTrait<OpTrait::IsCommutative>();
  for (Value operand : op->getOperands()) {
    // The arguments of equal regions must have equal numbers.
    llvm::hash_code hash = 0;
    if (auto argument = dyn_cast<BlockArgument>(operand)) {
      Operation *owner = argument.getOwner()->getParentOp();
      hash = llvm::hash_combine(argument.getArgNumber(),
                                entries[ids.lookup(owner)].number);
    } else {
      auto result = cast<OpResult>(operand);
      Snapshot::Id definition = ids.lookup(result.getOwner());
      usesLaterValues |= definition == 0;
      hash = llvm::hash_combine(entries[definition].number,
                                result.getResultNumber());
    }
    operands = (isCommutative ? operands : operands * 31) + toNumber(hash);
  }
  if (op->getNumResults() != 0 || op->getNumRegions() != 0)
    ids[op] = id;
  // No op is merged with one of another function.
  const void *name = op->getName().getAsOpaquePointer();
  bool isIsolated = op->getNumRegions() != 0 && op->getNumResults() == 0 &&
                    op->hasTrait<OpTrait::IsIsolatedFromAbove>();
  names.push_back(name);
  entries.push_back({op,
                     toNumber(llvm::hash_combine(name, op->hashProperties(),
                                                 isIsolated ? id : operands)),
                     promiseClass, ids.lookup(op->getParentOp()),
                     !op->use_empty()});
}

uint64_t EqualOpTracker::getNumber(Snapshot::Id id) const {
  return usesLaterValues ? toNumber(llvm::hash_value(names[id]))
                         : entries[id].number;
}

void EqualOpTracker::forEachRegionOp(
    function_ref<void(Operation *, uint64_t)> fn) const {
  struct Contents {
    llvm::hash_code hash = 0;
    bool hasPromise = false;
  };
  // Backwards, so that an op's contents are complete when it is reached.
  DenseMap<Snapshot::Id, Contents> contents;
  auto isMergeable = [&](Snapshot::Id id) {
    for (; id != 0; id = entries[id].parent)
      if (entries[id].op->getNumResults() != 0)
        return true;
    return false;
  };
  for (Snapshot::Id id = entries.size(); id-- > 1;) {
    const Entry &entry = entries[id];
    bool hasRegions = entry.op->getNumRegions() != 0;
    Contents own = hasRegions ? contents.lookup(id) : Contents();
    own.hash = llvm::hash_combine(own.hash, entry.number, entry.promiseClass);
    if (own.hasPromise && entry.op->getNumResults() != 0)
      fn(entry.op, toNumber(usesLaterValues ? llvm::hash_value(id) : own.hash));
    if (!isMergeable(entry.parent))
      continue;
    Contents &outer = contents[entry.parent];
    outer.hash = llvm::hash_combine(outer.hash, own.hash);
    outer.hasPromise |= own.hasPromise || entry.promiseClass != 0;
  }
}

void EqualOpTracker::settle(const PassAccount &pass) {
  const Snapshot &snapshot = pass.snapshot;
  if (!snapshot.hasChanged())
    return;
  // Null where several ops are left.
  DenseMap<uint64_t, Operation *> onlySurvivor;
  for (Snapshot::Id id = 1; id < entries.size(); ++id)
    if (entries[id].wasUsed && snapshot.isAlive(id))
      if (auto [slot, isNew] =
              onlySurvivor.try_emplace(getNumber(id), entries[id].op);
          !isNew)
        slot->second = nullptr;
  // An op that nothing used is erased before it could be merged with.
  for (Snapshot::Id id = 1; id < entries.size(); ++id) {
    const Entry &entry = entries[id];
    if (!entry.wasUsed || snapshot.isAlive(id) ||
        !(snapshot.isAlive(entry.parent) || survivors.contains(entry.parent)))
      continue;
    Snapshot::Successor survivor = snapshot.getReplacement(id);
    if (Operation *only = onlySurvivor.lookup(getNumber(id));
        only && !survivor.op)
      survivor = {only, snapshot.getMergeMode(id, only)};
    if (!survivor.op) {
      SmallVectorImpl<unsigned> &classes = unaccounted[getNumber(id)];
      if (classes.size() < 2 &&
          !llvm::is_contained(classes, entry.promiseClass))
        classes.push_back(entry.promiseClass);
      // A guess serves for what is no promise.
      survivor = snapshot.getSuccessor(id);
    }
    survivors[id] = survivor;
  }
}

bool EqualOpTracker::isInDoubt(Snapshot::Id id) const {
  auto found = unaccounted.find(getNumber(id));
  return found != unaccounted.end() &&
         (found->second.size() > 1 ||
          found->second.front() != entries[id].promiseClass);
}
