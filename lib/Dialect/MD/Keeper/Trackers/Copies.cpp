//===- Copies.cpp - What each copy of an op gets --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Copies.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The iterations assumed of a loop that nothing is known about.
static constexpr long double kAssumedTrips = 16;

static bool isIdentity(Attribute attr) {
  return isa<DistinctAttr, LLVM::AliasScopeAttr>(attr);
}

CopyTracker::CopyTracker() {
  identityFinder.addWalk([](Attribute attr) {
    return isIdentity(attr) ? WalkResult::interrupt() : WalkResult::advance();
  });
}

void CopyTracker::watch(const Record &record, Watcher &watcher) {
  if (!record.summary->hasFact)
    return;
  for (Family family : kFamilies) {
    if (SetAttr items = record.getMetadata().get(family);
        items && identityFinder.walk(items).wasInterrupted()) {
      blocks.add(record) = record.op->getBlock();
      hasIdentities = true;
      return;
    }
  }
}

/// Watches the calls in `region`, and notes those that no loop repeats.
static void watchCalls(Region &region, bool isInLoop, Watcher &watcher,
                       DenseSet<Token> &outsideLoops) {
  DenseSet<Block *> inCycles;
  if (!region.empty() && !region.hasOneBlock())
    for (auto component = llvm::scc_begin(&region); !component.isAtEnd();
         ++component)
      if (component.hasCycle())
        inCycles.insert_range(*component);
  for (Operation &op : region.getOps()) {
    Role role = watcher.roles.get(&op);
    bool repeats = isInLoop || inCycles.contains(op.getBlock());
    if (role == Role::Call)
      if (Token token = watcher.watch(&op); !repeats)
        outsideLoops.insert(token);
    for (Region &nested : op.getRegions())
      watchCalls(nested, repeats || role == Role::Loop, watcher, outsideLoops);
  }
}

// The tokens of calls tell the inlined copies apart.
void CopyTracker::finishWatching(Watcher &watcher) {
  if (hasIdentities && !watcher.traits.isLowering)
    for (Region &region : watcher.root->getRegions())
      watchCalls(region, /*isInLoop=*/false, watcher, callsOutsideLoops);
}

void CopyTracker::settle(ArrayRef<Record> records, const PassAccount &pass) {
  if (!pass.tokens.sawInlining())
    return;
  for (const Record &record : records) {
    if (record.role == Role::Symbol)
      recordOfFunction[record.op] = &record;
    if (record.role != Role::Call)
      continue;
    recordOfCall[record.token] = &record;
    if (record.symbol)
      callsTo[record.symbol].push_back(&record);
  }
}

void CopyTracker::divideAmong(const Record &record,
                              MutableArrayRef<Copy> clones) const {
  if (clones.size() < 2)
    return;
  struct Total {
    long double parts = 0;
    unsigned count = 0;
  };
  std::map<ArrayRef<Token>, Total> totals;
  for (Copy &copy : clones) {
    Operation *last = nullptr;
    for (const DimRef &ref : record.summary->hasProfile
                                 ? getDimsAround(copy.op)
                                 : SmallVector<DimRef>()) {
      auto expected = expectedTrips.find(ref.op);
      if (ref.dim.tripCount)
        copy.part *= *ref.dim.tripCount;
      else if (expected != expectedTrips.end() && ref.op != last)
        copy.part *= expected->second;
      else
        copy.part *= kAssumedTrips;
      last = ref.op;
    }
    Total &total = totals[copy.calls];
    total.parts += copy.part;
    copy.position = total.count++;
  }
  for (Copy &copy : clones) {
    const Total &total = totals[copy.calls];
    copy.part = total.parts > 0 ? copy.part / total.parts : 1;
    copy.numSiblings = total.count;
  }
}

/// How often a call ran, or a function was entered.
static std::optional<uint64_t> getCount(const Record *record) {
  if (!record)
    return std::nullopt;
  for (NamedAttribute item : record->getMetadata().getItems(Family::Prof))
    if (std::optional<uint64_t> count =
            record->getKinds()
                .lookup(Family::Prof, item.getName())
                .getExecutionCount(item.getValue()))
      return count;
  return std::nullopt;
}

/// The part of a function's entries that inlining has left to it.
long double CopyTracker::getRemainingShare(const Record *function,
                                           const PassAccount &pass) {
  std::optional<uint64_t> entries = getCount(function);
  if (!entries || *entries == 0)
    return 1;
  // The entry stands in for the answer while recursive calls are followed.
  if (auto [known, isNew] = remainingShares.try_emplace(function, 1); !isNew)
    return known->second;

  long double inlined = 0;
  for (const Record *call : callsTo.lookup(function->symbol)) {
    long double remaining = 0;
    for (const Occurrence &occurrence : pass.find(call->token))
      if (pass.getRole(occurrence.op) == Role::Call)
        remaining += getInlinedShare(*call, occurrence.calls, pass).value_or(1);
    inlined += getCount(call).value_or(0) * std::max(1 - remaining, 0.0L);
  }
  return remainingShares[function] = std::max(1 - inlined / *entries, 0.0L);
}

/// The part of an op's executions that went through `calls`, and stay in the
/// function that it is now in.
std::optional<long double>
CopyTracker::getInlinedShare(const Record &record, ArrayRef<Token> calls,
                             const PassAccount &pass) {
  const Record *function = record.role == Role::Symbol
                               ? &record
                               : recordOfFunction.lookup(record.scope);
  long double share = 1;
  for (Token token : calls) {
    const Record *call =
        token == kNoToken ? nullptr : recordOfCall.lookup(token);
    std::optional<uint64_t> count = getCount(call),
                            entries = getCount(function);
    if (!count || !entries)
      return std::nullopt;
    share *= std::min(Share::of(*count, *entries).getFraction(), 1.0L);
    function = recordOfFunction.lookup(call->scope);
  }
  return share * getRemainingShare(function, pass);
}

bool CopyTracker::isPinned(Attribute identity, const PassAccount &pass) {
  if (!pinned) {
    pinned.emplace();
    AttrTypeWalker walker;
    walker.addWalk([&](Attribute attr) {
      if (isIdentity(attr))
        pinned->insert(attr);
    });
    for (Operation *op : pass.snapshot.getCurrentOps())
      for (NamedAttribute attr : op->getAttrDictionary())
        if (!isa<SetAttr>(attr.getValue()))
          walker.walk(attr.getValue());
  }
  return pinned->contains(identity);
}

IdentityMap *CopyTracker::getIdentities(const Record &record, const Copy &copy,
                                        const PassAccount &pass) {
  Block *const *block = blocks.find(record);
  // The ops that one is lowered to are all in its iteration.
  if (!block || pass.traits.isLowering ||
      (copy.calls.empty() && copy.position == 0))
    return nullptr;
  return &identities
              .try_emplace({copy.calls, copy.numSiblings > 1 ? *block : nullptr,
                            copy.position, copy.numSiblings},
                           [this, &pass](Attribute identity) {
                             return isPinned(identity, pass);
                           })
              .first->second;
}

Metadata CopyTracker::cloneFor(const Record &record, const Metadata &metadata,
                               const Copy &copy, const PassAccount &pass,
                               Placement &placement) {
  if (copy.numSiblings == 1 && !pass.tokens.sawInlining())
    return metadata;
  std::optional<long double> share = 1;
  if (pass.tokens.sawInlining() && record.summary->hasProfile)
    share = getInlinedShare(record, copy.calls, pass);
  // The only copy that is left has all of the executions.
  if (!share &&
      llvm::all_of(pass.find(record.token), [&](const Occurrence &other) {
        return other.calls == copy.calls;
      }))
    share = 1;

  SmallVector<Metadata, 2> calls;
  for (Token token : copy.calls) {
    const Record *call =
        token == kNoToken ? nullptr : recordOfCall.lookup(token);
    calls.push_back(call ? call->getMetadata() : Metadata());
  }
  CloneInfo info = {std::nullopt,   metadata,
                    calls,          copy.op,
                    copy.inlinedAt, getIdentities(record, copy, pass)};
  info.isInlinedIntoLoop = !llvm::all_of(copy.calls, [&](Token token) {
    return token != kNoToken && callsOutsideLoops.contains(token);
  });
  if (share)
    info.share = Share(*share * copy.part);
  Metadata cloned = record.getKinds().clone(info);

  metadata.forEach([&](Family family, NamedAttribute attr) {
    Item item(family, attr, record.getKinds());
    if (cloned.lookup(family, item.getName()))
      return;
    if (!item.getKind().isSplitAmongCopies())
      placement.note(record, item, Fate::Dropped,
                     item.getNature() == Nature::Profile
                         ? "it cannot be divided among the copies of its op"
                         : "it does not hold for a copy of its op");
    else if (!placement.isNotedGone(record))
      placement.noteGone(
          record, Fate::Dropped,
          "the call that it was inlined through is in none of its contexts");
  });
  return cloned;
}
