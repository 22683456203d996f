//===- NestedBagKinds.cpp - Follow-ups and dimensions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltinKinds.h"
#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

SmallVector<Attribute> md::getLoopProperties(LoopAttr bag) {
  // Order means nothing to LLVM. With this one, the follow-ups that Clang
  // writes come back as the same nodes, and so can be read as bags.
  static constexpr StringLiteral kFirst[] = {
      "llvm.loop.mustprogress",     keys::kParallelAccesses,
      "llvm.loop.isvectorized",     "llvm.loop.vectorize.predicate.enable",
      "llvm.loop.vectorize.width",  "llvm.loop.vectorize.scalable.enable",
      "llvm.loop.interleave.count", "llvm.loop.vectorize.enable"};
  SmallVector<Attribute> properties = lowerProperties(bag);
  auto getRank = [](Attribute node) {
    auto tuple = dyn_cast<NodeAttr>(node);
    auto name = tuple && !tuple.getOperands().empty()
                    ? dyn_cast<StringAttr>(tuple.getOperands().front())
                    : nullptr;
    return llvm::find(kFirst, name ? name.getValue() : "");
  };
  llvm::stable_sort(properties, [&](Attribute a, Attribute b) {
    return getRank(a) < getRank(b);
  });
  return properties;
}

namespace {

/// A property whose value is a bag. It is as delicate as what it holds; only
/// `KindTable` knows that of declared items.
class NestedBagKind : public Kind {
public:
  using Kind::Kind;

  Nature getNature(Attribute value) const override {
    return anyItem(value,
                   [](const Kind &kind, Attribute inner) {
                     return kind.getNature(inner) == Nature::Fact;
                   })
               ? Nature::Fact
               : Nature::Hint;
  }

  bool grantsPermission(Attribute value) const override {
    return anyItem(value, [](const Kind &kind, Attribute inner) {
      return kind.grantsPermission(inner);
    });
  }

  bool isAboutValuesOnly(Attribute value) const override {
    return !anyItem(value, [](const Kind &kind, Attribute inner) {
      return kind.getNature(inner) == Nature::Fact &&
             !kind.isAboutValuesOnly(inner);
    });
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    Metadata inner;
    inner.set(Family::Loop, cast<LoopAttr>(value));
    if (Attribute groups = inner.lookup(Family::Loop, keys::kParallelAccesses))
      inner.setItem(
          Family::Loop,
          StringAttr::get(value.getContext(), keys::kParallelAccesses),
          cloneAccessGroups(groups, info));
    return inner.empty() ? value : inner.get(Family::Loop);
  }

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    LoopAttr bag;
    if (parser.parseEqual() || parser.parseCustomAttributeWithFallback(bag))
      return failure();
    value = bag;
    return success();
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    cast<LoopAttr>(value).print(printer << " = ");
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto bag = dyn_cast<LoopAttr>(value);
    if (!bag)
      return emitError() << "takes a bag, not " << value;
    unsigned budget = kMaxNesting;
    if (!fitsIn(bag, budget))
      return emitError() << "nests more than " << kMaxNesting << " bags";
    for (NamedAttribute item : bag)
      if (!canHold(item.getName()))
        return emitError() << "cannot hold "
                           << spellKey(Family::Loop, item.getName());
    return success();
  }

private:
  virtual bool canHold(StringRef key) const = 0;

  static bool fitsIn(LoopAttr bag, unsigned &budget) {
    return budget-- != 0 && llvm::all_of(bag, [&](NamedAttribute item) {
             auto inner = dyn_cast<LoopAttr>(item.getValue());
             return !inner || fitsIn(inner, budget);
           });
  }

  static bool anyItem(Attribute bag,
                      function_ref<bool(const Kind &, Attribute)> test) {
    KindRegistry &kinds = KindRegistry::get(bag.getContext());
    return llvm::any_of(cast<LoopAttr>(bag), [&](NamedAttribute item) {
      return test(kinds.lookup(Family::Loop, item.getName()), item.getValue());
    });
  }
};

/// The bag for a loop that an LLVM transformation leaves behind.
class FollowupKind : public NestedBagKind {
public:
  using NestedBagKind::NestedBagKind;

  // LLVM ignores the properties unless they are listed directly.
  Attribute toLLVM(StringAttr key, Attribute value) const override {
    return Kind::toLLVM(
        key, ArrayAttr::get(key.getContext(),
                            getLoopProperties(cast<LoopAttr>(value))));
  }

  Attribute fromLLVM(Attribute node) const override {
    return getBagOfProperties(node.getContext(),
                              cast<NodeAttr>(node).getOperands().drop_front());
  }

private:
  bool canHold(StringRef key) const override {
    return !key.starts_with(keys::kDimPrefix) &&
           !llvm::is_contained(
               {keys::kParallel, keys::kStartLoc, keys::kEndLoc}, key);
  }
};

/// The bag for one dimension of a nest.
class LoopDimKind : public NestedBagKind {
public:
  explicit LoopDimKind(const KindRecord &record) : NestedBagKind(record) {
    record.key.rsplit('.').second.getAsInteger(10, dim);
  }

  bool inspectsCarrier() const override { return true; }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override {
    size_t numDims = getLoopDims(op).size();
    if (dim >= numDims)
      return emitError() << "is out of range: '" << op->getName() << "' has "
                         << numDims << " loop dimensions";
    if (dim + 1 < numDims)
      return success();
    // The bag's other keys address the innermost dimension too.
    NamedAttrList items(getLoop(op).getItems());
    for (NamedAttribute item : cast<LoopAttr>(value))
      if (items.set(item.getName(), item.getValue()) &&
          item.getName() != keys::kParallel)
        return emitError() << "repeats "
                           << spellKey(Family::Loop, item.getName())
                           << ", which already addresses that dimension";
    return verifyItems(
        [&] { return emitError() << "is the innermost, where "; }, Family::Loop,
        items.getDictionary(op->getContext()));
  }

  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }

private:
  bool canHold(StringRef key) const override {
    return !key.starts_with(keys::kDimPrefix);
  }

  unsigned dim = 0;
};

} // namespace

MD_DEFINE_KIND(FollowupKind)
MD_DEFINE_KIND(LoopDimKind)
