//===- Report.cpp - Telling what became of each item ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Placement.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// Nothing if the item is where it was, as it was.
std::optional<std::pair<Fate, std::string>>
Placement::getFate(const Record &record, unsigned dim, const Item &item) const {
  const Outcome &outcome = outcomes[record.index];
  const Note *gone = nullptr;
  for (const Note &note : outcome.notes) {
    if (note.key == item.getName() && note.family == item.family)
      return {{note.fate, note.reason}};
    gone = note.key ? gone : &note;
  }

  Operation *self = pass.findSelf(record.token, record.id);
  bool wasMerged = false, isKept = false;
  Operation *movedTo = nullptr;
  for (const Assignment &assignment :
       ArrayRef(assignments)
           .slice(outcome.firstAssignment, outcome.numAssignments)) {
    if (assignment.sourceDim != dim && item.family != Family::BlockMark)
      continue;
    wasMerged |= assignment.wasMerged;
    Attribute value = assignment.metadata.lookup(item.family, item.getName());
    if (!value)
      continue;
    if (assignment.wasMerged)
      return {{Fate::Merged, "its op and another became one"}};
    if (value != item.getValue())
      return {
          {Fate::Rescaled,
           "it is now " + describeItem(item.family, {item.getName(), value})}};
    isKept = true;
    if (record.role == Role::Symbol
            ? assignment.op->getName() != pass.snapshot.getName(record.id)
            : assignment.op != self ||
                  (assignment.dim != dim && item.family == Family::Loop))
      movedTo = assignment.op;
  }

  if (movedTo && movedTo == self)
    return {{Fate::Moved, "its dimension has another position"}};
  if (movedTo)
    return {
        {Fate::Moved,
         ("it is now on '" + movedTo->getName().getStringRef() + "'").str()}};
  if (isKept)
    return std::nullopt;
  if (gone)
    return {{gone->fate, gone->reason}};
  return {{Fate::Dropped,
           wasMerged ? "its op was merged with one that it is not true of"
                     : "the op that it would go to has metadata against it"}};
}

void Placement::report(const Record &record, ArrayRef<Metadata> dims,
                       AuditLog &log) const {
  const Outcome &outcome = outcomes[record.index];
  if (outcome.notes.empty() && outcome.numAssignments == 1 &&
      !log.wants(Fate::Moved) &&
      assignments[outcome.firstAssignment].metadata == record.getMetadata())
    return;

  // An item that addresses every dimension of a nest is told of once.
  SmallVector<std::pair<NamedAttribute, Fate>> told;
  auto tell = [&](unsigned dim, Family family, NamedAttribute item) {
    auto fate = getFate(record, dim, Item(family, item, record.getKinds()));
    if (!fate || llvm::is_contained(told, std::pair(item, fate->first)))
      return;
    if (dim + 1 < dims.size())
      told.emplace_back(item, fate->first);
    log.add(fate->first, pass.snapshot.getLoc(record.id), family, item,
            pass.name, fate->second);
  };
  for (unsigned dim = 0; dim < dims.size(); ++dim)
    dims[dim].forEach(
        [&](Family family, NamedAttribute item) { tell(dim, family, item); });
}
