//===- Sets.cpp - C API: the sets of items that ops carry -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Sets.h"

#include "Checks.h"
#include "md/Dialect/MD/IR/Facts.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::capi;

static_assert(static_cast<Family>(MlirMDFamilyProf) == Family::Prof &&
              static_cast<Family>(MlirMDFamilyLoop) == Family::Loop &&
              static_cast<Family>(MlirMDFamilyAttach) == Family::Attach &&
              static_cast<Family>(MlirMDFamilyMark) == Family::Mark &&
              static_cast<Family>(MlirMDFamilyBlockMark) == Family::BlockMark &&
              static_cast<Family>(MlirMDFamilyFact) == Family::Fact);

static constexpr StringLiteral kASet =
    "a #md.prof, #md.loop, #md.attach, #md.mark or #md.fact";

static SetAttr unwrapSet(MlirAttribute set) {
  return cast<SetAttr>(unwrap(set));
}

static MlirAttribute wrapSet(Attribute set) { return wrap(set); }

/// The bare key that `key` is, or is probably a slip for.
static StringRef findLookalike(KindRegistry &kinds, Family family,
                               StringRef key) {
  StringRef best;
  unsigned limit = std::min<size_t>(3, key.size() / 4) + 1;
  for (const Kind *kind : kinds.getKinds(family)) {
    unsigned distance = key.edit_distance_insensitive(
        kind->getKeyword(), /*AllowReplacements=*/true, limit);
    // A key that an earlier release took for the user's own still is.
    const KindRecord *record = kind->getRecord();
    bool isNewer =
        record &&
        (family == Family::Attach
             ? record->shape == ValueShape::Operands
             : record->wasUnchecked ||
                   (record->nature == Nature::Hint && family == Family::Prof));
    if (distance < limit && !kind->getKeyword().empty() &&
        (distance == 0 || !isNewer)) {
      best = kind->getKeyword();
      limit = distance;
    }
  }
  return best;
}

static bool isQuoted(StringRef key) {
  return key.size() >= 2 && key.front() == '"' && key.back() == '"';
}

StringRef md::capi::getSpelling(Family family, StringAttr key) {
  KindRegistry &kinds = KindRegistry::get(key.getContext());
  StringRef keyword = kinds.lookup(family, key).getKeyword();
  if (!keyword.empty())
    return keyword;
  if (isQuoted(key) || !findLookalike(kinds, family, key).empty())
    return StringAttr::get(key.getContext(), "\"" + key.getValue() + "\"");
  return key;
}

/// The inverse of `getSpelling`.
static StringAttr getStoredKey(MLIRContext *context, Family family,
                               StringRef key) {
  if (isQuoted(key))
    key = key.drop_front().drop_back();
  else if (const Kind *kind =
               KindRegistry::get(context).findKeyword(family, key))
    key = kind->getKey();
  return StringAttr::get(context, key);
}

/// As `getStoredKey`, but null for a slip, which LLVM would ignore in silence.
static StringAttr getNewKey(Location loc, Family family, StringRef key) {
  KindRegistry &kinds = KindRegistry::get(loc.getContext());
  StringAttr stored = getStoredKey(loc.getContext(), family, key);
  if (isQuoted(key) || kinds.find(family, stored))
    return stored;
  StringRef meant = findLookalike(kinds, family, key);
  if (meant.empty()) {
    meant = findNearMiss(loc.getContext(), family, key);
    if (!meant.empty())
      emitWarning(loc) << "md does not know '" << key << "'; did you mean '"
                       << meant << "'?";
    return stored;
  }
  emitError(loc) << "unknown key '" << key << "'; did you mean '" << meant
                 << "'? If not, write it as '\"" << key << "\"'";
  return {};
}

bool mlirAttributeIsAMDSet(MlirAttribute attr) {
  return isa_and_present<SetAttr>(unwrap(attr));
}

bool mlirAttributeIsAMDSetOf(MlirAttribute attr, MlirMDFamily family) {
  unsigned wanted = getNumber(family);
  if (wanted == MlirMDFamilyBlockMark)
    wanted = MlirMDFamilyMark;
  return mlirAttributeIsAMDSet(attr) &&
         static_cast<unsigned>(unwrapSet(attr).getFamily()) == wanted;
}

MlirAttribute mlirMDSetAttrGet(MlirLocation loc, MlirMDFamily family,
                               intptr_t numItems, const MlirStringRef *keys,
                               const MlirAttribute *values) {
  Check check(__func__);
  check.handle(loc, "loc")
      .family(family)
      .array(numItems, keys, "keys")
      .array(numItems, values, "values");
  for (intptr_t i = 0; check && i < numItems; ++i)
    check.string(keys[i], "key").handle(values[i], "value");
  if (!check)
    return {};

  MLIRContext *context = unwrap(loc).getContext();
  loadDialect(context);
  SmallVector<NamedAttribute> items;
  for (intptr_t i = 0; i < numItems; ++i) {
    StringAttr key =
        getNewKey(unwrap(loc), static_cast<Family>(family), unwrap(keys[i]));
    if (!key)
      return {};
    items.emplace_back(key, unwrap(values[i]));
  }
  return wrapSet(SetAttr::getVerified([&] { return emitError(unwrap(loc)); },
                                      context, static_cast<Family>(family),
                                      items));
}

intptr_t mlirMDSetAttrGetNumItems(MlirAttribute set) {
  if (!Check(__func__).attribute<SetAttr>(set, "set", kASet))
    return -1;
  return unwrapSet(set).size();
}

static const NamedAttribute *getItem(Check check, MlirAttribute set,
                                     intptr_t pos) {
  if (!check.attribute<SetAttr>(set, "set", kASet) ||
      !check.position(pos, unwrapSet(set).size()))
    return nullptr;
  return unwrapSet(set).begin() + pos;
}

MlirStringRef mlirMDSetAttrGetKey(MlirAttribute set, intptr_t pos) {
  const NamedAttribute *item = getItem(Check(__func__), set, pos);
  return wrap(item ? getSpelling(unwrapSet(set).getFamily(), item->getName())
                   : StringRef());
}

MlirAttribute mlirMDSetAttrGetValue(MlirAttribute set, intptr_t pos) {
  const NamedAttribute *item = getItem(Check(__func__), set, pos);
  return wrap(item ? item->getValue() : Attribute());
}

MlirAttribute mlirMDSetAttrLookup(MlirAttribute set, MlirStringRef key) {
  if (!Check(__func__).attribute<SetAttr>(set, "set", kASet).string(key, "key"))
    return {};
  SetAttr items = unwrapSet(set);
  return wrap(items.getItems().get(
      getStoredKey(items.getContext(), items.getFamily(), unwrap(key))));
}

MlirAttribute mlirMDSetAttrSet(MlirLocation loc, MlirAttribute set,
                               MlirStringRef key, MlirAttribute value) {
  if (!Check(__func__)
           .handle(loc, "loc")
           .attribute<SetAttr>(set, "set", kASet)
           .string(key, "key")
           .handle(value, "value"))
    return {};
  SetAttr old = unwrapSet(set);
  StringAttr stored = getNewKey(unwrap(loc), old.getFamily(), unwrap(key));
  if (!stored)
    return {};
  NamedAttrList items(old.getItems());
  items.set(stored, unwrap(value));
  return wrapSet(SetAttr::getVerified([&] { return emitError(unwrap(loc)); },
                                      old.getContext(), old.getFamily(),
                                      items));
}

MlirAttribute mlirMDSetAttrErase(MlirAttribute set, MlirStringRef key) {
  if (!Check(__func__).attribute<SetAttr>(set, "set", kASet).string(key, "key"))
    return {};
  SetAttr old = unwrapSet(set);
  NamedAttrList items(old.getItems());
  items.erase(getStoredKey(old.getContext(), old.getFamily(), unwrap(key)));
  return wrapSet(
      SetAttr::getUnchecked(old.getContext(), old.getFamily(), items));
}

MlirAttribute mlirMDSetAttrMerge(MlirLocation loc, MlirAttribute set,
                                 MlirAttribute other) {
  Check check(__func__);
  if (!check.handle(loc, "loc")
           .attribute<SetAttr>(set, "set", kASet)
           .attribute<SetAttr>(other, "other", kASet) ||
      !check.that(unwrapSet(set).getFamily() == unwrapSet(other).getFamily(),
                  "the sets are of different families"))
    return {};
  return wrapSet(unwrapSet(set).merge(unwrapSet(other),
                                      [&] { return emitError(unwrap(loc)); }));
}

MlirAttribute mlirMDOperationGetSet(MlirOperation op, MlirMDFamily family) {
  if (!Check(__func__).handle(op, "op").family(family))
    return {};
  loadDialect(unwrap(op)->getContext());
  return wrapSet(getMetadata(unwrap(op), static_cast<Family>(family)));
}

MlirLogicalResult mlirMDOperationSetSet(MlirOperation op, MlirMDFamily family,
                                        MlirAttribute set) {
  if (!Check(__func__).handle(op, "op").family(family).attribute<SetAttr>(
          set, "set", kASet))
    return mlirLogicalResultFailure();

  // The verifier looks at the op as a whole, so the set is tried in place.
  Operation *carrier = unwrap(op);
  DictionaryAttr before = carrier->getDiscardableAttrDictionary();
  auto name = StringAttr::get(carrier->getContext(),
                              getAttrName(static_cast<Family>(family)));
  setMetadata(carrier, static_cast<Family>(family), unwrapSet(set));
  if (succeeded(loadDialect(carrier->getContext())
                    ->verifyOperationAttribute(carrier, {name, unwrap(set)})))
    return mlirLogicalResultSuccess();
  carrier->setDiscardableAttrs(before);
  return mlirLogicalResultFailure();
}

/// Null, after an error, unless `op` is a function with such a position.
static FunctionOpInterface getFunction(Check &check, MlirOperation op,
                                       intptr_t pos, bool isResult) {
  if (!check.handle(op, "function"))
    return nullptr;
  auto function = dyn_cast<FunctionOpInterface>(unwrap(op));
  if (!check.that(static_cast<bool>(function), "'function' is no function"))
    return nullptr;
  intptr_t size =
      isResult ? function.getNumResults() : function.getNumArguments();
  if (!check.that(pos >= 0 && pos < size,
                  "the function has no position " + Twine(pos)))
    return nullptr;
  return function;
}

MlirAttribute mlirMDFunctionGetFacts(MlirOperation function, intptr_t pos,
                                     bool isResult) {
  Check check(__func__);
  FunctionOpInterface op = getFunction(check, function, pos, isResult);
  if (!op)
    return {};
  FactAttr facts =
      isResult ? getResultFacts(op, pos) : getArgumentFacts(op, pos);
  op.getContext()->getOrLoadDialect<MDDialect>();
  return wrapSet(facts ? facts : FactAttr::getEmpty(op.getContext()));
}

MlirLogicalResult mlirMDFunctionSetFacts(MlirOperation function, intptr_t pos,
                                         bool isResult, MlirAttribute facts) {
  Check check(__func__);
  FunctionOpInterface op = getFunction(check, function, pos, isResult);
  if (!op || !check.handle(facts, "facts") ||
      !check.that(isa<FactAttr>(unwrap(facts)), "'facts' is no #md.fact"))
    return mlirLogicalResultFailure();
  auto set = cast<FactAttr>(unwrap(facts));
  Type type = isResult ? op.getResultTypes()[pos] : op.getArgumentTypes()[pos];
  for (NamedAttribute item : set)
    if (failed(verifyFact([&] { return emitError(op.getLoc()); }, item, type,
                          isResult ? FactPlace::FunctionResult
                                   : FactPlace::Argument)))
      return mlirLogicalResultFailure();
  (isResult ? setResultFacts : setArgumentFacts)(op, pos, set);
  return mlirLogicalResultSuccess();
}
