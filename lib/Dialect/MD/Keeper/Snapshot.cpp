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

void md::detail::collectOps(Operation *root, std::vector<Operation *> &ops) {
  ops.push_back(root);
  for (Region &region : root->getRegions())
    for (Block &block : region)
      for (Operation &op : block) {
        if (op.getNumRegions() == 0)
          ops.push_back(&op);
        else
          collectOps(&op, ops);
      }
}

void Snapshot::noteEffect(Id id, DenseMap<Block *, unsigned> &effectsOfBlock) {
  Operation *op = entries[id].op;
  auto [slot, isNew] =
      effectsOfBlock.try_emplace(op->getBlock(), effects.size());
  if (isNew)
    effects.push_back({llvm::hash_value(op->getParentRegion()), {}});
  Effects &block = effects[entries[id].effectsIndex = slot->second];
  block.hash =
      llvm::hash_combine(block.hash, op->getName(), op->hashProperties(),
                         llvm::hash_combine_range(op->getSuccessors()));
  block.ops.push_back(id);
}

void Snapshot::take(ArrayRef<Operation *> ops, const Tokens &tokens,
                    bool findsMerges) {
  entries.reserve(ops.size());
  DenseMap<Block *, unsigned> effectsOfBlock;
  for (Operation *op : ops) {
    Entry &entry = entries.emplace_back(
        Entry{op, op->getBlock(), op->getName(), tokens.getOriginalLoc(op)});
    if (!findsMerges || op == ops.front())
      continue;
    if (op->getNumOperands() != 0) {
      entry.input = op->getOperand(0);
      entry.inputOp = entry.input.getDefiningOp();
    }
    if (op->getNumResults() != 0 && !op->getResult(0).use_empty()) {
      OpOperand &use = *op->getResult(0).use_begin();
      entry.user = use.getOwner();
      entry.operandNumber = use.getOperandNumber();
    }
    if (!entry.block->hasNoPredecessors() &&
        (!op->getNextNode() ||
         !op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>()))
      noteEffect(entries.size() - 1, effectsOfBlock);
  }
}

void Snapshot::compare(ArrayRef<Operation *> ops) {
  current = ops;
  changed = !llvm::equal(entries, ops, [](const Entry &entry, Operation *op) {
    return entry.op == op && entry.name == op->getName();
  });
}

void Snapshot::index() {
  if (!ids.empty())
    return;
  ids.reserve(entries.size());
  for (auto [id, entry] : llvm::enumerate(entries))
    ids[entry.op] = id;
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
bool Snapshot::hasSameInput(const Entry &entry, Operation *op) {
  if (!entry.input)
    return op->getNumOperands() == 0;
  if (llvm::is_contained(op->getOperands(), entry.input))
    return true;
  auto found = ids.find(entry.inputOp);
  return found != ids.end() && !alive[found->second];
}

Snapshot::Successor Snapshot::followUse(const Entry &entry, Successor user) {
  if (!user.op || entry.operandNumber >= user.op->getNumOperands())
    return {};
  Operation *op = user.op->getOperand(entry.operandNumber).getDefiningOp();
  if (!op || op->getName() != entry.name)
    return {};
  if (user.mode == MergeMode::Alternatives &&
      op->getBlock() == user.op->getBlock())
    return {op, MergeMode::Alternatives};
  if (!hasSameInput(entry, op))
    return {};
  return {op, op->getBlock() == entry.block ? MergeMode::Together
                                            : MergeMode::Dominated};
}

Snapshot::Successor Snapshot::findTwin(Id id) {
  if (entries[id].effectsIndex == kNone)
    return {};
  // A block that only forwards is bypassed, not merged.
  auto isLeft = [&](const Effects &block) { return alive[block.ops.front()]; };
  const Effects &block = effects[entries[id].effectsIndex];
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
  return alive[other] ? Successor{entries[other].op, MergeMode::Alternatives}
                      : Successor();
}

Snapshot::Successor Snapshot::getSuccessor(Id id) {
  index();
  // Go from user to user until one is alive, then back again. An entry without
  // an answer yet ends a cycle.
  SmallVector<Id> path;
  Successor known;
  while (true) {
    if (alive[id]) {
      known = {entries[id].op};
      break;
    }
    auto [slot, isNew] = successors.try_emplace(id);
    if (!isNew) {
      known = slot->second;
      break;
    }
    path.push_back(id);
    auto next = ids.find(entries[id].user);
    if (next == ids.end())
      break;
    id = next->second;
  }
  for (Id step : llvm::reverse(path)) {
    Successor twin = findTwin(step);
    known = followUse(entries[step], known);
    successors[step] = known = known.op && known.op != twin.op ? known : twin;
  }
  return known;
}
