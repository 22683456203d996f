//===- SetAttrs.cpp - Syntax and helpers of the four sets -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;

bool SetAttr::classof(Attribute attr) {
  return isa<ProfAttr, LoopAttr, AttachAttr, MarkAttr, FactAttr>(attr);
}

Family SetAttr::getFamily() const {
  if (llvm::isa<ProfAttr>(*this))
    return Family::Prof;
  if (llvm::isa<LoopAttr>(*this))
    return Family::Loop;
  if (llvm::isa<FactAttr>(*this))
    return Family::Fact;
  return llvm::isa<AttachAttr>(*this) ? Family::Attach : Family::Mark;
}

DictionaryAttr SetAttr::getItems() const {
  if (auto set = llvm::dyn_cast<ProfAttr>(*this))
    return set.getItems();
  if (auto set = llvm::dyn_cast<LoopAttr>(*this))
    return set.getItems();
  if (auto set = llvm::dyn_cast<AttachAttr>(*this))
    return set.getItems();
  if (auto set = llvm::dyn_cast<FactAttr>(*this))
    return set.getItems();
  return llvm::cast<MarkAttr>(*this).getItems();
}

static LogicalResult rejectDuplicate(InFlightDiagnostic error, Family family,
                                     StringAttr key) {
  return error << "duplicate " << (family == Family::Prof ? "tag " : "key ")
               << spellKey(family, key);
}

SetAttr SetAttr::getVerified(EmitErrorFn emitError, MLIRContext *context,
                             Family family, ArrayRef<NamedAttribute> items) {
  auto emit = [&] {
    return emitError ? emitError() : mlir::emitError(UnknownLoc::get(context));
  };
  KindRegistry &kinds = KindRegistry::get(context);
  SmallVector<NamedAttribute> normal;
  for (NamedAttribute item : items) {
    if (!item.getValue()) {
      emit() << spellKey(family, item.getName()) << " has a null value";
      return {};
    }
    normal.emplace_back(
        item.getName(),
        kinds.lookup(family, item.getName()).normalize(item.getValue()));
  }
  if (auto twice = DictionaryAttr::findDuplicate(normal, /*isSorted=*/false)) {
    (void)rejectDuplicate(emit(), family, twice->getName());
    return {};
  }
  auto sorted = DictionaryAttr::getWithSorted(context, normal);
  if (failed(verifyItems(emit, family, sorted)))
    return {};
  return md::detail::getUncheckedSet(family, sorted);
}

/// The stored key for a bare or quoted spelling.
static StringRef resolveKey(SetAttr set, StringRef key) {
  const Kind *kind =
      KindRegistry::get(set.getContext()).findKeyword(set.getFamily(), key);
  return kind ? kind->getKey() : key;
}

Attribute SetAttr::lookup(StringRef key) const {
  return empty() ? Attribute() : getItems().get(resolveKey(*this, key));
}

SetAttr SetAttr::set(StringRef key, Attribute value,
                     EmitErrorFn emitError) const {
  NamedAttrList items(getItems());
  StringRef stored = resolveKey(*this, key);
  items.erase(stored);
  items.append(StringAttr::get(getContext(), stored), value);
  return getVerified(emitError, getContext(), getFamily(), items);
}

SetAttr SetAttr::erase(StringRef key) const {
  NamedAttrList items(getItems());
  if (!items.erase(resolveKey(*this, key)))
    return *this;
  return getUnchecked(getContext(), getFamily(), items);
}

SetAttr SetAttr::merge(SetAttr other, EmitErrorFn emitError) const {
  if (!other)
    return *this;
  NamedAttrList items(getItems());
  for (NamedAttribute item : other)
    items.set(item.getName(), item.getValue());
  return getVerified(emitError, getContext(), getFamily(), items);
}

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

/// LLVM would ignore a slip in silence. Once for each key is enough.
static void warnOfNearMiss(AsmParser &parser, SMLoc loc, Family family,
                           StringAttr key) {
  auto &state = md::detail::DialectState::get(parser.getContext());
  if (family == Family::Mark || state.kinds.find(family, key))
    return;
  {
    std::scoped_lock lock(state.mutex);
    if (!state.seenKeys.insert({static_cast<unsigned>(family), key}).second)
      return;
  }
  StringRef meant = findNearMiss(parser.getContext(), family, key);
  if (!meant.empty())
    emitWarning(parser.getEncodedSourceLoc(loc))
        << "md does not know " << key
        << ", and emits it as it is; did you mean '" << meant << "'"
        << (meant == key ? ", without the quotes?" : "?");
}

static ParseResult parseKey(AsmParser &parser, Family family, StringAttr &key,
                            bool &isQuoted) {
  KindRegistry &kinds = KindRegistry::get(parser.getContext());
  SMLoc loc = parser.getCurrentLocation();
  std::string quoted;
  isQuoted = succeeded(parser.parseOptionalString(&quoted));
  if (isQuoted) {
    if (quoted.empty())
      return parser.emitError(loc, "a key cannot be empty");
    key = StringAttr::get(parser.getContext(), quoted);
    warnOfNearMiss(parser, loc, family, key);
    return success();
  }

  StringRef keyword;
  if (failed(parser.parseOptionalKeyword(&keyword)))
    return parser.emitError(loc, "expected a bare or quoted key");
  if (const Kind *kind = kinds.findKeyword(family, keyword)) {
    key = StringAttr::get(parser.getContext(), kind->getKey());
    return success();
  }

  if (StringRef number = keyword; family == Family::Loop &&
                                  number.consume_front("dim.") &&
                                  !number.empty() && number.front() != '0' &&
                                  llvm::all_of(number, llvm::isDigit))
    return parser.emitError(loc)
           << "'" << keyword << "' is out of range: a bag addresses at most "
           << md::detail::kMaxDims << " dimensions, 'dim.0' to 'dim."
           << md::detail::kMaxDims - 1 << "'";

  SmallVector<StringRef> keywords;
  for (const Kind *kind : kinds.getKinds(family))
    if (!kind->getKeyword().empty())
      keywords.push_back(kind->getKeyword());
  StringRef stem = keyword;
  if (!stem.consume_front("llvm.loop."))
    stem.consume_front("llvm.");
  std::string hint = md::detail::suggest(stem, keywords);
  return parser.emitError(loc)
         << "unknown " << (family == Family::Prof ? "tag '" : "key '")
         << keyword << "' in #md." << stringifyFamily(family)
         << (hint.empty() ? "; write it in quotes to emit it as it is" : hint);
}

static Attribute parseSet(AsmParser &parser, Family family) {
  md::detail::NestingGuard nesting;
  if (nesting.check(parser))
    return {};
  KindRegistry &kinds = KindRegistry::get(parser.getContext());
  SMLoc start = parser.getCurrentLocation();
  SmallVector<NamedAttribute> items;
  llvm::SmallDenseMap<StringAttr, SMLoc> places;
  SetAttr alone;

  auto parseItem = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    StringAttr key;
    bool isQuoted = false;
    if (parseKey(parser, family, key, isQuoted))
      return failure();
    if (auto [first, isNew] = places.try_emplace(key, loc); !isNew) {
      InFlightDiagnostic error = parser.emitError(loc);
      error.attachNote(parser.getEncodedSourceLoc(first->second))
          << "first given here";
      return rejectDuplicate(std::move(error), family, key);
    }
    const Kind &kind = kinds.lookup(family, key);
    Attribute value;
    if (kind.parse(parser, value))
      return failure();
    // Checked alone first, so that the error points at the item.
    items.emplace_back(key, value);
    auto emitError = [&] { return parser.emitError(loc); };
    alone = SetAttr::getVerified(emitError, parser.getContext(), family,
                                 items.back());
    if (!alone || isQuoted)
      return success(static_cast<bool>(alone));
    return kind.lint(
        [&] { return emitError() << spellKey(family, key) << " "; },
        alone.begin()->getValue());
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseItem))
    return {};
  if (items.size() == 1)
    return alone;
  return SetAttr::getVerified([&] { return parser.emitError(start); },
                              parser.getContext(), family, items);
}

static void printSet(AsmPrinter &printer, SetAttr set) {
  KindRegistry &kinds = KindRegistry::get(set.getContext());
  Family family = set.getFamily();
  // Only its quoted key would take a faulty value again.
  auto getKind = [&](NamedAttribute item) {
    const Kind &kind = kinds.lookup(family, item.getName());
    auto silently = [&] { return emitSilently(set.getContext()); };
    return succeeded(kind.lint(silently, item.getValue()))
               ? &kind
               : &kinds.lookup(family, StringAttr::get(set.getContext()));
  };
  SmallVector<std::pair<const Kind *, NamedAttribute>, 4> items;
  for (NamedAttribute item : set)
    items.emplace_back(getKind(item), item);
  // Bare keys in the order that they are read in, then the quoted ones.
  llvm::stable_sort(items, [](const auto &a, const auto &b) {
    StringRef x = a.first->getKeyword(), y = b.first->getKeyword();
    return std::make_pair(x.empty(), x) < std::make_pair(y.empty(), y);
  });

  printer << '<';
  llvm::interleaveComma(items, printer, [&](const auto &entry) {
    const auto &[kind, item] = entry;
    if (kind->getKeyword().empty())
      printer.printString(item.getName());
    else
      printer << kind->getKeyword();
    kind->print(printer, item.getValue());
  });
  printer << '>';
}

#define DEFINE_SET(Name)                                                       \
  Attribute Name##Attr::parse(AsmParser &parser, Type) {                       \
    return parseSet(parser, Family::Name);                                     \
  }                                                                            \
  void Name##Attr::print(AsmPrinter &printer) const {                          \
    printSet(printer, *this);                                                  \
  }                                                                            \
  LogicalResult Name##Attr::verify(EmitErrorFn emitError,                      \
                                   DictionaryAttr items) {                     \
    if (!items)                                                                \
      return emitError() << "a set needs a dictionary of items";               \
    return verifyItems(emitError, Family::Name, items);                        \
  }

DEFINE_SET(Prof)
DEFINE_SET(Loop)
DEFINE_SET(Attach)
DEFINE_SET(Mark)
DEFINE_SET(Fact)
