//===- Shares.cpp - Dividing counts among copies --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Session.h"
#include "llvm/ADT/MapVector.h"

#include <map>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The iterations assumed of a loop that nothing is known about.
static constexpr long double kAssumedTrips = 16;

/// Gives each copy a part in proportion to the iterations of the loops around
/// it.
void Session::divideAmong(MutableArrayRef<Copy> copies) {
  if (copies.size() < 2)
    return;
  std::map<ArrayRef<Token>, long double> totals;
  for (Copy &copy : copies) {
    Operation *last = nullptr;
    for (const DimRef &ref : getDimsAround(copy.op)) {
      auto expected = expectedTrips.find(ref.op);
      if (ref.dim.tripCount)
        copy.part *= *ref.dim.tripCount;
      else if (expected != expectedTrips.end() && ref.op != last)
        copy.part *= expected->second;
      else
        copy.part *= kAssumedTrips;
      last = ref.op;
    }
    totals[copy.calls] += copy.part;
  }
  for (Copy &copy : copies)
    copy.part = totals[copy.calls] > 0 ? copy.part / totals[copy.calls] : 1;
}

void Session::indexCalls() {
  for (const Record &record : records) {
    if (record.role == Role::Symbol)
      recordOfFunction[record.op] = &record;
    if (record.role != Role::Call)
      continue;
    recordOfToken[record.token] = &record;
    if (record.symbol)
      callsTo[record.symbol].push_back(&record);
  }
}

/// How often a call ran, or a function was entered.
static std::optional<uint64_t> getCount(const Record *record) {
  auto prof =
      record
          ? cast_if_present<ProfAttr>(record->getMetadata().get(Family::Prof))
          : nullptr;
  if (!prof)
    return std::nullopt;
  if (EntryCountAttr entry = prof.getEntryCount())
    return entry.getCount() == UINT64_MAX ? std::nullopt
                                          : std::optional(entry.getCount());
  if (BranchWeightsAttr entry = prof.getBranchWeights();
      entry && !entry.getExpected()) {
    uint64_t total = 0;
    for (uint64_t weight : entry.getWeights())
      total = llvm::SaturatingAdd(total, weight);
    return total;
  }
  if (ValueProfileAttr entry = prof.getValueProfile())
    return entry.getTotal();
  return std::nullopt;
}

/// The part of a function's entries that inlining has left to it.
long double Session::getRemainingShare(const Record *function) {
  std::optional<uint64_t> entries = getCount(function);
  if (!entries || *entries == 0)
    return 1;
  // The entry stands in for the answer while recursive calls are followed.
  if (auto [known, isNew] = remainingShares.try_emplace(function, 1); !isNew)
    return known->second;

  long double inlined = 0;
  for (const Record *call : callsTo.lookup(function->symbol)) {
    long double remaining = 0;
    for (const Sighting &sighting : tokens.getSightings(call->token))
      if (getRole(sighting.op) == Role::Call)
        remaining += getInlinedShare(*call, sighting.calls).value_or(1);
    inlined += getCount(call).value_or(0) * std::max(1 - remaining, 0.0L);
  }
  return remainingShares[function] = std::max(1 - inlined / *entries, 0.0L);
}

/// The part of an op's executions that went through `calls`, and stay in the
/// function that it is now in.
std::optional<long double> Session::getInlinedShare(const Record &record,
                                                    ArrayRef<Token> calls) {
  const Record *function = record.role == Role::Symbol
                               ? &record
                               : recordOfFunction.lookup(record.scope);
  long double share = 1;
  for (Token token : calls) {
    const Record *call =
        token == kNoToken ? nullptr : recordOfToken.lookup(token);
    std::optional<uint64_t> count = getCount(call),
                            entries = getCount(function);
    if (!count || !entries)
      return std::nullopt;
    share *= std::min(Share::of(*count, *entries).getFraction(), 1.0L);
    function = recordOfFunction.lookup(call->scope);
  }
  return share * getRemainingShare(function);
}

Metadata Session::cloneFor(Record &record, const Metadata &metadata,
                           const Copy &copy) {
  if (copy.part == 1 && !tokens.sawInlining())
    return metadata;
  std::optional<long double> share = 1;
  if (tokens.sawInlining() && record.summary->hasProfile)
    share = getInlinedShare(record, copy.calls);
  // The only copy that is left has all of the executions.
  if (!share && llvm::all_of(tokens.getSightings(record.token),
                             [&](const Sighting &other) {
                               return other.calls == copy.calls;
                             }))
    share = 1;

  SmallVector<Metadata, 2> calls;
  for (Token token : copy.calls) {
    const Record *call =
        token == kNoToken ? nullptr : recordOfToken.lookup(token);
    calls.push_back(call ? call->getMetadata() : Metadata());
  }
  CloneInfo info = {std::nullopt, metadata, calls};
  if (share)
    info.share = Share(*share * copy.part);
  Metadata cloned = record.summary->kinds->clone(info);

  // A heap context that does not lead through a copy is no loss to that copy.
  Metadata lost = metadata;
  drop(record, lost, "it cannot be divided among the copies of its op",
       [&](const Item &item) {
         StringRef key = item.getName();
         return !cloned.lookup(item.family, key) &&
                key != keys::kHeapContexts && key != keys::kCallStack;
       });
  if (lost != cloned &&
      llvm::none_of(record.notes, [](const Note &note) { return !note.key; }))
    noteGone(record, Fate::Dropped,
             "the call that it was inlined through is in none of its contexts");
  return cloned;
}
