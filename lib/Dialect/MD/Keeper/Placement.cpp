//===- Placement.cpp - Giving items to ops --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Placement.h"
#include "md/Support/Capabilities.h"

#define DEBUG_TYPE "md-keeper"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

void Placement::note(const Record &record, const Item &item, Fate fate,
                     const Twine &reason) {
  LDBG() << stringifyFate(fate) << ' ' << describeItem(item.family, item)
         << " of " << pass.snapshot.getLoc(record.id) << ": " << reason;
  SmallVectorImpl<Note> &notes = outcomes[record.index].notes;
  if (llvm::none_of(notes, [&](const Note &note) {
        return note.family == item.family && note.key == item.getName();
      }))
    notes.push_back({item.family, item.getName(), fate, reason.str()});
}

void Placement::drop(const Record &record, Metadata &metadata,
                     const Twine &reason,
                     function_ref<bool(const Item &)> isLost, Fate fate) {
  metadata.update([&](Family family, NamedAttribute attr) -> Attribute {
    Item item(family, attr, record.getKinds());
    if (!isLost(item))
      return item.getValue();
    note(record, item, fate, reason);
    return {};
  });
}

void Placement::noteGone(const Record &record, Fate fate, const Twine &reason) {
  outcomes[record.index].notes.push_back(
      {Family::Prof, StringAttr(), fate, reason.str()});
}

bool Placement::isNotedGone(const Record &record) const {
  return llvm::any_of(outcomes[record.index].notes,
                      [](const Note &note) { return !note.key; });
}

void Placement::noteErased(const Record &record) {
  StringRef name = pass.snapshot.getName(record.id).getStringRef();
  if (isTrustedToErase(pass.traits) || record.wasDead ||
      pass.snapshot.isFolded(record.id))
    noteGone(record, Fate::Erased, "'" + name + "' is gone");
  else if (pass.traits.isLowering)
    noteGone(record, Fate::Dropped, "no op is left of '" + name + "'");
  else
    noteGone(record, Fate::Dropped,
             "'" + name + "' is gone, and nothing shows that its work is");
}

/// Whether `op` is shown to give the values that the recorded op did.
bool Placement::givesSameValues(const Record &record, Operation *op) const {
  if (hashResultTypes(op) != record.resultTypes)
    return false;
  // A tile has other sizes, and a part of a loop other results.
  if (!pass.traits.keepsTripCounts &&
      (op->getNumRegions() != 0 ||
       (op != record.op &&
        llvm::any_of(op->getResultTypes(),
                     llvm::IsaPred<TensorType, BaseMemRefType>))))
    return false;
  if (record.role == Role::Load || record.role == Role::Call)
    return pass.getRole(op) == record.role;
  return op->getName() == pass.snapshot.getName(record.id) &&
         merges.isSelfOrCopy(record, op);
}

void Placement::dropFalsified(const Record &record, Operation *op,
                              Metadata &metadata) {
  Preserved preserved = pass.traits.getPreserved();
  if (!covers(preserved, record.summary->needs))
    drop(record, metadata, "the pass is not known to keep this fact true",
         [&](const Item &item) {
           return item.getNature() == Nature::Fact &&
                  !covers(preserved, item.getNeeds());
         });
  if (metadata.get(Family::Fact) && !givesSameValues(record, op))
    drop(record, metadata, "its op was rebuilt, and may give another value",
         [](const Item &item) { return item.family == Family::Fact; });
  if (merges.isInDoubt(record, op, pass))
    dropPromises(record, metadata,
                 "its op may have been merged with one that it is not true of");
}

void Placement::applyMotion(const Record &record, Operation *op,
                            Metadata &metadata) {
  if (record.summary->hasOnlyMarks)
    return;
  GuardTracker::Verdict verdict = guards.judge(record, op, pass);
  if (verdict.motion == Motion::None && !verdict.isUnproven)
    return;
  metadata.update([&](Family family, NamedAttribute attr) -> Attribute {
    Item item(family, attr, record.getKinds());
    const Kind &kind = item.getKind();
    Nature nature = item.getNature();
    bool mayBeFact = nature == Nature::Fact || nature == Nature::Opaque;
    Motion motion =
        mayBeFact && verdict.isUnproven ? Motion::Hoisted : verdict.motion;
    // The kind of a nested bag does not know of the declared facts in it.
    bool holdsFact = mayBeFact && nature != kind.getNature(item.getValue());
    Attribute moved = holdsFact && motion == Motion::Hoisted
                          ? Attribute()
                          : kind.move(item.getValue(), motion);
    if (!moved)
      note(record, item, Fate::Dropped,
           !mayBeFact ? "its op now runs a different number of times"
           : verdict.motion == Motion::Hoisted
               ? "its op was hoisted out of what guarded it"
               : "what guarded its op is gone, and the pass may have hoisted "
                 "it");
    return moved;
  });
}

void Placement::dropUnfit(const Record &record, Operation *op,
                          Metadata &metadata) {
  const Summary &summary = *record.summary;
  if (summary.namesSymbols)
    drop(record, metadata, "a symbol that it names is gone",
         [&](const Item &item) {
           return item.getValue()
               .walk([&](FlatSymbolRefAttr symbol) {
                 return pass.findSymbols(symbol.getAttr()).empty()
                            ? WalkResult::interrupt()
                            : WalkResult::advance();
               })
               .wasInterrupted();
         });

  if (summary.hasFact && pass.traits.isLowering)
    metadata.update([&](Family family, NamedAttribute item) {
      return summary.kinds->lookup(family, item.getName())
          .retype(item.getValue(), op);
    });
  // Even an op of the same name may have other types, or have lost its body.
  if (summary.hasFact || summary.hasProfile ||
      op->getName() != pass.snapshot.getName(record.id))
    drop(record, metadata,
         "it cannot sit on '" + op->getName().getStringRef() + "'",
         [&](const Item &item) {
           return failed(
               summary.kinds->verifyCarrier(nullptr, op, item.family, item));
         });
}

void Placement::give(const Record &record, Operation *op, Metadata metadata,
                     Slot slot) {
  assert(pass.root->isAncestor(op) && "the op is under the root");
  assert(slot.dim < pass.getNests().countSlots(op) && "the dimension exists");
  LDBG() << "'" << op->getName() << "' at " << op->getLoc()
         << (slot.merge ? " absorbed '" : " derives from '")
         << pass.snapshot.getName(record.id) << "', dimension " << slot.dim
         << " from " << slot.sourceDim;
  // What an absorbed op had only weakens what the survivor has.
  if (!slot.merge)
    applyMotion(record, op, metadata);
  dropFalsified(record, op, metadata);
  dropUnfit(record, op, metadata);

  Outcome &outcome = outcomes[record.index];
  if (outcome.numAssignments++ == 0)
    outcome.firstAssignment = assignments.size();
  assert(outcome.firstAssignment + outcome.numAssignments ==
             assignments.size() + 1 &&
         "records are placed one at a time");
  add({slot, op, metadata, record.summary});
}

void Placement::weaken(Operation *op, MergeMode mode) {
  if (assignmentsTo.contains(op))
    for (unsigned dim : llvm::seq(pass.getNests().countSlots(op)))
      add({{dim, 0, mode}, op, Metadata(), nullptr});
}

Operation *Placement::findUntouched(const Record &record) const {
  if (!record.summary->isInert || record.role == Role::Loop ||
      pass.tokens.sawInlining() || pass.find(record.token).size() != 1 ||
      merges.isAbsorbed(record, pass))
    return nullptr;
  Operation *op = pass.findSelf(record.token, record.id);
  if (!op || record.summary->hasOnlyMarks)
    return op;
  GuardTracker::Verdict verdict = guards.judge(record, op, pass);
  bool hasMoved = verdict.motion != Motion::None || verdict.isUnproven;
  return hasMoved || merges.isInDoubt(record, op, pass) ? nullptr : op;
}

bool Placement::restore(const Record &record, Operation *op) {
  if (op->getRawDictionaryAttrs() != record.summary->bareAttrs ||
      assignmentsTo.contains(op))
    return false;
  op->setDiscardableAttrs(record.summary->attrs);
  return true;
}

void Placement::add(Assignment assignment) {
  unsigned index = assignments.size();
  auto [ends, isNew] = assignmentsTo.try_emplace(assignment.op, index, index);
  if (!isNew)
    assignments[std::exchange(ends->second.second, index)].next = index;
  assignment.isFirst = isNew;
  assignments.push_back(assignment);
}

void Placement::commit() {
  for (unsigned index = 0; index < assignments.size(); ++index)
    if (assignments[index].isFirst)
      commit(index);
}

/// The metadata of an op whose dimensions have `dims`.
static Metadata joinDimensions(SmallVector<Metadata, 2> dims,
                               const KindTable &kinds, MLIRContext *context) {
  if (dims.size() == 1)
    return dims.front();
  SmallVector<LoopAttr, 2> bags;
  for (Metadata &dim : dims) {
    SetAttr bag = dim.get(Family::Loop);
    bags.push_back(bag ? cast<LoopAttr>(bag) : LoopAttr::getEmpty(context));
    dim.set(Family::Loop, nullptr);
  }
  std::reverse(dims.begin(), dims.end());
  Metadata joined = kinds.unite(dims);
  joined.set(Family::Loop, LoopAttr::joinDimensions(bags));
  return joined;
}

void Placement::commit(unsigned first) {
  Assignment &head = assignments[first];
  Operation *op = head.op;
  const Summary &summary = *head.from;
  unsigned numDims = pass.getNests().countSlots(op);
  bool isBare = op->getRawDictionaryAttrs() == summary.bareAttrs;
  if (head.next == 0 && !head.merge && numDims == 1 && isBare &&
      head.metadata == summary.metadata)
    return op->setDiscardableAttrs(summary.attrs);

  SmallVector<Assignment *, 2> all = {&head};
  while (all.back()->next != 0)
    all.push_back(&assignments[all.back()->next]);
  auto gather = [&](unsigned dim, std::optional<MergeMode> merge) {
    SmallVector<Metadata, 2> parts;
    for (Assignment *assignment : all)
      if (assignment->dim == dim && assignment->merge == merge)
        parts.push_back(assignment->metadata);
    return parts;
  };

  const KindTable &kinds = *summary.kinds;
  SmallVector<Metadata, 2> own =
      splitByDimension(isBare ? Metadata() : Metadata::of(op), numDims);
  SmallVector<Metadata, 2> dims(numDims);
  SmallVector<bool, 2> isMerged(numDims, false);
  for (auto [dim, metadata] : llvm::enumerate(dims)) {
    // Block marks and the like come from other ops, and are in no merge.
    metadata = kinds.unite(gather(dim, std::nullopt));
    for (MergeMode mode :
         {MergeMode::Together, MergeMode::Dominated, MergeMode::Alternatives}) {
      SmallVector<Metadata, 2> absorbed = gather(dim, mode);
      metadata = kinds.combine(metadata, absorbed, mode);
      isMerged[dim] |= !absorbed.empty();
    }
    // What the pass itself has put on the op comes first.
    metadata = kinds.unite(own[dim], metadata);
  }
  for (Assignment *assignment : all) {
    assignment->metadata = dims[assignment->dim];
    assignment->wasMerged = isMerged[assignment->dim];
  }

  Metadata metadata = joinDimensions(dims, kinds, op->getContext());
  if (isBare && metadata == summary.metadata)
    op->setDiscardableAttrs(summary.attrs);
  else
    metadata.applyTo(op);
}
