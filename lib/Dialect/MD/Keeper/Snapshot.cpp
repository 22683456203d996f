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

Snapshot::Snapshot(Operation *root, bool findsMerges, size_t expectedSize)
    : findsMerges(findsMerges) {
  ops.reserve(expectedSize);
  entries.reserve(expectedSize);
  ops.push_back(root);
  entries.push_back({root->getName(), root->getLoc()});
  if (findsMerges) {
    links.reserve(expectedSize);
    links.emplace_back();
  }
}

void Snapshot::noteEffect(Id id) {
  Operation *op = ops[id];
  auto [slot, isNew] =
      effectsOfBlock.try_emplace(op->getBlock(), effects.size());
  if (isNew)
    effects.push_back({llvm::hash_value(op->getParentRegion()), {}});
  Effects &block = effects[links[id].effectsIndex = slot->second];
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
  if (!added.block->hasNoPredecessors() &&
      (!op->getNextNode() ||
       !op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>()))
    noteEffect(links.size() - 1);
}

void Snapshot::index() {
  if (!ids.empty())
    return;
  ids.reserve(entries.size());
  for (auto [id, op] : llvm::enumerate(ops))
    ids[op] = id;
  // A new op may have the address of a dead one.
  alive.resize(entries.size());
  for (Operation *op : current)
    if (auto found = ids.find(op); found != ids.end())
      alive[found->second] = entries[found->second].name == op->getName() &&
                             entries[found->second].loc == op->getLoc();
}

bool Snapshot::isAlive(Id id) {
  if (!changed && entries[id].loc == current[id]->getLoc())
    return true;
  index();
  return alive[id];
}

bool Snapshot::isOld(Operation *op) {
  index();
  auto found = ids.find(op);
  return found != ids.end() && alive[found->second];
}

/// Tells an op that computes the same from one that an op was folded to, or one
/// that has only taken its place among a user's operands.
bool Snapshot::hasSameInput(const Links &former, Operation *op) {
  if (!former.input)
    return op->getNumOperands() == 0;
  if (llvm::is_contained(op->getOperands(), former.input))
    return true;
  auto found = ids.find(former.inputOp);
  return found != ids.end() && !alive[found->second];
}

Snapshot::Successor Snapshot::followUse(Id id, Successor user) {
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
  return {op, op->getBlock() == former.block ? MergeMode::Together
                                             : MergeMode::Dominated};
}

Snapshot::Successor Snapshot::findTwin(Id id) {
  if (links[id].effectsIndex == kNone)
    return {};
  // A block that only forwards is bypassed, not merged.
  auto isLeft = [&](const Effects &block) { return alive[block.ops.front()]; };
  const Effects &block = effects[links[id].effectsIndex];
  if (isLeft(block) || (block.ops.size() == 1 &&
                        entries[id].name.getStringRef().ends_with(".br")))
    return {};
  if (survivors.empty())
    for (const Effects &other : effects)
      if (const Effects *&survivor = survivors[other.hash];
          !survivor && isLeft(other))
        survivor = &other;

  const Effects *twin = survivors.lookup(block.hash);
  if (!twin || twin->ops.size() != block.ops.size())
    return {};
  Id other = twin->ops[llvm::lower_bound(block.ops, id) - block.ops.begin()];
  return alive[other] ? Successor{ops[other], MergeMode::Alternatives}
                      : Successor();
}

Snapshot::Successor Snapshot::getSuccessor(Id id) {
  index();
  if (!findsMerges)
    return {alive[id] ? ops[id] : nullptr};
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
