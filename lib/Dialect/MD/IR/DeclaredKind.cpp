//===- DeclaredKind.cpp - Kinds declared in the IR ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;

//===----------------------------------------------------------------------===//
// Policies
//===----------------------------------------------------------------------===//

/// The operands of a node, or of any other value.
static SmallVector<Attribute, 2> getParts(Attribute value) {
  if (auto node = dyn_cast<NodeAttr>(value))
    return llvm::to_vector<2>(node.getOperands());
  return unpackOperands(value);
}

/// A value in the shape of `model` with other parts.
static Attribute withParts(Attribute model, ArrayRef<Attribute> parts) {
  if (isa<NodeAttr>(model))
    return NodeAttr::get(model.getContext(), parts);
  return packOperands(model.getContext(), parts);
}

/// Applies `fn` to each pair of integers. Null if the values differ elsewhere.
static Attribute
zipIntegers(Attribute a, Attribute b,
            function_ref<APInt(const APInt &, const APInt &)> fn) {
  SmallVector<Attribute, 2> left = getParts(a), right = getParts(b);
  if (left.size() != right.size())
    return {};
  for (auto [mine, theirs] : llvm::zip_equal(left, right)) {
    auto x = dyn_cast<IntegerAttr>(mine), y = dyn_cast<IntegerAttr>(theirs);
    if (x && y && x.getType() == y.getType())
      mine = IntegerAttr::get(x.getType(), fn(x.getValue(), y.getValue()));
    else if (mine != theirs)
      return {};
  }
  return left == getParts(a) ? a : withParts(a, left);
}

Attribute md::combineByPolicy(CombinePolicy policy, Attribute kept,
                              Attribute other, MergeMode mode) {
  bool hasBoth = kept && other;
  switch (policy) {
  case CombinePolicy::Agree:
    return kept == other ? kept : Attribute();
  case CombinePolicy::Either:
    return kept ? kept : other;
  case CombinePolicy::Union: {
    if (!hasBoth || kept == other)
      return kept ? kept : other;
    SetVector<Attribute> parts(llvm::from_range, getParts(kept));
    parts.insert_range(getParts(other));
    return withParts(kept, parts.getArrayRef());
  }
  case CombinePolicy::Min:
  case CombinePolicy::Max:
    if (!hasBoth)
      return {};
    return zipIntegers(kept, other, [&](const APInt &a, const APInt &b) {
      // As a signed number, `true` would be -1.
      bool isLess = a.getBitWidth() == 1 ? a.ult(b) : a.slt(b);
      return isLess == (policy == CombinePolicy::Min) ? a : b;
    });
  case CombinePolicy::Add:
    if (!hasBoth)
      return mode == MergeMode::Alternatives ? nullptr : kept ? kept : other;
    return zipIntegers(kept, other, [](const APInt &a, const APInt &b) {
      return a.uadd_sat(b);
    });
  case CombinePolicy::Drop:
    return {};
  }
  llvm_unreachable("unknown policy");
}

//===----------------------------------------------------------------------===//
// DeclaredKind
//===----------------------------------------------------------------------===//

namespace {
/// Behaves as declared, and is laid out like any other key of its family.
class DeclaredKind : public Kind {
public:
  DeclaredKind(KindAttr declaration, const Kind &fallback)
      : Kind(declaration.getFamily(), declaration.getKey(),
             declaration.getNature()),
        declaration(declaration), fallback(fallback) {}

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override {
    ArrayRef<StringAttr> carriers = declaration.getCarriers();
    if (carriers.empty() || llvm::any_of(carriers, [&](StringRef name) {
          return hasRole(op, name).value_or(op->getName().getStringRef() ==
                                            name);
        }))
      return fallback.verifyCarrier(emitError, op, value);
    return emitError() << "is declared for " << carriers << ", but is on '"
                       << op->getName() << "'";
  }

  bool inspectsCarrier() const override {
    return !declaration.getCarriers().empty() || fallback.inspectsCarrier();
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    CombinePolicy policy = declaration.getCombine();
    // An op without a count adds nothing, but a fact may be false of it.
    Nature nature = declaration.getNature();
    if (policy == CombinePolicy::Add && !(kept && other) &&
        (nature == Nature::Fact || nature == Nature::Opaque))
      return {};
    if (getFamily() == Family::Mark && policy == CombinePolicy::Union)
      return fallback.combine(kept, other, mode);
    Attribute value = combineByPolicy(policy, kept, other, mode);
    return value ? fallback.normalize(value) : value;
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (getNature(value) != Nature::Profile)
      return value;
    if (!info.share)
      return {};
    Share share = *info.share;
    return zipIntegers(value, value, [&](const APInt &count, const APInt &) {
      APInt scaled(64, share.scale(count.getLimitedValue()));
      unsigned width = count.getBitWidth();
      return width < 64 ? scaled.truncUSat(width) : scaled.zext(width);
    });
  }

private:
  KindAttr declaration;
  const Kind &fallback;
};
} // namespace

std::unique_ptr<Kind> md::detail::createDeclaredKind(KindAttr declaration,
                                                     const Kind &fallback) {
  return std::make_unique<DeclaredKind>(declaration, fallback);
}

//===----------------------------------------------------------------------===//
// KindAttr
//===----------------------------------------------------------------------===//

static CombinePolicy getDefaultPolicy(Nature nature) {
  if (nature == Nature::Mark)
    return CombinePolicy::Union;
  return nature == Nature::Profile ? CombinePolicy::Add : CombinePolicy::Agree;
}

LogicalResult KindAttr::verify(EmitErrorFn emitError, Family family,
                               StringAttr key, Nature nature,
                               CombinePolicy combine,
                               ArrayRef<StringAttr> carriers) {
  if (!key || key.empty())
    return emitError() << "a kind needs a key";
  if (family == Family::BlockMark)
    return emitError() << "declare the marks of blocks in the family 'mark'";
  if (const Kind *known = KindRegistry::get(key.getContext()).find(family, key);
      known && !(known->getRecord() && known->getRecord()->wasUnchecked))
    return emitError() << "kind " << key << " is already defined in C++";
  if (nature == Nature::Fact &&
      (combine == CombinePolicy::Either || combine == CombinePolicy::Union))
    return emitError() << "a fact cannot combine by '"
                       << stringifyCombinePolicy(combine)
                       << "', which would spread it to an op that lacked it";
  for (StringAttr name : carriers)
    if (!name || !(name.getValue().contains('.') || isRoleName(name)))
      return emitError() << name
                         << " is no op name, nor one of the roles access, "
                            "allocation, branch, call, function, global, loop";
  return success();
}

template <typename Enum>
static ParseResult parseEnum(AsmParser &parser, StringRef what,
                             StringRef choices, Enum &result) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef keyword;
  std::optional<Enum> value;
  if (succeeded(parser.parseOptionalKeyword(&keyword)))
    value = symbolizeEnum<Enum>(keyword);
  if (!value)
    return parser.emitError(loc) << "expected a " << what << ": " << choices;
  result = *value;
  return success();
}

Attribute KindAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  Family family = {};
  StringAttr key;
  Nature nature = {};
  if (parser.parseLess() ||
      parseEnum(parser, "family", "prof, loop, attach, mark or fact", family) ||
      parser.parseAttribute(key) || parser.parseComma() ||
      parser.parseKeyword("nature") || parser.parseEqual() ||
      parseEnum(parser, "nature", "hint, profile, fact, mark or opaque",
                nature))
    return {};

  CombinePolicy combine = getDefaultPolicy(nature);
  SmallVector<StringAttr> carriers;
  bool hasMore = succeeded(parser.parseOptionalComma());
  if (hasMore && succeeded(parser.parseOptionalKeyword("combine"))) {
    if (parser.parseEqual() ||
        parseEnum(parser, "policy",
                  "agree, either, union, min, max, add or drop", combine))
      return {};
    hasMore = succeeded(parser.parseOptionalComma());
  }
  if (hasMore &&
      (parser.parseKeyword("on") || parser.parseEqual() ||
       parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
         return parser.parseAttribute(carriers.emplace_back());
       })))
    return {};
  if (parser.parseGreater())
    return {};
  return parser.getChecked<KindAttr>(loc, parser.getContext(), family, key,
                                     nature, combine, ArrayRef(carriers));
}

void KindAttr::print(AsmPrinter &printer) const {
  printer << '<' << stringifyFamily(getFamily()) << ' ' << getKey()
          << ", nature = " << stringifyNature(getNature());
  if (getCombine() != getDefaultPolicy(getNature()))
    printer << ", combine = " << stringifyCombinePolicy(getCombine());
  if (!getCarriers().empty())
    printer << ", on = [" << getCarriers() << ']';
  printer << '>';
}
