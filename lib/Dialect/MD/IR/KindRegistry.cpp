//===- KindRegistry.cpp - Finding the kind of an item ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/Carriers.h"
#include "DialectState.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;

//===----------------------------------------------------------------------===//
// KindRegistry
//===----------------------------------------------------------------------===//

KindRegistry &KindRegistry::get(MLIRContext *context) {
  return detail::DialectState::get(context).kinds;
}

unsigned KindRegistry::indexOf(Family family) {
  return static_cast<unsigned>(family == Family::BlockMark ? Family::Mark
                                                           : family);
}

void KindRegistry::add(std::unique_ptr<Kind> kind) {
  FamilyKinds &kinds = families[indexOf(kind->getFamily())];
  if (kind->getKey().empty())
    kinds.fallback = kind.get();
  else
    kinds.byKey[StringAttr::get(context, kind->getKey())] = kind.get();
  if (!kind->getKeyword().empty())
    kinds.byKeyword[kind->getKeyword()] = kind.get();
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
    llvm::sys::SmartScopedReader<true> lock(declaredMutex);
    if (auto found = declared.find(declaration); found != declared.end())
      return *found->second;
  }
  llvm::sys::SmartScopedWriter<true> lock(declaredMutex);
  std::unique_ptr<Kind> &kind = declared[declaration];
  if (!kind)
    kind = detail::createDeclaredKind(
        declaration, lookup(declaration.getFamily(), declaration.getKey()));
  return *kind;
}

//===----------------------------------------------------------------------===//
// KindTable
//===----------------------------------------------------------------------===//

KindTable::KindTable(Operation *op)
    : registry(&KindRegistry::get(op->getContext())) {
  for (; op; op = op->getParentOp())
    if (op->hasTrait<OpTrait::SymbolTable>())
      if (auto list = op->getAttrOfType<ArrayAttr>(kKindsAttrName))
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
  // Nothing is known about an unregistered op, so it may be anything.
  if (family == Family::Loop && op->isRegistered() && !isLoop(op) &&
      op->getNumSuccessors() == 0) {
    (void)(emit() << "is in a bag on '" << op->getName()
                  << "', which is neither a loop nor a branch");
    return failure();
  }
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

/// Adds an item, unless it contradicts those that are there.
static void addIfConsistent(Metadata &metadata, Family family, StringAttr key,
                            Attribute value) {
  Metadata extended = metadata;
  extended.setItem(family, key, value);
  if (value &&
      succeeded(verifyItems(nullptr, family, extended.get(family).getItems())))
    metadata = extended;
}

Metadata KindTable::combine(const Metadata &kept, const Metadata &other,
                            MergeMode mode) const {
  Metadata result = kept;
  result.update([&](Family family, NamedAttribute item) {
    return lookup(family, item.getName())
        .combine(item.getValue(), other.lookup(family, item.getName()), mode);
  });
  other.forEach([&](Family family, NamedAttribute item) {
    if (!kept.lookup(family, item.getName()))
      addIfConsistent(
          result, family, item.getName(),
          lookup(family, item.getName()).combine({}, item.getValue(), mode));
  });
  return result;
}

Metadata KindTable::unite(const Metadata &first, const Metadata &second) const {
  Metadata result = first;
  for (Family family : kFamilies) {
    if (!first.get(family) || first.get(family) == second.get(family)) {
      result.set(family, second.get(family));
      continue;
    }
    for (NamedAttribute item : second.getItems(family)) {
      Attribute value = item.getValue();
      if (Attribute mine = first.lookup(family, item.getName());
          mine && mine != value)
        value = lookup(family, item.getName())
                    .combine(mine, value, MergeMode::Together);
      addIfConsistent(result, family, item.getName(), value);
    }
  }
  return result;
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

LogicalResult md::verifyItems(EmitErrorFn emitError, Family family,
                              DictionaryAttr items) {
  auto &state = detail::DialectState::get(items.getContext());
  std::pair<unsigned, Attribute> id = {static_cast<unsigned>(family), items};
  if (std::scoped_lock lock(state.mutex); state.validItems.contains(id))
    return success();

  for (NamedAttribute item : items) {
    auto emit = [&] {
      return emitItemError(emitError, family, item.getName());
    };
    if (item.getName().empty())
      return emit() << "is an empty key";
    if (failed(state.kinds.lookup(family, item.getName())
                   .verify(emit, item.getValue(), items)))
      return failure();
  }
  std::scoped_lock lock(state.mutex);
  state.validItems.insert(id);
  return success();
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
