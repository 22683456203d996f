//===- Inventory.cpp - The ops that have metadata -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inventory.h"

#include "PassAccount.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

Inventory::Inventory(Operation *root, size_t expectedSize) : root(root) {
  symbolFinder.addWalk([](SymbolRefAttr) { return WalkResult::interrupt(); });
  kindTables.emplace_back(root);
  records.reserve(expectedSize);
}

void Inventory::describe(Summary &summary) {
  SmallVector<Attribute> promises;
  summary.metadata.forEach([&](Family family, NamedAttribute attr) {
    Item item(family, attr, *summary.kinds);
    Nature nature = item.getNature();
    summary.hasProfile |= nature == Nature::Profile;
    summary.hasFact |= nature == Nature::Fact || family == Family::Fact;
    summary.hasOnlyMarks &= nature == Nature::Mark;
    summary.hasPermission |= item.grantsPermission();
    if (nature == Nature::Fact)
      summary.needs |= item.getNeeds();
    if (item.isPromise() || item.isRefusal())
      promises.append({item.getName(), item.getValue()});
    if (root->hasTrait<OpTrait::SymbolTable>())
      summary.namesSymbols |=
          symbolFinder.walk(item.getValue()).wasInterrupted();
  });
  if (!promises.empty())
    summary.promiseClass =
        promiseClasses
            .try_emplace(ArrayAttr::get(root->getContext(), promises),
                         promiseClasses.size() + 1)
            .first->second;
  summary.isInert = !summary.hasFact && !summary.hasProfile &&
                    !summary.namesSymbols &&
                    !summary.metadata.get(Family::Loop) &&
                    !summary.metadata.get(Family::BlockMark);
}

const Summary &Inventory::summarize(Operation *op) {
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
  describe(summary);
  return *(known = &summary);
}

const Record *Inventory::add(Operation *op, Snapshot::Id id, Watcher &watcher) {
  if (isScope(op)) {
    hasNestedScopes = true;
    return nullptr;
  }
  if (!(lastSummary && op->getRawDictionaryAttrs() == lastSummary->attrs) &&
      !hasMetadata(op))
    return nullptr;

  Record &record = records.emplace_back();
  record.summary = lastSummary = &summarize(op);
  record.op = op;
  record.index = records.size() - 1;
  record.id = id;
  record.role = watcher.roles.get(op);
  if (record.role == Role::Symbol) {
    record.symbol = SymbolTable::getSymbolName(op);
    record.scope = op->getParentOp();
    return &record;
  }
  record.token = watcher.watch(op);
  record.hasResult = op->getNumResults() != 0;
  if (record.getMetadata().get(Family::Fact))
    record.resultTypes = hashResultTypes(op);
  if (!isTrustedToErase(watcher.traits) && op->use_empty()) {
    Roles &roles = watcher.roles;
    Operation *body = roles.findBodyOp(op);
    record.wasDead = !(body && roles.hasEffect(body)) && !roles.hasEffect(op);
  }
  if (record.summary->hasProfile)
    record.scope = op->getParentOfType<FunctionOpInterface>();
  if (record.role == Role::Call)
    record.symbol = getCallee(op);
  return &record;
}
