//===- KeptRun.cpp - The keeper's work around one pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeptRun.h"

#include "Trackers/Launches.h"
#include "Trackers/Principals.h"
#include "Walk.h"
#include "md/Dialect/MD/IR/Wrappers.h"
#include "md/Support/Capabilities.h"

#define DEBUG_TYPE "md-keeper"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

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

bool KeptRun::isNeeded(Operation *root, const PassTraits &traits) {
  if (traits.assumesDistinctBuffers)
    return true;
  bool watchesLoops = ParallelLoopTracker::mustWatch(traits);
  DictionaryAttr none = DictionaryAttr::get(root->getContext());
  bool watchesSignatures = mayHaveFacts(root->getContext());
  if (watchesSignatures && SignatureTracker::hasFacts(root))
    return true;
  return anyNestedOp(root, [&](Operation *op) {
    return (watchesSignatures && SignatureTracker::hasFacts(op)) ||
           (op->getRawDictionaryAttrs() != none && hasMetadata(op) &&
            !isScope(op)) ||
           (watchesLoops && ParallelLoopTracker::isParallelLoop(op));
  });
}

static Snapshot::Rewrites getRewrites(const PassTraits &traits) {
  if (traits.mergesEqualOps)
    return Snapshot::Rewrites::ErasingOnly;
  return traits.isLowering ? Snapshot::Rewrites::Lowering
                           : Snapshot::Rewrites::Any;
}

KeptRun::KeptRun(Operation *root, StringRef pass, PassTraits traits,
                 bool isVisible, History &history, const Focus &focus)
    : root(root), passName(pass), traits(traits), isVisible(isVisible),
      history(history), tokens(history.tokenPool),
      snapshot(root, getRewrites(traits), history.ops.size()),
      inventory(root, history.numRecords),
      merges(root->getContext(), traits, isVisible),
      translations(root->getContext()) {
  if (isScope(root))
    translations.watch(root);
  if (mayHaveFacts(root->getContext()) && focus.isAll()) {
    valueFacts.watch(root, pass, traits, earlyLog.emplace(root->getContext()));
    signatures.watch(root, traits);
  }
  Watcher watcher(root, this->traits, tokens, roles);
  bool watchesLoops = ParallelLoopTracker::mustWatch(traits);
  DictionaryAttr none = DictionaryAttr::get(root->getContext());
  // In one walk, while each op is in the cache.
  forEachNestedOp(root, [&](Operation *op) {
    prefetch(history.ops, snapshot.size());
    Location loc = tokens.getOriginalLoc(op);
    Snapshot::Id id = snapshot.add(op, loc);
    const Record *record =
        op->getRawDictionaryAttrs() == none || !focus.contains(op)
            ? nullptr
            : inventory.add(op, id, watcher);
    if (record)
      watch(*record, watcher);
    else if (isScope(op))
      translations.watch(op);
    merges.watch(op, id, loc, record, watcher);
    if (watchesLoops && focus.contains(op) &&
        ParallelLoopTracker::isParallelLoop(op))
      parallelLoops.watch(op, watcher);
  });
  merges.finishWatching();
  copies.finishWatching(watcher);
  history.numRecords = inventory.getRecords().size();
  LDBG() << "before '" << passName << "': " << history.numRecords << " of "
         << snapshot.size() << " ops have metadata";
}

void KeptRun::watch(const Record &record, Watcher &watcher) {
  guards.watch(record, watcher);
  if (record.summary->isInert && record.role != Role::Loop)
    return;
  copies.watch(record, watcher);
  choices.watch(record, watcher);
  loops.watch(record, watcher);
  latches.watch(record, watcher);
  blockMarks.watch(record, watcher);
}

void KeptRun::weakenTraits(const PassTraits &nested) {
  if (nested.managesMetadata)
    return;
  traits.preserves = traits.getPreserved() & nested.getPreserved();
  traits.keeps = FactsKept::None;
  traits.keepsTripCounts &= nested.keepsTripCounts;
  traits.keepsGuards &= nested.keepsGuards || nested.isLowering;
  traits.keepsDimensions &= nested.keepsDimensions || nested.isLowering;
  traits.mergesEqualOps |= nested.mergesEqualOps;
  traits.assumesDistinctBuffers |= nested.assumesDistinctBuffers;
  traits.distributesLoops |= nested.distributesLoops;
  if (!nested.deadEnd.empty())
    traits.deadEnd = nested.deadEnd;
}

std::unique_ptr<KeptRun> KeptRun::revealTo(Operation *module, AuditLog &log) {
  if (isVisible) {
    translations.noteSeen(module, inventory.getRecords());
    return nullptr;
  }
  end(log);
  auto rest = std::make_unique<KeptRun>(root, passName, traits,
                                        /*isVisible=*/true, history);
  rest->revealTo(module, log);
  return rest;
}

void KeptRun::noteBlindTranslation() {
  if (!isVisible)
    translations.noteBlind();
}

//===----------------------------------------------------------------------===//
// After the pass
//===----------------------------------------------------------------------===//

/// Takes the tokens and the stand-ins off, and notes where they were.
void KeptRun::collect() {
  std::vector<Operation *> &ops = history.ops;
  ops.clear();
  auto visit = [&](Operation *op) {
    prefetch(snapshot.getOps(), ops.size());
    tokens.collect(op);
    merges.collect(op);
    if (isScope(op))
      translations.collect(op);
    else if (op->getNumRegions() != 0 && isa<LoopWrapperOpInterface>(op))
      wrappers.push_back(op);
    snapshot.compare(ops.size(), op);
    ops.push_back(op);
  };
  visit(root);
  forEachNestedOp(root, visit);
  snapshot.finish(ops);
}

/// For a pass that saw the attributes: whether it has changed those of the
/// recorded op, which then stand. Otherwise takes them off, to be placed as
/// ever.
static bool takeOffUnlessEdited(const Record &record, const PassAccount &pass) {
  SmallVector<Operation *> ops;
  for (const Occurrence &occurrence : pass.find(record.token))
    ops.push_back(occurrence.op);
  if (record.role == Role::Symbol)
    llvm::append_range(ops, pass.findSymbols(record.symbol));

  bool isEdited = llvm::any_of(ops, [&](Operation *op) {
    Metadata metadata = Metadata::of(op);
    if (op == record.op && op->getName() == pass.snapshot.getName(record.id))
      return metadata != record.getMetadata();
    return !metadata.empty() && metadata != record.getMetadata();
  });
  if (!isEdited)
    for (Operation *op : ops)
      Metadata().applyTo(op);
  return isEdited;
}

/// Whether the recorded op has become one that cannot take metadata to LLVM.
static bool hasReachedDeadEnd(const Record &record, const PassAccount &pass) {
  if (pass.traits.deadEnd.empty())
    return false;
  auto isThere = [&](Operation *op) {
    return op->getName().getDialectNamespace() == pass.traits.deadEnd;
  };
  if (record.role == Role::Symbol)
    return llvm::any_of(pass.findSymbols(record.symbol), isThere);
  return llvm::any_of(pass.find(record.token),
                      [&](const Occurrence &at) { return isThere(at.op); });
}

void KeptRun::place(const Record &record, const Placing &placing) {
  if (record.role == Role::Symbol)
    return placeSymbol(record, placing);
  Metadata metadata = record.getMetadata();
  if (metadata.get(Family::BlockMark)) {
    blockMarks.place(record, guards, placing);
    metadata.set(Family::BlockMark, nullptr);
  }
  if (metadata.get(Family::Loop) && latches.isWatching(record)) {
    latches.place(record, placing);
    metadata.set(Family::Loop, nullptr);
  }
  if (metadata.empty())
    return;
  if (record.role == Role::Loop)
    placeLoop(record, *loops.find(record), placing);
  else
    placeOp(record, metadata, choices, placing);
}

void KeptRun::report(const Record &record, const Placement &placement,
                     AuditLog &log) {
  if (record.role != Role::Loop)
    return placement.report(record, record.getMetadata(), log);
  SmallVector<Metadata, 2> dims = loops.find(record)->metadata;
  dims.back().set(Family::BlockMark,
                  record.getMetadata().get(Family::BlockMark));
  dims.back().set(Family::Attach, record.getMetadata().get(Family::Attach));
  placement.report(record, dims, log);
}

void KeptRun::end(AuditLog &log) {
  collect();
  LDBG() << "after '" << passName << "': " << history.ops.size() << " ops"
         << (snapshot.hasChanged() ? "" : ", all in place");
  const PassAccount pass(root, passName, traits, tokens, snapshot, roles);
  ArrayRef<Record> records = inventory.getRecords();
  merges.settle(pass);
  copies.settle(records, pass);
  Placement placement(pass, guards, merges, records.size());
  Placing placing = {pass, merges, copies, placement};

  llvm::BitVector isSettled(records.size());
  if (isVisible)
    for (const Record &record : records)
      isSettled[record.index] = takeOffUnlessEdited(record, pass);

  std::vector<std::pair<const Record *, Operation *>> untouched;
  for (const Record &record : records) {
    if (isSettled[record.index])
      continue;
    if (hasReachedDeadEnd(record, pass))
      placement.noteGone(record, Fate::Dropped,
                         "the '" + traits.deadEnd +
                             "' dialect has no way to carry it");
    else if (translations.isConsumed(record, pass))
      placement.noteGone(record, Fate::Consumed,
                         "its op was translated to LLVM IR");
    else if (Operation *op = placement.findUntouched(record))
      untouched.emplace_back(&record, op);
    else
      place(record, placing);
  }
  SmallVector<Snapshot::Successor> absorbers =
      merges.findAbsorbers(records, pass);
  DenseSet<Operation *> weakened;
  for (const Snapshot::Successor &absorber : absorbers)
    weakened.insert(absorber.op);
  // Most ops simply get back what they had.
  for (auto [record, op] : untouched) {
    if (!weakened.contains(op) && placement.restore(*record, op))
      isSettled[record->index] = true;
    else
      place(*record, placing);
  }
  for (auto [op, mode] : absorbers)
    placement.weaken(op, mode);

  placement.commit();
  for (const Record &record : records)
    if (!isSettled[record.index])
      report(record, placement, log);
  for (Operation *wrapper : wrappers)
    moveToWrapper(wrapper, passName, log);
  translations.report(records, pass, log);
  if (ParallelLoopTracker::mustWatch(traits))
    parallelLoops.refuseUnproven(pass);
  if (earlyLog) {
    log.append(std::move(*earlyLog));
    signatures.settle(pass, isVisible, log);
    NewKernels newKernels(pass);
    valueFacts.settle(pass, log);
    newKernels.placeFacts();
  }
}
