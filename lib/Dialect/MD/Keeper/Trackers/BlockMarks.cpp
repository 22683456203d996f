//===- BlockMarks.cpp - Marks that stay with their block ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BlockMarks.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

void BlockMarkTracker::place(const Record &record, const GuardTracker &guards,
                             const Placing &placing) const {
  const PassAccount &pass = placing.pass;
  Placement &placement = placing.placement;
  Metadata marks;
  marks.set(Family::BlockMark, record.getMetadata().get(Family::BlockMark));

  // Copies of the op are each in a copy of the block. Of the ops that it was
  // lowered to, the first is in the block itself.
  SmallVector<Operation *, 1> holders;
  Operation *first = nullptr;
  for (const Occurrence &occurrence : pass.find(record.token)) {
    if (occurrence.op->getName() == pass.snapshot.getName(record.id) &&
        (holders.empty() || !holders.back()->isAncestor(occurrence.op)))
      holders.push_back(occurrence.op);
    if (!first && !occurrence.op->hasTrait<OpTrait::ConstantLike>())
      first = occurrence.op;
  }
  if (first && (holders.empty() || first->isProperAncestor(holders[0])))
    holders = {first};

  if (holders.empty() ||
      guards.judge(record, holders.front(), pass).motion != Motion::None) {
    ArrayRef<Occurrence> ends = pass.find(*blockEnds.find(record));
    if (ends.empty())
      return placement.noteErased(record);
    holders = {ends.back().op};
  }
  for (Operation *holder : holders)
    placement.give(record, holder, marks);
}
