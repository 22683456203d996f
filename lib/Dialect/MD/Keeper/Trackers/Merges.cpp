//===- Merges.cpp - Ops that have become one ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Merges.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static unsigned getBit(Role role) { return 1U << static_cast<unsigned>(role); }

/// A name outlasts the rebuilding of a function.
static StringAttr getFunctionName(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function ? function.getNameAttr() : nullptr;
}

MergeTracker::MergeTracker(MLIRContext *context, const PassTraits &traits,
                           bool isVisible)
    : isVisible(isVisible), standIns(context) {
  if (traits.mergesEqualOps)
    equalOps.emplace();
}

void MergeTracker::hide(const Record &record) {
  const Summary &summary = *record.summary;
  if (summary.promiseClass != 0 && !equalOps)
    standIns.put(record.op, summary.bareAttrs, summary.promiseClass);
  else
    record.op->setDiscardableAttrs(summary.bareAttrs);
}

void MergeTracker::watchBlock(Operation *op, Snapshot::Id id, Location loc,
                              Watcher &watcher) {
  if (!op->getPrevNode()) {
    Block *previous = op->getBlock()->getPrevNode();
    bool followsSibling = previous && !previous->hasNoPredecessors() &&
                          blocks.back().last + 1 == id;
    openBlocks.push_back(blocks.size());
    blocks.push_back(
        {id,
         id,
         followsSibling ? blocks.back().function : getFunctionName(op),
         {}});
  }
  BlockEntry &block = blocks[openBlocks.back()];
  // The pass may put what a region holds in its place.
  block.roles |= op->getNumRegions() != 0 ? ~0U : getBit(watcher.roles.get(op));
  if (!op->getNextNode()) {
    block.last = id;
    block.end = loc;
    openBlocks.pop_back();
  }
}

void MergeTracker::finishWatching() {
  if (equalOps && !isVisible)
    equalOps->forEachRegionOp([&](Operation *op, uint64_t contents) {
      standIns.put(op, op->getRawDictionaryAttrs(), contents);
    });
}

void MergeTracker::settle(const PassAccount &pass) {
  if (equalOps)
    equalOps->settle(pass);
  mayHaveMerged = pass.traits.mergesEqualOps;

  // Merging two blocks leaves one terminator, with the location of one. Mostly
  // they are all still there, in their order.
  if (!blocks.empty() && pass.snapshot.hasChanged()) {
    SmallVector<LocationAttr> ends;
    for (Operation *op : pass.snapshot.getCurrentOps())
      if (op != pass.root && !op->getNextNode() &&
          !op->getBlock()->hasNoPredecessors())
        ends.push_back(op->getLoc());
    auto getEnd = [](const BlockEntry &block) { return block.end; };
    DenseMap<Attribute, int> missing;
    if (!llvm::equal(ends, llvm::map_range(blocks, getEnd))) {
      for (const BlockEntry &block : blocks)
        ++missing[block.end];
      for (LocationAttr end : ends)
        --missing[end];
    }
    // A block that was joined to the one before it has kept its ops. Without a
    // location, a new op at the address of an old one would pass for it.
    auto isLeft = [&](Snapshot::Id id) {
      return pass.snapshot.isAlive(id) &&
             !isa<UnknownLoc>(pass.snapshot.getLoc(id)) &&
             !pass.snapshot.getName(id).hasTrait<OpTrait::ConstantLike>();
    };
    for (const BlockEntry &block : blocks) {
      if (missing.lookup(block.end) <= 0 ||
          llvm::any_of(llvm::seq(block.first, block.last + 1), isLeft))
        continue;
      vanishedRoles[block.function] |= block.roles;
      allVanishedRoles |= block.roles;
      mayHaveMerged = true;
    }
  }
}

bool MergeTracker::hadStandIn(const Record &record, Operation *op) const {
  if (!std::exchange(isSorted, true))
    llvm::sort(stoodIn);
  return llvm::binary_search(
      stoodIn, std::pair(op, uint64_t(record.summary->promiseClass)));
}

bool MergeTracker::isSelfOrCopy(const Record &record, Operation *op) const {
  return equalOps || (isVisible ? op == record.op : hadStandIn(record, op));
}

bool MergeTracker::isInDoubtOfMerge(const Record &record, Operation *op,
                                    const PassAccount &pass) const {
  if (equalOps)
    return equalOps->isInDoubt(record.id);
  if (record.role == Role::Symbol || hadStandIn(record, op) ||
      (isVisible && op == record.op && pass.snapshot.isAlive(record.id)))
    return false;
  if (pass.traits.mergesEqualOps)
    return true;
  unsigned suspects = getBit(record.role) | getBit(pass.getRole(op));
  // Latches are bypassed all the time, and their tracker knows which branches
  // lead to the header. What matters is the work that may have joined the loop.
  if (record.role != Role::Loop && record.getMetadata().get(Family::Loop))
    suspects = ~(getBit(Role::Jump) | getBit(Role::Choice) |
                 getBit(Role::Terminator) | getBit(Role::Other));
  // An inlined op may have been merged before it came, or with a whole callee.
  if (pass.tokens.sawInlining())
    return allVanishedRoles & (suspects | getBit(Role::Call));
  return vanishedRoles.lookup(getFunctionName(op)) & suspects;
}

SmallVector<Snapshot::Successor>
MergeTracker::findAbsorbers(ArrayRef<Record> records,
                            const PassAccount &pass) const {
  const Snapshot &snapshot = pass.snapshot;
  SmallVector<Snapshot::Successor> absorbers;
  if (!snapshot.hasChanged() || (pass.traits.isLowering && !mayHaveMerged))
    return absorbers;
  SmallPtrSet<const void *, 16> names;
  for (const Record &record : records)
    if (!record.summary->hasOnlyMarks)
      names.insert(snapshot.getName(record.id).getAsOpaquePointer());
  if (names.empty())
    return absorbers;

  for (Snapshot::Id id = 0; id < snapshot.size(); ++id) {
    if (!records.empty() && records.front().id == id) {
      records = records.drop_front();
      continue;
    }
    if (!names.contains(snapshot.getName(id).getAsOpaquePointer()) ||
        snapshot.isAlive(id))
      continue;
    Snapshot::Successor successor = getSuccessor(id, pass);
    if (successor.op && snapshot.isOld(successor.op))
      absorbers.push_back(successor);
  }
  return absorbers;
}
