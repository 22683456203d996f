//===- Guards.cpp - The conditions that an op runs under ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Guards.h"

#include "md/Dialect/MD/IR/Carriers.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static bool isAlwaysEntered(Operation *op) {
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  return !dims.empty() && llvm::all_of(dims, [](const LoopDim &dim) {
    return dim.tripCount.value_or(0) != 0;
  });
}

unsigned GuardTracker::getGuard(Block *block, Watcher &watcher) {
  if (auto known = guardOfBlock.find(block); known != guardOfBlock.end())
    return known->second;
  unsigned guard = kNone;
  auto add = [&](Guard inner) {
    guard = guards.size();
    guards.push_back(inner);
  };
  bool keepsGuards = watcher.traits.keepsGuards;
  Operation *parent = block->getParentOp();
  if (parent != watcher.root && watcher.roles.get(parent) != Role::Symbol)
    add({watcher.watch(parent), getGuard(parent->getBlock(), watcher),
         /*isBlock=*/false, !keepsGuards && isAlwaysEntered(parent)});

  if (!keepsGuards && !block->getParent()->hasOneBlock()) {
    // Every block is watched, to tell which one an op has gone to.
    if (!blockEnds.contains(watcher.watch(&block->back())))
      for (Block &other : *block->getParent())
        blockEnds.insert(watcher.watch(&other.back()));
    add({watcher.watch(&block->back()), guard, /*isBlock=*/true});
  }
  return guardOfBlock[block] = guard;
}

void GuardTracker::watch(const Record &record, Watcher &watcher) {
  // A lowering moves nothing out of its guard.
  if (watcher.traits.isLowering)
    return;
  assert(guardOfRecord.size() == record.index && "each record is watched");
  guardOfRecord.push_back(record.role == Role::Symbol
                              ? kNone
                              : getGuard(record.op->getBlock(), watcher));
}

/// Whether `op` is in a block that was another than the guard's, which remains.
bool GuardTracker::hasLeftBlock(const Guard &guard, Operation *op,
                                const PassAccount &pass) const {
  ArrayRef<Occurrence> ends = pass.find(guard.token);
  if (ends.size() != 1)
    return false;
  Operation *holder =
      ends.front().op->getParentRegion()->findAncestorOpInRegion(*op);
  return holder && holder->getBlock() != ends.front().op->getBlock() &&
         llvm::any_of(pass.tokens.getTokensOn(&holder->getBlock()->back()),
                      [&](Token token) { return blockEnds.contains(token); });
}

/// Whether `op` has gone into an op that was there, and did not hold it.
bool GuardTracker::isSunk(unsigned guard, Operation *op,
                          const PassAccount &pass) const {
  while (guard != kNone && guards[guard].isBlock)
    guard = guards[guard].outer;
  Operation *parent = op->getParentOp();
  if (parent == pass.root || pass.getRole(parent) == Role::Symbol)
    return false;
  for (; guard != kNone; guard = guards[guard].outer)
    if (pass.tokens.isOn(guards[guard].token, parent))
      return false;
  return pass.snapshot.isOld(parent) && !pass.tokens.sawInlining();
}

GuardTracker::Verdict GuardTracker::judge(const Record &record, Operation *op,
                                          const PassAccount &pass) const {
  if (guardOfRecord.empty() || record.role == Role::Symbol ||
      !pass.snapshot.hasChanged())
    return {};
  auto findHolder = [&](Token token, Operation *nested) {
    while (nested && !pass.tokens.isOn(token, nested))
      nested = nested == pass.root ? nullptr : nested->getParentOp();
    return nested;
  };

  Verdict verdict;
  unsigned innermost = guardOfRecord[record.index];
  for (unsigned index = innermost; index != kNone;
       index = guards[index].outer) {
    const Guard &guard = guards[index];
    if (guard.isBlock) {
      if (hasLeftBlock(guard, op, pass))
        return {Motion::Hoisted};
      continue;
    }
    if (Operation *holder = findHolder(guard.token, op)) {
      // An outlined body runs when it is called, where the guard was.
      if (pass.getRole(holder) == Role::Symbol)
        break;
      verdict.isUnproven |= !pass.traits.keepsGuards &&
                            !guard.isAlwaysEntered && isAlwaysEntered(holder);
      continue;
    }

    auto isLeftAs = [&](bool (*test)(Operation *)) {
      return llvm::any_of(pass.find(guard.token),
                          [&](const Occurrence &at) { return test(at.op); });
    };
    // A copy outside is an iteration that was peeled off, or a branch folded.
    auto isCopyInside = [&] {
      return llvm::any_of(pass.find(record.token), [&](const Occurrence &at) {
        return findHolder(guard.token, at.op);
      });
    };
    if (isLeftAs([](Operation *left) { return left->getNumRegions() != 0; })) {
      if (!isCopyInside())
        return {Motion::Hoisted};
    } else if (isLeftAs(
                   [](Operation *left) { return left->hasSuccessors(); })) {
      continue;
    }
    verdict.isUnproven |= !pass.traits.keepsGuards && !guard.isAlwaysEntered;
  }
  if (isSunk(innermost, op, pass))
    verdict.motion = Motion::Sunk;
  return verdict;
}
