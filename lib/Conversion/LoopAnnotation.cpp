//===- LoopAnnotation.cpp - Upstream's spelling of a bag ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopAnnotation.h"

#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Operands.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::md;

namespace {
/// A key that a field stands for.
struct Meaning {
  StringLiteral path, key;
  bool isFlag;
  /// The field says the opposite.
  bool isNegated;
};
} // namespace

#include "LoopAnnotation.cpp.inc"

/// The keys that the field at `path` stands for: `disable` has two flags.
static ArrayRef<Meaning> getMeanings(StringRef path) {
  static const auto meanings = [] {
    llvm::StringMap<SmallVector<Meaning, 1>> byPath;
    for (const Meaning &meaning : kMeanings)
      byPath[meaning.path].push_back(meaning);
    return byPath;
  }();
  return meanings.at(path);
}

namespace {

/// Collects the items that the fields of an annotation stand for.
struct Raiser {
  void operator()(StringRef path, Attribute field) {
    if (!field)
      return;
    for (const Meaning &meaning : getMeanings(path)) {
      Attribute value = field;
      if (auto followup = dyn_cast<LoopAnnotationAttr>(field)) {
        value = md::detail::raiseLoopAnnotation(emitError, followup);
        isValid &= static_cast<bool>(value);
      } else if (auto flag = dyn_cast<BoolAttr>(field)) {
        bool isOn = flag.getValue() != meaning.isNegated;
        if (!meaning.isFlag || isOn)
          value = BoolAttr::get(context, isOn);
        else
          value = nullptr;
      }
      if (value)
        items.emplace_back(StringAttr::get(context, meaning.key), value);
    }
  }

  void operator()(StringRef path, ArrayRef<AccessGroupAttr> groups) {
    if (!groups.empty())
      (*this)(path,
              ArrayAttr::get(context, llvm::to_vector_of<Attribute>(groups)));
  }

  MLIRContext *context;
  EmitErrorFn emitError;
  SmallVector<NamedAttribute> items = {};
  bool isValid = true;
};

/// Takes the items that become fields out of a bag.
struct Lowerer {
  template <typename FieldT>
  FieldT take(StringRef path) {
    for (const Meaning &meaning : getMeanings(path)) {
      Attribute value = rest.get(meaning.key);
      FieldT field = {};
      if (value && convert(value, meaning, field)) {
        rest.erase(meaning.key);
        return field;
      }
    }
    return {};
  }

  /// Null if no field is set.
  template <typename AttrT, typename... Fields>
  AttrT build(Fields... fields) {
    return (isSet(fields) || ...) ? AttrT::get(context, fields...) : AttrT();
  }

  static bool isSet(Attribute field) { return static_cast<bool>(field); }
  static bool isSet(ArrayRef<AccessGroupAttr> field) { return !field.empty(); }

  bool convert(Attribute value, const Meaning &meaning, BoolAttr &field) const {
    bool isOn = value != BoolAttr::get(context, false);
    field = BoolAttr::get(context, isOn != meaning.isNegated);
    return true;
  }
  bool convert(Attribute value, const Meaning &, IntegerAttr &field) const {
    field = getIntegerOperand(context, 32, cast<IntegerAttr>(value).getInt());
    return true;
  }
  static bool convert(Attribute value, const Meaning &, FusedLoc &field) {
    field = dyn_cast<FusedLocWith<DILocalScopeAttr>>(value);
    return isSet(field);
  }
  // Upstream wraps a follow-up in a loop ID, where LLVM does not look for it.
  static bool convert(Attribute, const Meaning &, LoopAnnotationAttr &) {
    return false;
  }
  bool convert(Attribute value, const Meaning &,
               ArrayRef<AccessGroupAttr> &field) {
    groups =
        llvm::to_vector(cast<ArrayAttr>(value).getAsRange<AccessGroupAttr>());
    field = groups;
    return isSet(field);
  }

  MLIRContext *context;
  NamedAttrList rest;
  SmallVector<AccessGroupAttr> groups = {};
};

} // namespace

LoopAttr md::detail::raiseLoopAnnotation(EmitErrorFn emitError,
                                         LoopAnnotationAttr annotation) {
  MLIRContext *context = annotation.getContext();
  Raiser raiser = {context, emitError};
  visitFields(annotation, raiser);
  if (!raiser.isValid)
    return {};
  return cast_if_present<LoopAttr>(
      SetAttr::getVerified(emitError, context, Family::Loop, raiser.items));
}

LoopAnnotationAttr md::detail::lowerToLoopAnnotation(LoopAttr bag,
                                                     LoopAttr &rest) {
  Lowerer lowerer = {bag.getContext(), bag.getItems()};
  LoopAnnotationAttr annotation = buildAnnotation(lowerer);
  rest = cast<LoopAttr>(
      SetAttr::getUnchecked(bag.getContext(), Family::Loop, lowerer.rest));
  return annotation;
}
