//===- Arrivals.cpp - Giving items to ops, and telling of it --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Session.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

void Session::drop(Record &record, Metadata &metadata, const Twine &reason,
                   function_ref<bool(const Item &)> isLost, Fate fate) {
  metadata.update([&](Family family, NamedAttribute item) -> Attribute {
    if (!isLost(Item(family, item, *record.summary->kinds)))
      return item.getValue();
    if (llvm::none_of(record.notes, [&](const Note &note) {
          return note.family == family && note.key == item.getName();
        }))
      record.notes.push_back({family, item.getName(), fate, reason.str()});
    return {};
  });
}

void Session::noteGone(Record &record, Fate fate, const Twine &reason) {
  record.notes.push_back({Family::Prof, StringAttr(), fate, reason.str()});
}

void Session::noteErased(Record &record) {
  StringRef name = snapshot.getName(record.id).getStringRef();
  if (traits.isLowering && !record.wasDead)
    noteGone(record, Fate::Dropped, "no op is left of '" + name + "'");
  else
    noteGone(record, Fate::Erased, "'" + name + "' is gone");
}

void Session::give(Record &record, Operation *op, Metadata metadata,
                   unsigned dim, unsigned sourceDim,
                   std::optional<MergeMode> merge) {
  const Summary &summary = *record.summary;
  if (summary.hasFact && traits.keeps != FactsKept::All)
    drop(record, metadata, "the pass is not known to keep this fact true",
         [&](const Item &item) {
           return item.getNature() == Nature::Fact &&
                  (traits.keeps == FactsKept::None ||
                   !item.isAboutValuesOnly());
         });

  if (summary.namesSymbols)
    drop(record, metadata, "a symbol that it names is gone",
         [&](const Item &item) {
           return item.getValue()
               .walk([&](FlatSymbolRefAttr symbol) {
                 return symbols.contains(symbol.getAttr())
                            ? WalkResult::advance()
                            : WalkResult::interrupt();
               })
               .wasInterrupted();
         });

  // Even an op of the same name may have other types, or have lost its body.
  if (summary.hasFact || summary.hasProfile ||
      op->getName() != snapshot.getName(record.id))
    drop(record, metadata,
         "it cannot sit on '" + op->getName().getStringRef() + "'",
         [&](const Item &item) {
           return failed(
               summary.kinds->verifyCarrier(nullptr, op, item.family, item));
         });

  addArrival({op, metadata, &record, dim, sourceDim, merge});
}

void Session::addArrival(Arrival arrival) {
  unsigned index = arrivals.size();
  auto [ends, isNew] = arrivalsAt.try_emplace(arrival.op, index, index);
  if (!isNew)
    arrivals[std::exchange(ends->second.second, index)].next = index;
  arrival.isFirst = isNew;
  arrivals.push_back(arrival);
}

/// Replaces the metadata of each arrival at one op by what the op ends up with,
/// and puts that on the op.
void Session::deliver(unsigned first) {
  Arrival &head = arrivals[first];
  Operation *op = head.op;
  const Summary &summary = *head.from->summary;
  unsigned numDims = countDims(op);
  if (head.next == 0 && !head.merge && numDims == 1 &&
      head.metadata == summary.metadata &&
      op->getRawDictionaryAttrs() == summary.bareAttrs)
    return op->setDiscardableAttrs(summary.attrs);

  SmallVector<Arrival *, 2> all = {&head};
  while (all.back()->next != 0)
    all.push_back(&arrivals[all.back()->next]);

  // Block marks and the like come from other ops, and take no part in a merge.
  const KindTable &kinds = *summary.kinds;
  SmallVector<Metadata, 2> dims(numDims);
  SmallVector<bool, 2> isMerged(numDims, false);
  for (Arrival *arrival : all)
    if (!arrival->merge)
      dims[arrival->dim] = kinds.unite(dims[arrival->dim], arrival->metadata);
  for (Arrival *arrival : all) {
    if (!arrival->merge)
      continue;
    Metadata &metadata = dims[arrival->dim];
    metadata = kinds.combine(metadata, arrival->metadata, *arrival->merge);
    isMerged[arrival->dim] = true;
  }
  for (Arrival *arrival : all) {
    arrival->metadata = dims[arrival->dim];
    arrival->wasMerged = isMerged[arrival->dim];
  }

  Metadata metadata = dims.back();
  if (numDims > 1) {
    SmallVector<LoopAttr, 2> bags;
    for (Metadata &dim : dims) {
      SetAttr bag = dim.get(Family::Loop);
      bags.push_back(bag ? cast<LoopAttr>(bag)
                         : LoopAttr::getEmpty(op->getContext()));
      dim.set(Family::Loop, nullptr);
      if (&dim != &dims.back())
        metadata = kinds.unite(metadata, dim);
    }
    metadata.set(Family::Loop, LoopAttr::joinDimensions(bags));
  }
  // What the pass itself has put on the op comes first.
  if (op->getRawDictionaryAttrs() != summary.bareAttrs)
    metadata = kinds.unite(Metadata::of(op), metadata);
  if (metadata == summary.metadata &&
      op->getRawDictionaryAttrs() == summary.bareAttrs)
    op->setDiscardableAttrs(summary.attrs);
  else
    metadata.applyTo(op);
}

void Session::report(const Record &record, AuditLog &log) {
  ArrayRef<Arrival> mine =
      ArrayRef(arrivals).slice(record.firstArrival, record.numArrivals);
  if (record.notes.empty() && mine.size() == 1 && !log.wants(Fate::Moved) &&
      mine.front().metadata == record.getMetadata())
    return;

  SmallVector<std::pair<NamedAttribute, Fate>> told;
  auto tell = [&](Fate fate, Family family, NamedAttribute item,
                  const Twine &reason) {
    // Each dimension of a nest has `parallel`.
    if (item.getName() == keys::kParallel) {
      if (llvm::is_contained(told, std::pair(item, fate)))
        return;
      told.emplace_back(item, fate);
    }
    log.add(fate, snapshot.getLoc(record.id), family, item, pass, reason);
  };

  Operation *self = findSelf(record);
  auto reportItem = [&](unsigned dim, Family family, NamedAttribute item) {
    const Note *gone = nullptr;
    for (const Note &note : record.notes) {
      if (note.key == item.getName() && note.family == family)
        return tell(note.fate, family, item, note.reason);
      gone = note.key ? gone : &note;
    }
    bool wasMerged = false;
    const Arrival *moved = nullptr, *kept = nullptr;
    for (const Arrival &arrival : mine) {
      if (arrival.sourceDim != dim && family != Family::BlockMark)
        continue;
      wasMerged |= arrival.wasMerged;
      Attribute value = arrival.metadata.lookup(family, item.getName());
      if (!value)
        continue;
      if (arrival.wasMerged)
        return tell(Fate::Merged, family, item,
                    "its op and another became one");
      if (value != item.getValue())
        return tell(Fate::Rescaled, family, item,
                    "it is now " +
                        describeItem(family, {item.getName(), value}));
      kept = &arrival;
      if (record.role == Role::Symbol
              ? arrival.op->getName() != snapshot.getName(record.id)
              : arrival.op != self)
        moved = &arrival;
    }
    if (moved)
      tell(Fate::Moved, family, item,
           "it is now on '" + moved->op->getName().getStringRef() + "'");
    else if (!kept && gone)
      tell(gone->fate, family, item, gone->reason);
    else if (!kept)
      tell(Fate::Dropped, family, item,
           wasMerged ? "its op was merged with one that it is not true of"
                     : "the op that it would go to has metadata against it");
  };

  ArrayRef<Metadata> dims = record.loop ? ArrayRef(record.loop->metadata)
                                        : ArrayRef(record.getMetadata());
  for (unsigned dim = 0; dim < dims.size(); ++dim)
    dims[dim].forEach([&](Family family, NamedAttribute item) {
      reportItem(dim, family, item);
    });
  if (record.loop)
    for (NamedAttribute item : record.getMetadata().getItems(Family::BlockMark))
      reportItem(0, Family::BlockMark, item);
}
