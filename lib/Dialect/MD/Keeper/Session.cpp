//===- Session.cpp - The keeper's work around one pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Session.h"

#include "Walk.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The modules under a root outlast the pass, and keep their attributes.
static bool isScope(Operation *op) {
  return op->getNumRegions() != 0 && op->hasTrait<OpTrait::SymbolTable>();
}

static bool hasMetadata(Operation *op) {
  return llvm::any_of(op->getRawDictionaryAttrs(), [](NamedAttribute attr) {
    return isa<SetAttr>(attr.getValue());
  });
}

/// A walk waits for memory at each op. `expected` is what an earlier one met.
static void prefetch(ArrayRef<Operation *> expected, size_t position) {
  constexpr size_t kDistance = 12;
  if (position + kDistance >= expected.size())
    return;
  Operation *op = expected[position + kDistance];
  LLVM_PREFETCH(op, /*rw=*/0, /*locality=*/3);
  LLVM_PREFETCH(op + 1, /*rw=*/0, /*locality=*/3);
}

//===----------------------------------------------------------------------===//
// Before the pass
//===----------------------------------------------------------------------===//

bool Session::isNeeded(Operation *root) {
  DictionaryAttr none = DictionaryAttr::get(root->getContext());
  return anyNestedOp(root, [&](Operation *op) {
    return op->getRawDictionaryAttrs() != none && hasMetadata(op) &&
           !isScope(op);
  });
}

Session::Session(Operation *root, StringRef pass, PassTraits traits,
                 bool isVisible, History &history)
    : root(root), pass(pass), traits(traits), isVisible(isVisible),
      history(history), tokens(history.tokenPool),
      snapshot(root, /*findsMerges=*/!traits.isLowering, history.ops.size()) {
  symbolFinder.addWalk([](SymbolRefAttr) { return WalkResult::interrupt(); });
  kindTables.emplace_back(root);
  records.reserve(history.numRecords);

  // In one walk, while each op is in the cache.
  DictionaryAttr none = DictionaryAttr::get(root->getContext());
  forEachNestedOp(root, [&](Operation *op) {
    prefetch(history.ops, snapshot.size());
    Location loc = tokens.getOriginalLoc(op);
    Snapshot::Id id = snapshot.add(op, loc);
    DictionaryAttr attrs = op->getRawDictionaryAttrs();
    if (attrs == none)
      return;
    if (isScope(op))
      hasNestedScopes = true;
    else if ((lastSummary && attrs == lastSummary->attrs) || hasMetadata(op))
      record(op, id);
  });
  history.numRecords = records.size();
  backEdges.clear();
  dimCounts.clear();
}

const Summary &Session::summarize(Operation *op) {
  const KindTable *kinds = &kindTables.front();
  if (hasNestedScopes) {
    const KindTable *&table =
        kindsOfScope[op->getParentWithTrait<OpTrait::SymbolTable>()];
    kinds = table = table ? table : &kindTables.emplace_back(op);
  }
  DictionaryAttr attrs = op->getRawDictionaryAttrs();
  if (lastSummary && lastSummary->attrs == attrs && lastSummary->kinds == kinds)
    return *lastSummary;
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
  summary.metadata.forEach([&](Family family, NamedAttribute attr) {
    Item item(family, attr, *kinds);
    Nature nature = item.getNature();
    summary.hasProfile |= nature == Nature::Profile;
    summary.hasFact |= nature == Nature::Fact;
    summary.hasOnlyMarks &= nature == Nature::Mark;
    summary.hasPermission |= item.grantsPermission();
    if (root->hasTrait<OpTrait::SymbolTable>())
      summary.namesSymbols |=
          symbolFinder.walk(item.getValue()).wasInterrupted();
  });
  summary.isInert = !summary.hasFact && !summary.hasProfile &&
                    !summary.namesSymbols &&
                    !summary.metadata.get(Family::Loop) &&
                    !summary.metadata.get(Family::BlockMark);
  return *(known = &summary);
}

void Session::record(Operation *op, Snapshot::Id id) {
  const Summary &summary = summarize(op);
  const Metadata &metadata = summary.metadata;
  Record &record = records.emplace_back();
  record.summary = lastSummary = &summary;
  record.op = op;
  record.id = id;
  record.role = getRole(op);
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
  if (traits.isLowering && op->use_empty()) {
    Operation *body = roles.findBodyOp(op);
    record.wasDead = !(body && roles.hasEffect(body)) && !roles.hasEffect(op);
  }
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
    record.symbol = getCallee(op);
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
  std::vector<Operation *> &ops = history.ops;
  ops.clear();
  auto visit = [&](Operation *op) {
    prefetch(snapshot.getOps(), ops.size());
    tokens.collect(op);
    snapshot.compare(ops.size(), op);
    ops.push_back(op);
  };
  visit(root);
  forEachNestedOp(root, visit);
  snapshot.finish(ops);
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

  placeAll();
  for (unsigned index = 0; index < arrivals.size(); ++index)
    if (arrivals[index].isFirst)
      deliver(index);
  for (const Record &record : records)
    if (!record.isSettled)
      report(record, log);
}

void Session::placeAll() {
  auto placeOne = [&](Record &record) {
    record.firstArrival = arrivals.size();
    place(record);
    record.numArrivals = arrivals.size() - record.firstArrival;
  };
  std::vector<std::pair<Record *, Operation *>> untouched;
  for (Record &record : records) {
    if (record.isSettled)
      continue;
    if (Operation *op = findUntouched(record))
      untouched.emplace_back(&record, op);
    else
      placeOne(record);
  }

  SmallVector<Snapshot::Successor> absorbed = findAbsorbedOps();
  DenseSet<Operation *> absorbers;
  for (const Snapshot::Successor &successor : absorbed)
    absorbers.insert(successor.op);
  // Most ops simply get back what they had, unless more comes their way.
  for (auto [record, op] : untouched) {
    record->isSettled =
        op->getRawDictionaryAttrs() == record->summary->bareAttrs &&
        !arrivalsAt.contains(op) && !absorbers.contains(op);
    if (record->isSettled)
      op->setDiscardableAttrs(record->summary->attrs);
    else
      placeOne(*record);
  }
  for (auto [op, mode] : absorbed)
    if (arrivalsAt.contains(op))
      for (unsigned dim = 0, end = countDims(op); dim < end; ++dim)
        addArrival({op, Metadata(), nullptr, dim, 0, mode});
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

  if (holders.empty() || getMotion(record, holders) != OpMotion::None) {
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
SmallVector<Snapshot::Successor> Session::findAbsorbedOps() {
  SmallVector<Snapshot::Successor> absorbed;
  if (!snapshot.hasChanged() || traits.isLowering)
    return absorbed;
  SmallPtrSet<const void *, 16> names;
  for (const Record &record : records)
    if (!record.isSettled && !record.summary->hasOnlyMarks)
      names.insert(snapshot.getName(record.id).getAsOpaquePointer());
  if (names.empty())
    return absorbed;

  auto record = records.begin();
  for (Snapshot::Id id = 0; id < snapshot.size(); ++id) {
    if (record != records.end() && record->id == id) {
      ++record;
      continue;
    }
    if (!names.contains(snapshot.getName(id).getAsOpaquePointer()) ||
        snapshot.isAlive(id))
      continue;
    Snapshot::Successor successor = snapshot.getSuccessor(id);
    if (successor.op && snapshot.isOld(successor.op))
      absorbed.push_back(successor);
  }
  return absorbed;
}
