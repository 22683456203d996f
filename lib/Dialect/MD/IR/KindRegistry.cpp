//===- KindRegistry.cpp - Finding the kind of an item ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltinKinds.h"
#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

#include <atomic>

using namespace mlir;
using namespace mlir::md;

//===----------------------------------------------------------------------===//
// KindRegistry
//===----------------------------------------------------------------------===//

static uint64_t getNewGeneration() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

KindRegistry::KindRegistry(MLIRContext *context)
    : context(context), generation(getNewGeneration()) {}

KindRegistry &KindRegistry::get(MLIRContext *context) {
  return detail::DialectState::get(context).kinds;
}

unsigned KindRegistry::indexOf(Family family) {
  return static_cast<unsigned>(family == Family::BlockMark ? Family::Mark
                                                           : family);
}

void KindRegistry::add(std::unique_ptr<Kind> kind) {
  FamilyKinds &kinds = families[indexOf(kind->getFamily())];
  const Kind *&slot =
      kind->getKey().empty()
          ? kinds.fallback
          : kinds.byKey[StringAttr::get(context, kind->getKey())];
  if (const Kind *old = std::exchange(slot, kind.get())) {
    // Text that uses the old spellings still means this key.
    for (auto &spelling : kinds.byKeyword)
      if (spelling.second == old)
        spelling.second = kind.get();
    auto *owner = llvm::find_if(
        kinds.all, [&](const auto &other) { return other.get() == old; });
    replaced.push_back(std::move(*owner));
    kinds.all.erase(owner);
  }
  // What was worked out from the old kinds may no longer hold.
  for (auto &entry : declared)
    replaced.push_back(std::move(entry.second));
  declared.clear();
  validItems.clear();
  generation = getNewGeneration();

  if (!kind->getKeyword().empty())
    kinds.byKeyword[kind->getKeyword()] = kind.get();
  if (const KindRecord *record = kind->getRecord();
      record && !record->alias.empty())
    kinds.byKeyword[record->alias] = kind.get();
  kinds.all.push_back(std::move(kind));
}

void KindRegistry::addSpelling(Family family, StringRef keyword,
                               StringRef key) {
  families[indexOf(family)].byKeyword[keyword] =
      find(family, StringAttr::get(context, key));
}

const Kind *KindRegistry::find(Family family, StringAttr key) const {
  return families[indexOf(family)].byKey.lookup(key);
}

const Kind *KindRegistry::findKeyword(Family family, StringRef keyword) const {
  return families[indexOf(family)].byKeyword.lookup(keyword);
}

const Kind &KindRegistry::lookup(Family family, StringAttr key) const {
  const Kind *kind = find(family, key);
  return kind ? *kind : *families[indexOf(family)].fallback;
}

SmallVector<const Kind *> KindRegistry::getKinds(Family family) const {
  return llvm::map_to_vector(
      families[indexOf(family)].all,
      [](const auto &kind) -> const Kind * { return kind.get(); });
}

const Kind &KindRegistry::getDeclared(KindAttr declaration) {
  {
    llvm::sys::SmartScopedReader<true> lock(mutex);
    if (auto found = declared.find(declaration); found != declared.end())
      return *found->second;
  }
  llvm::sys::SmartScopedWriter<true> lock(mutex);
  std::unique_ptr<Kind> &kind = declared[declaration];
  if (!kind)
    kind = detail::createDeclaredKind(
        declaration, *families[indexOf(declaration.getFamily())].fallback);
  return *kind;
}

//===----------------------------------------------------------------------===//
// KindTable
//===----------------------------------------------------------------------===//

KindTable::KindTable(Operation *op)
    : KindTable(op, KindRegistry::get(op->getContext())) {}

KindTable::KindTable(Operation *op, KindRegistry &registry)
    : registry(&registry) {
  // The verifier makes one for each op, so the cheap tests come first.
  if (op && op->getNumRegions() == 0)
    op = op->getParentOp();
  for (; op; op = op->getParentOp())
    for (NamedAttribute attr : op->getRawDictionaryAttrs())
      if (auto list = dyn_cast<ArrayAttr>(attr.getValue());
          list && attr.getName() == kKindsAttrName &&
          op->hasTrait<OpTrait::SymbolTable>())
        declarations.push_back(list);
}

const Kind &KindTable::lookup(Family family, StringAttr key) const {
  if (family == Family::BlockMark)
    family = Family::Mark;
  for (ArrayAttr list : declarations)
    for (Attribute element : list)
      if (auto kind = dyn_cast<KindAttr>(element);
          kind && kind.getKey() == key && kind.getFamily() == family)
        return registry->getDeclared(kind);
  return registry->lookup(family, key);
}

Nature KindTable::getNature(Family family, NamedAttribute item) const {
  Nature nature = lookup(family, item.getName()).getNature(item.getValue());
  auto bag = dyn_cast<LoopAttr>(item.getValue());
  if (!bag)
    return nature;
  for (NamedAttribute inner : bag) {
    if (nature == Nature::Fact)
      break;
    Nature innerNature = getNature(Family::Loop, inner);
    if (innerNature == Nature::Fact || innerNature == Nature::Opaque)
      nature = innerNature;
  }
  return nature;
}

Preserved KindTable::getNeeds(Family family, NamedAttribute item) const {
  Preserved needs = lookup(family, item.getName()).getNeeds(item.getValue());
  if (auto bag = dyn_cast<LoopAttr>(item.getValue()))
    for (NamedAttribute inner : bag)
      if (getNature(Family::Loop, inner) == Nature::Fact)
        needs |= getNeeds(Family::Loop, inner);
  return needs;
}

InFlightDiagnostic md::emitSilently(MLIRContext *context) {
  InFlightDiagnostic error = mlir::emitError(UnknownLoc::get(context));
  error.abandon();
  return error;
}

/// Starts an error about one item; a silent one if `emitError` is null.
static InFlightDiagnostic emitItemError(EmitErrorFn emitError, Family family,
                                        StringAttr key) {
  if (!emitError)
    return emitSilently(key.getContext());
  return emitError() << spellKey(family, key) << " ";
}

LogicalResult KindTable::verifyCarrier(EmitErrorFn emitError, Operation *op,
                                       Family family,
                                       NamedAttribute item) const {
  auto emit = [&] { return emitItemError(emitError, family, item.getName()); };
  op = unwrapLoop(op);
  // Nothing is known about an unregistered op, so it may be anything.
  if (family == Family::Loop && op->isRegistered() && !isLoop(op) &&
      op->getNumSuccessors() == 0) {
    (void)(emit() << "is in a bag on '" << op->getName()
                  << "', which is neither a loop nor a branch");
    return failure();
  }
  if (family == Family::Fact &&
      failed(detail::verifyFactCarrier(emitError, op, item)))
    return failure();
  if (family == Family::BlockMark) {
    if (op->getParentOfType<FunctionOpInterface>())
      return success();
    (void)(emit() << "marks a block, but '" << op->getName()
                  << "' is not inside a function");
    return failure();
  }
  return lookup(family, item.getName())
      .verifyCarrier(emit, op, item.getValue());
}

/// Sets the `added` items, which are sorted, but for those that contradict the
/// others.
static void addConsistent(Metadata &metadata, Family family,
                          ArrayRef<NamedAttribute> added) {
  if (added.empty())
    return;
  // Mostly nothing clashes, and one set is made, not one for each item.
  SmallVector<NamedAttribute> all;
  ArrayRef<NamedAttribute> mine = metadata.getItems(family);
  std::set_union(added.begin(), added.end(), mine.begin(), mine.end(),
                 std::back_inserter(all));
  SetAttr united =
      SetAttr::getUnchecked(added.front().getName().getContext(), family, all);
  if (succeeded(verifyItems(nullptr, family, united.getItems())))
    return metadata.set(family, united);
  if (added.size() > 1)
    for (NamedAttribute item : added)
      addConsistent(metadata, family, item);
}

Metadata KindTable::combine(const Metadata &kept, const Metadata &other,
                            MergeMode mode) const {
  Metadata result = kept;
  result.update([&](Family family, NamedAttribute item) {
    return lookup(family, item.getName())
        .combine(item.getValue(), other.lookup(family, item.getName()), mode);
  });
  for (Family family : kFamilies) {
    SmallVector<NamedAttribute> added;
    for (NamedAttribute item : other.getItems(family))
      if (!kept.lookup(family, item.getName()))
        if (Attribute value = lookup(family, item.getName())
                                  .combine({}, item.getValue(), mode))
          added.emplace_back(item.getName(), value);
    addConsistent(result, family, added);
  }
  return result;
}

/// Joins `parts` in pairs. One by one, each step would copy what all before it
/// have gathered into a set that lasts as long as the context.
static Metadata
joinInPairs(ArrayRef<Metadata> parts,
            function_ref<Metadata(const Metadata &, const Metadata &)> join) {
  if (parts.size() < 2)
    return parts.empty() ? Metadata() : parts.front();
  size_t half = parts.size() / 2;
  return join(joinInPairs(parts.take_front(half), join),
              joinInPairs(parts.drop_front(half), join));
}

Metadata KindTable::combine(const Metadata &kept, ArrayRef<Metadata> others,
                            MergeMode mode) const {
  auto join = [&](const Metadata &a, const Metadata &b) {
    return combine(a, b, mode);
  };
  return others.empty() ? kept : join(kept, joinInPairs(others, join));
}

Metadata KindTable::unite(const Metadata &first, const Metadata &second) const {
  Metadata result = first;
  for (Family family : kFamilies) {
    if (!first.get(family) || first.get(family) == second.get(family)) {
      result.set(family, second.get(family));
      continue;
    }
    SmallVector<NamedAttribute> added;
    for (NamedAttribute item : second.getItems(family)) {
      Attribute value = item.getValue();
      if (Attribute mine = first.lookup(family, item.getName());
          mine && mine != value)
        value = lookup(family, item.getName())
                    .combine(mine, value, MergeMode::Together);
      if (value)
        added.emplace_back(item.getName(), value);
    }
    addConsistent(result, family, added);
  }
  return result;
}

Metadata KindTable::unite(ArrayRef<Metadata> parts) const {
  return joinInPairs(
      parts, [&](const Metadata &a, const Metadata &b) { return unite(a, b); });
}

Metadata KindTable::clone(const CloneInfo &info) const {
  Metadata result = info.original;
  result.update([&](Family family, NamedAttribute item) {
    return lookup(family, item.getName()).clone(item.getValue(), info);
  });
  return result;
}

//===----------------------------------------------------------------------===//
// Checks and messages
//===----------------------------------------------------------------------===//

static LogicalResult verifyNoConflict(EmitErrorFn emitError, const Kind &kind,
                                      Attribute value, DictionaryAttr items) {
  if (!kind.getRecord())
    return success();
  for (const KindConflict &conflict : kind.getRecord()->conflicts)
    if (conflict.whenOn == md::detail::asksForIt(value) &&
        md::detail::asksForIt(items.get(conflict.key)))
      return emitError() << (conflict.whenOn ? "" : "= false ")
                         << "contradicts '" << conflict.keyword
                         << "'; remove one of them";
  return success();
}

LogicalResult KindRegistry::verifyItems(EmitErrorFn emitError, Family family,
                                        DictionaryAttr items) {
  auto verifyEach = [&]() -> LogicalResult {
    for (NamedAttribute item : items) {
      auto emit = [&] {
        return emitItemError(emitError, family, item.getName());
      };
      if (item.getName().empty())
        return emit() << "is an empty key";
      const Kind &kind = lookup(family, item.getName());
      if (failed(kind.verify(emit, item.getValue(), items)) ||
          failed(verifyNoConflict(emit, kind, item.getValue(), items)))
        return failure();
    }
    return success();
  };
  // Each op may have a mark of its own, which is sooner checked than looked up.
  if (family == Family::Mark && items.size() == 1 &&
      isa<UnitAttr, IntegerAttr, StringAttr>(items.begin()->getValue()))
    return verifyEach();

  // The sets that this thread found valid lately need no lock.
  struct Recent {
    uint64_t generation;
    const void *items;
    Family family;
  };
  static thread_local std::array<Recent, 64> recents;
  const void *address = items.getAsOpaquePointer();
  Recent &recent = recents[DenseMapInfo<const void *>::getHashValue(address) %
                           recents.size()];
  if (recent.items == address && recent.generation == generation &&
      recent.family == family)
    return success();

  std::pair<unsigned, Attribute> id = {indexOf(family), items};
  auto isKnown = [&] {
    llvm::sys::SmartScopedReader<true> lock(mutex);
    return validItems.contains(id);
  };
  if (!isKnown()) {
    if (failed(verifyEach()))
      return failure();
    llvm::sys::SmartScopedWriter<true> lock(mutex);
    validItems.insert(id);
  }
  recent = {generation, address, family};
  return success();
}

LogicalResult md::verifyItems(EmitErrorFn emitError, Family family,
                              DictionaryAttr items) {
  return KindRegistry::get(items.getContext())
      .verifyItems(emitError, family, items);
}

std::string md::spellKey(Family family, StringAttr key) {
  StringRef keyword =
      KindRegistry::get(key.getContext()).lookup(family, key).getKeyword();
  if (!keyword.empty())
    return ("'" + keyword + "'").str();
  std::string text;
  llvm::raw_string_ostream(text) << key;
  return text;
}

StringRef md::findNearMiss(MLIRContext *context, Family family,
                           StringRef name) {
  auto simplify = [](StringRef text) {
    std::string letters = text.lower();
    llvm::erase_if(letters, [](char c) { return !llvm::isAlnum(c); });
    return letters;
  };
  std::string given = simplify(name);
  StringRef best;
  unsigned limit = std::min<size_t>(given.size() / 6, 2) + 1;
  for (const Kind *kind : KindRegistry::get(context).getKinds(family)) {
    if (kind->getKeyword().empty())
      continue;
    for (StringRef known : {kind->getKeyword(), kind->getKey()}) {
      unsigned distance = StringRef(given).edit_distance(
          simplify(known), /*AllowReplacements=*/true, limit);
      if (distance < limit) {
        best = kind->getKeyword();
        limit = distance;
      }
    }
  }
  return best;
}

std::string md::detail::suggest(StringRef name,
                                ArrayRef<StringRef> candidates) {
  StringRef best;
  unsigned limit = std::max<unsigned>(2, name.size() / 3);
  for (StringRef candidate : candidates) {
    unsigned distance = name.edit_distance_insensitive(
        candidate, /*AllowReplacements=*/true, limit + 1);
    if (distance < limit || (distance == limit && best.empty())) {
      best = candidate;
      limit = distance;
    }
  }
  return best.empty() ? "" : ("; did you mean '" + best + "'?").str();
}
