//===- Session.cpp - The keeper's work around one pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Session.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static bool hasMetadata(Operation *op) {
  return llvm::any_of(op->getRawDictionaryAttrs(), [](NamedAttribute attr) {
    return isa<SetAttr>(attr.getValue());
  });
}

//===----------------------------------------------------------------------===//
// Before the pass
//===----------------------------------------------------------------------===//

std::unique_ptr<Session> Session::begin(Operation *root, StringRef pass,
                                        PassTraits traits,
                                        function_ref<bool()> seesMetadata) {
  std::vector<Operation *> ops;
  collectOps(root, ops);
  // The root and the modules in it outlast the pass, and keep their attributes.
  SmallVector<Snapshot::Id> marked;
  DictionaryAttr none = DictionaryAttr::get(root->getContext());
  bool hasNestedScopes = false;
  for (auto [id, op] : llvm::drop_begin(llvm::enumerate(ops))) {
    if (op->getRawDictionaryAttrs() == none)
      continue;
    if (op->getNumRegions() != 0 && op->hasTrait<OpTrait::SymbolTable>())
      hasNestedScopes = true;
    else if (hasMetadata(op))
      marked.push_back(id);
  }
  if (marked.empty())
    return nullptr;

  std::unique_ptr<Session> session(new Session(root, pass, traits));
  session->isVisible = seesMetadata();
  session->hasNestedScopes = hasNestedScopes;
  session->kindTables.emplace_back(root);
  session->records.reserve(marked.size());
  session->tokens.reserve(2 * marked.size());
  for (Snapshot::Id id : marked)
    session->record(ops[id], id);
  session->snapshot.take(ops, session->tokens,
                         /*findsMerges=*/!traits.isLowering);
  session->backEdges.clear();
  session->ops = std::move(ops);
  return session;
}

const Summary &Session::summarize(Operation *op) {
  const KindTable *kinds = &kindTables.front();
  if (hasNestedScopes) {
    const KindTable *&table =
        kindsOfScope[op->getParentWithTrait<OpTrait::SymbolTable>()];
    kinds = table = table ? table : &kindTables.emplace_back(op);
  }
  DictionaryAttr attrs = op->getRawDictionaryAttrs();
  const Summary *&known = summaries[{attrs, kinds}];
  if (known)
    return *known;

  SmallVector<NamedAttribute> bare =
      llvm::filter_to_vector(attrs, [](NamedAttribute attr) {
        return !getFamilyOfAttr(attr.getName());
      });
  Summary &summary = summaryStorage.emplace_back(
      Summary{kinds, Metadata::of(op), attrs,
              DictionaryAttr::getWithSorted(op->getContext(), bare)});
  summary.metadata.forEach([&](Family family, NamedAttribute item) {
    const Kind &kind = kinds->lookup(family, item.getName());
    Nature nature = kind.getNature(item.getValue());
    summary.hasProfile |= nature == Nature::Profile;
    summary.hasFact |= nature == Nature::Fact;
    summary.hasOpaque |= nature == Nature::Opaque;
    summary.hasOnlyMarks &= nature == Nature::Mark;
    summary.hasPermission |= kind.grantsPermission(item.getValue());
    if (root->hasTrait<OpTrait::SymbolTable>())
      summary.namesSymbols |=
          symbolFinder.walk(item.getValue()).wasInterrupted();
  });
  return *(known = &summary);
}

void Session::record(Operation *op, Snapshot::Id id) {
  const Summary &summary = summarize(op);
  const Metadata &metadata = summary.metadata;
  Record &record = records.emplace_back();
  record.summary = &summary;
  record.op = op;
  record.id = id;
  record.role = getRole(op);
  record.loc = tokens.getOriginalLoc(op);
  if (!isVisible)
    op->setDiscardableAttrs(summary.bareAttrs);

  Operation *parent = op->getParentOp();
  if (record.role == Role::Symbol) {
    record.symbol = SymbolTable::getSymbolName(op);
    record.scope = parent;
    return;
  }
  record.token = tokens.watch(op);
  record.hasResult = op->getNumResults() != 0;
  record.wasDead = traits.isLowering && isOpTriviallyDead(op);
  // A lowering moves nothing out of its guard.
  if (!traits.isLowering && parent != root && getRole(parent) != Role::Symbol)
    record.parent = tokens.watch(parent);
  if (metadata.get(Family::BlockMark))
    record.blockEnd = tokens.watch(&op->getBlock()->back());

  if (summary.hasProfile) {
    record.scope = op->getParentOfType<FunctionOpInterface>();
    if (record.role == Role::Choice)
      record.choice = watchChoice(op);
  }
  if (record.role == Role::Call)
    if (auto call = dyn_cast<CallOpInterface>(op))
      if (auto callee =
              dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee()))
        record.symbol = callee.getLeafReference();
  if (record.role == Role::Loop)
    record.loop = watchLoop(op, summary);
  else if (metadata.get(Family::Loop) && op->hasSuccessors())
    record.latch = watchLatch(op, metadata.get(Family::Loop));
}

void Session::weakenTraits(const PassTraits &nested) {
  if (nested.managesMetadata)
    return;
  traits.keeps = std::min(traits.keeps, nested.keeps);
  traits.keepsTripCounts &= nested.keepsTripCounts;
}

const BackEdges &Session::getBackEdges(Region *region) {
  std::unique_ptr<BackEdges> &edges = backEdges[region];
  if (!edges)
    edges = std::make_unique<BackEdges>(*region);
  return *edges;
}

//===----------------------------------------------------------------------===//
// After the pass
//===----------------------------------------------------------------------===//

void Session::end(AuditLog &log) {
  ops.clear();
  collectOps(root, ops);
  tokens.collect(ops);
  snapshot.compare(ops);
  if (llvm::any_of(records, [](const Record &record) {
        return record.role == Role::Symbol || record.summary->namesSymbols;
      }))
    for (Operation *op : ops)
      if (getRole(op) == Role::Symbol)
        symbols[SymbolTable::getSymbolName(op)].push_back(op);
  if (tokens.sawInlining())
    indexCalls();
  if (isVisible)
    for (Record &record : records)
      hideWhatPassLeftAlone(record);

  arrivals.reserve(records.size());
  arrivalsAt.reserve(records.size());
  for (Record &record : records) {
    record.firstArrival = arrivals.size();
    if (!record.isSettled)
      place(record);
    record.numArrivals = arrivals.size() - record.firstArrival;
  }
  noteAbsorbedOps();
  for (unsigned index = 0; index < arrivals.size(); ++index)
    if (arrivals[index].isFirst)
      deliver(index);
  for (const Record &record : records)
    if (!record.isSettled)
      report(record, log);
}

void Session::hideWhatPassLeftAlone(Record &record) {
  SmallVector<Operation *> heirs;
  for (const Sighting &sighting : tokens.getSightings(record.token))
    heirs.push_back(sighting.op);
  if (record.role == Role::Symbol)
    llvm::append_range(heirs, symbols.lookup(record.symbol));

  record.isSettled = llvm::any_of(heirs, [&](Operation *op) {
    Metadata metadata = Metadata::of(op);
    if (op == record.op && op->getName() == snapshot.getName(record.id))
      return metadata != record.getMetadata();
    return !metadata.empty() && metadata != record.getMetadata();
  });
  if (!record.isSettled)
    for (Operation *op : heirs)
      Metadata().applyTo(op);
}

void Session::place(Record &record) {
  Metadata metadata = record.getMetadata();
  if (record.role == Role::Symbol)
    return placeSymbol(record, metadata);

  if (metadata.get(Family::BlockMark)) {
    placeBlockMarks(record);
    metadata.set(Family::BlockMark, nullptr);
  }
  if (record.latch) {
    Metadata bag;
    bag.set(Family::Loop, metadata.get(Family::Loop));
    placeLatch(record, bag);
    metadata.set(Family::Loop, nullptr);
  }
  if (metadata.empty())
    return;
  if (record.loop)
    placeLoop(record);
  else
    placeOp(record, metadata);
}

void Session::placeSymbol(Record &record, const Metadata &metadata) {
  SmallVector<Operation *, 1> named = symbols.lookup(record.symbol);
  const auto *inScope = llvm::find_if(
      named, [&](Operation *op) { return op->getParentOp() == record.scope; });
  Operation *heir = nullptr;
  if (inScope != named.end())
    heir = *inScope;
  else if (snapshot.isAlive(record.id))
    heir = record.op;
  else if (named.size() == 1 && !snapshot.isOld(named.front()))
    heir = named.front();

  if (!heir)
    return noteErased(record);
  give(record, heir, cloneFor(record, metadata, {heir, {}}));
}

void Session::placeBlockMarks(Record &record) {
  Metadata marks;
  marks.set(Family::BlockMark, record.getMetadata().get(Family::BlockMark));

  // Copies of the op are each in a copy of the block. Of the ops that it was
  // lowered to, the first is in the block itself.
  SmallVector<Copy, 1> holders;
  Operation *first = nullptr;
  for (const Sighting &sighting : tokens.getSightings(record.token)) {
    if (sighting.op->getName() == snapshot.getName(record.id) &&
        (holders.empty() || !holders.back().op->isAncestor(sighting.op)))
      holders.push_back({sighting.op, sighting.calls});
    if (!first && !sighting.op->hasTrait<OpTrait::ConstantLike>())
      first = sighting.op;
  }
  if (first && (holders.empty() || first->isProperAncestor(holders[0].op)))
    holders = {{first, {}}};

  if (holders.empty() || getMotion(record, holders) != Motion::None) {
    ArrayRef<Sighting> ends = tokens.getSightings(record.blockEnd);
    if (ends.empty())
      return noteErased(record);
    holders = {{ends.back().op, {}}};
  }
  for (const Copy &holder : holders)
    give(record, holder.op, marks);
}

/// An op without metadata that is merged into one with some has a say too: the
/// survivor keeps only what is true of both.
void Session::noteAbsorbedOps() {
  if (!snapshot.hasChanged() || traits.isLowering)
    return;
  llvm::SmallDenseSet<OperationName, 16> names;
  for (const Arrival &arrival : arrivals)
    if (!arrival.from->summary->hasOnlyMarks &&
        arrival.op->getName() == snapshot.getName(arrival.from->id))
      names.insert(arrival.op->getName());
  if (names.empty())
    return;

  auto record = records.begin();
  for (Snapshot::Id id = 0; id < snapshot.size(); ++id) {
    if (record != records.end() && record->id == id) {
      ++record;
      continue;
    }
    if (!names.contains(snapshot.getName(id)) || snapshot.isAlive(id))
      continue;
    auto [op, mode] = snapshot.getSuccessor(id);
    if (op && arrivalsAt.contains(op) && snapshot.isOld(op))
      for (unsigned dim = 0, end = countDims(op); dim < end; ++dim)
        addArrival({op, Metadata(), nullptr, dim, 0, mode});
  }
}
