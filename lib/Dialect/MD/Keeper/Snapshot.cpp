//===- Snapshot.cpp - Finding the op that absorbed another ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snapshot.h"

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

void Snapshot::take(ArrayRef<Operation *> ops, const Tokens &tokens) {
  using Link = Entry::Link;
  entries.reserve(ops.size());
  for (Operation *op : ops) {
    Block *block = op->getBlock();
    Entry entry = {op,         block, op->getName(), tokens.getOriginalLoc(op),
                   Link::None, 0,     nullptr,       nullptr,
                   nullptr};
    if (op->getNumOperands() != 0) {
      entry.first = op->getOperand(0).getAsOpaquePointer();
      entry.firstOp = op->getOperand(0).getDefiningOp();
    }
    if (op->getNumResults() != 0 && !op->getResult(0).use_empty()) {
      OpOperand &use = *op->getResult(0).use_begin();
      entry.link = Link::Operand;
      entry.from = use.getOwner();
      entry.index = use.getOperandNumber();
    } else if (op != ops.front() && !block->hasNoPredecessors()) {
      // Identical blocks get merged, with the ops that nothing uses.
      entry.link = Link::Previous;
      entry.from = op->getNextNode();
      if (!entry.from) {
        BlockOperand &edge = *block->use_begin();
        entry.link = Link::Successor;
        entry.from = edge.getOwner();
        entry.index = edge.getOperandNumber();
        entry.first = op->hasSuccessors() ? op->getSuccessor(0) : nullptr;
      }
    }
    entries.push_back(entry);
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
  if (!entry.first)
    return op->getNumOperands() == 0;
  if (llvm::is_contained(op->getOperands(),
                         Value::getFromOpaquePointer(entry.first)))
    return true;
  auto found = ids.find(entry.firstOp);
  return found != ids.end() && !alive[found->second];
}

Snapshot::Successor Snapshot::follow(const Entry &entry, Successor from) {
  if (!from.op)
    return {};
  bool inMergedBlock = from.mode == MergeMode::Alternatives;
  Operation *op = nullptr;
  switch (entry.link) {
  case Entry::Link::None:
    break;
  case Entry::Link::Operand:
    if (entry.index < from.op->getNumOperands())
      op = from.op->getOperand(entry.index).getDefiningOp();
    inMergedBlock &= op && op->getBlock() == from.op->getBlock();
    if (op && !inMergedBlock && !hasSameInput(entry, op))
      return {};
    break;
  case Entry::Link::Previous:
    op = inMergedBlock ? from.op->getPrevNode() : nullptr;
    break;
  case Entry::Link::Successor:
    if (entry.index >= from.op->getNumSuccessors())
      return {};
    op = &from.op->getSuccessor(entry.index)->back();
    // A block that only forwarded is bypassed, not merged.
    if (op->getBlock() == entry.block || !isOld(op) ||
        entry.first != (op->hasSuccessors() ? op->getSuccessor(0) : nullptr))
      return {};
    inMergedBlock = true;
    break;
  }
  if (!op || op->getName() != entry.name)
    return {};
  if (inMergedBlock)
    return {op, MergeMode::Alternatives};
  return {op, op->getBlock() == entry.block ? MergeMode::Together
                                            : MergeMode::Dominated};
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
    auto next = ids.find(entries[id].from);
    if (next == ids.end())
      break;
    id = next->second;
  }
  for (Id step : llvm::reverse(path))
    known = successors[step] = follow(entries[step], known);
  return known;
}
