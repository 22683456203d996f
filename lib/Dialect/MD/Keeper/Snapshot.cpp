//===- Snapshot.cpp - Finding the op that absorbed another ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snapshot.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

Snapshot::Snapshot(Operation *root, Rewrites rewrites, size_t expectedSize)
    : rewrites(rewrites) {
  ops.reserve(expectedSize);
  entries.reserve(expectedSize);
  ops.push_back(root);
  entries.push_back({root->getName(), root->getLoc()});
  if (rewrites != Rewrites::Lowering) {
    links.reserve(expectedSize);
    links.emplace_back();
  }
}

void Snapshot::noteEffect(Id id) {
  Operation *op = ops[id];
  if (op->getNextNode() && op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>())
    return;
  auto [slot, isNew] =
      effectsOfBlock.try_emplace(op->getBlock(), effects.size());
  if (isNew)
    effects.push_back({llvm::hash_value(op->getParentRegion()), {}});
  Effects &block = effects[slot->second];
  block.hash =
      llvm::hash_combine(block.hash, op->getName(), op->hashProperties(),
                         llvm::hash_combine_range(op->getSuccessors()));
  block.ops.push_back(id);
}

void Snapshot::addLinks(Operation *op) {
  Links &added = links.emplace_back();
  added.block = op->getBlock();
  if (op->getNumOperands() != 0) {
    added.input = op->getOperand(0);
    added.inputOp = added.input.getDefiningOp();
  }
  if (op->getNumResults() != 0 && !op->getResult(0).use_empty()) {
    OpOperand &use = *op->getResult(0).use_begin();
    added.user = use.getOwner();
    added.operandNumber = use.getOperandNumber();
  }
}

void Snapshot::index() const {
  if (!ids.empty())
    return;
  ids.reserve(entries.size());
  for (auto [id, op] : llvm::enumerate(ops))
    ids[op] = id;
  // A new op may have the address of a dead one.
  alive.resize(entries.size());
  for (Operation *op : current)
    if (auto found = ids.find(op); found != ids.end())
      alive[found->second] = rewrites == Rewrites::ErasingOnly ||
                             (entries[found->second].name == op->getName() &&
                              entries[found->second].loc == op->getLoc());
}

bool Snapshot::isAlive(Id id) const {
  if (!changed && entries[id].loc == current[id]->getLoc())
    return true;
  index();
  return alive[id];
}

bool Snapshot::isOld(Operation *op) const {
  index();
  auto found = ids.find(op);
  return found != ids.end() && alive[found->second];
}

/// Tells an op that computes the same from one that an op was folded to, or one
/// that has only taken its place among a user's operands.
bool Snapshot::hasSameInput(const Links &former, Operation *op) const {
  if (!former.input)
    return op->getNumOperands() == 0;
  if (llvm::is_contained(op->getOperands(), former.input))
    return true;
  auto found = ids.find(former.inputOp);
  return found != ids.end() && !alive[found->second];
}

Snapshot::Successor Snapshot::followUse(Id id, Successor user) const {
  const Links &former = links[id];
  if (!user.op || former.operandNumber >= user.op->getNumOperands())
    return {};
  Operation *op = user.op->getOperand(former.operandNumber).getDefiningOp();
  if (!op || op->getName() != entries[id].name)
    return {};
  if (user.mode == MergeMode::Alternatives &&
      op->getBlock() == user.op->getBlock())
    return {op, MergeMode::Alternatives};
  if (!hasSameInput(former, op))
    return {};
  return {op, getMergeMode(id, op)};
}

Snapshot::Successor Snapshot::getReplacement(Id id) const {
  index();
  const Links &former = links[id];
  auto user = ids.find(former.user);
  if (user == ids.end() || !alive[user->second])
    return {};
  Operation *op = former.user->getOperand(former.operandNumber).getDefiningOp();
  return op ? Successor{op, getMergeMode(id, op)} : Successor();
}

bool Snapshot::isFolded(Id id) const {
  constexpr unsigned kMaxUsers = 32;
  if (rewrites == Rewrites::Lowering)
    return false;
  index();
  auto isNew = [&](Operation *op) {
    return op && !isOld(op) && !op->hasTrait<OpTrait::ConstantLike>();
  };
  if (!newLocs) {
    newLocs.emplace();
    for (Operation *op : llvm::make_filter_range(current, isNew))
      newLocs->insert(op->getLoc());
  }
  // Its users may have been folded with it.
  for (unsigned step = 0; step < kMaxUsers; ++step) {
    const Links &former = links[id];
    auto user = ids.find(former.user);
    if (user == ids.end())
      return false;
    id = user->second;
    if (alive[id])
      return former.operandNumber < former.user->getNumOperands() &&
             !isNew(
                 former.user->getOperand(former.operandNumber).getDefiningOp());
    if (newLocs->contains(entries[id].loc))
      return false;
  }
  return false;
}

Snapshot::Successor Snapshot::findTwin(Id id) const {
  if (!twins) {
    twins.emplace();
    DenseMap<llvm::hash_code, const Effects *> survivors;
    for (const Effects &block : effects)
      if (alive[block.ops.front()])
        survivors.try_emplace(block.hash, &block);
    for (const Effects &block : effects) {
      // A block that only forwards is bypassed, not merged.
      Id first = block.ops.front();
      const Effects *twin = survivors.lookup(block.hash);
      if (alive[first] || !twin || twin->ops.size() != block.ops.size() ||
          (block.ops.size() == 1 &&
           entries[first].name.getStringRef().ends_with(".br")))
        continue;
      for (auto [gone, left] : llvm::zip_equal(block.ops, twin->ops))
        if (alive[left])
          (*twins)[gone] = left;
    }
  }
  auto twin = twins->find(id);
  return twin == twins->end()
             ? Successor()
             : Successor{ops[twin->second], MergeMode::Alternatives};
}

Snapshot::Successor Snapshot::getSuccessor(Id id) const {
  index();
  if (rewrites == Rewrites::Lowering)
    return alive[id] ? Successor{ops[id]} : findTwin(id);
  // Go from user to user until one is alive, then back again. An entry without
  // an answer yet ends a cycle.
  SmallVector<Id> path;
  Successor known;
  while (true) {
    if (alive[id]) {
      known = {ops[id]};
      break;
    }
    auto [slot, isNew] = successors.try_emplace(id);
    if (!isNew) {
      known = slot->second;
      break;
    }
    path.push_back(id);
    auto next = ids.find(links[id].user);
    if (next == ids.end())
      break;
    id = next->second;
  }
  for (Id step : llvm::reverse(path)) {
    Successor twin = findTwin(step);
    known = followUse(step, known);
    successors[step] = known = known.op && known.op != twin.op ? known : twin;
  }
  return known;
}
