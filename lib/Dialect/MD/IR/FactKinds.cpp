//===- FactKinds.cpp - The kinds of md.fact -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OperandSyntax.h"
#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/CheckBuilder.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/ConstantRange.h"

#include <numeric>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using LLVM::ICmpPredicate;

static Value buildConstant(OpBuilder &builder, Location loc,
                           const APInt &value) {
  return LLVM::ConstantOp::create(
      builder, loc, builder.getIntegerType(value.getBitWidth()), value);
}

static void assumeBundle(OpBuilder &builder, Location loc, StringRef tag,
                         ValueRange operands) {
  LLVM::AssumeOp::create(builder, loc, buildConstant(builder, loc, APInt(1, 1)),
                         tag, operands);
}

static Value buildComparison(OpBuilder &builder, Location loc,
                             ICmpPredicate predicate, Value value,
                             const APInt &constant) {
  return LLVM::ICmpOp::create(builder, loc, predicate, value,
                              buildConstant(builder, loc, constant));
}

static void assumeComparison(OpBuilder &builder, Location loc,
                             ICmpPredicate predicate, Value value,
                             const APInt &constant) {
  LLVM::AssumeOp::create(
      builder, loc, buildComparison(builder, loc, predicate, value, constant));
}

static int64_t getInt(Attribute value) {
  return cast<IntegerAttr>(value).getInt();
}

static unsigned getIntegerWidth(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

namespace {

/// A flag that an operand bundle of the same name states.
class BundledFactKind : public FlagKind {
public:
  using FlagKind::FlagKind;

  bool buildAssumption(OpBuilder &builder, Location loc, Value subject,
                       Attribute) const override {
    assumeBundle(builder, loc, getKey(), subject);
    return true;
  }

  bool buildCheck(CheckBuilder &check, Attribute) const override {
    return getKey() == "nonnull" && requireNonNull(check, check.getSubject());
  }
};

/// The same with a number of bytes.
class ByteCountFactKind : public CountKind {
public:
  using CountKind::CountKind;

  bool buildAssumption(OpBuilder &builder, Location loc, Value subject,
                       Attribute value) const override {
    Value bytes =
        buildConstant(builder, loc, cast<IntegerAttr>(value).getValue());
    assumeBundle(builder, loc, getKey(), {subject, bytes});
    return true;
  }

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    return getKey() == keys::kAlign &&
           requireAligned(check, check.getSubject(), getInt(value));
  }
};

class MultipleFactKind : public CountKind {
public:
  using CountKind::CountKind;

  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    int64_t common = kept && other ? std::gcd(getInt(kept), getInt(other)) : 1;
    if (common == 1)
      return kept == other ? kept : nullptr;
    return getIntegerOperand(kept.getContext(), 64, common);
  }

  bool buildAssumption(OpBuilder &builder, Location loc, Value subject,
                       Attribute value) const override {
    auto type = dyn_cast<IntegerType>(subject.getType());
    if (!type)
      return false;
    unsigned width = type.getWidth();
    APInt zero(width, 0);
    APInt factor = cast<IntegerAttr>(value).getValue();
    // Known bits carry the power of two, and serve more passes than a
    // remainder.
    if (unsigned numZeros = std::min(factor.countr_zero(), width))
      assumeComparison(builder, loc, ICmpPredicate::eq,
                       LLVM::AndOp::create(builder, loc, subject,
                                           buildConstant(builder, loc,
                                                         APInt::getLowBitsSet(
                                                             width, numZeros))),
                       zero);
    if (!factor.isPowerOf2() && factor.isSignedIntN(width))
      assumeComparison(
          builder, loc, ICmpPredicate::eq,
          LLVM::SRemOp::create(
              builder, loc, subject,
              buildConstant(builder, loc, factor.sextOrTrunc(width))),
          zero);
    return true;
  }

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    Value subject = check.getSubject(), rest = subject;
    auto type = dyn_cast<IntegerType>(subject.getType());
    if (!type)
      return false;
    Location loc = check.getLoc();
    unsigned width = std::max(type.getWidth(), 64U);
    if (type.getWidth() < width)
      rest = LLVM::SExtOp::create(check, loc, check.getI64Type(), rest);
    rest = LLVM::SRemOp::create(
        check, loc, rest,
        buildConstant(check, loc, APInt(width, getInt(value))));
    check.require(
        buildComparison(check, loc, ICmpPredicate::eq, rest, APInt(width, 0)),
        subject);
    return true;
  }
};

/// The least and the greatest value, as a list of two `i64`.
class BoundsFactKind : public Kind {
public:
  using Kind::Kind;

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseItemValue(parser, value, parseWideningOperand);
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    auto [low, high] = getBounds(value);
    printer << " = [" << low << ", " << high << ']';
  }

  Attribute normalize(Attribute value) const override {
    SmallVector<Attribute, 2> bounds = unpackOperands(value);
    for (Attribute &bound : bounds)
      if (auto integer = dyn_cast<IntegerAttr>(bound);
          integer && integer.getValue().isSignedIntN(64))
        bound = getIntegerOperand(value.getContext(), 64,
                                  integer.getValue().getSExtValue());
    return bounds.size() == 2 ? ArrayAttr::get(value.getContext(), bounds)
                              : value;
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto list = dyn_cast<ArrayAttr>(value);
    if (!list || list.size() != 2 || !llvm::all_of(list, [](Attribute bound) {
          return isa<IntegerAttr>(bound) &&
                 cast<IntegerAttr>(bound).getType().isSignlessInteger(64);
        }))
      return emitError() << "takes two integers of up to 64 bits, as in [0, "
                            "255], not "
                         << value;
    if (auto [low, high] = getBounds(value); low > high)
      return emitError() << "is empty: its bounds are signed and inclusive, "
                            "and "
                         << low << " is greater than " << high;
    return success();
  }

  LogicalResult verifyType(EmitErrorFn emitError, Type type,
                           Attribute value) const override {
    if (failed(Kind::verifyType(emitError, type, value)))
      return failure();
    auto [low, high] = getBounds(value);
    for (int64_t bound : {low, high})
      if (!APInt(64, bound, /*isSigned=*/true)
               .isSignedIntN(getIntegerWidth(type)))
        return emitError() << "has signed bounds, and " << bound
                           << " does not fit " << getElementTypeOrSelf(type);
    return success();
  }

  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    if (!kept || !other)
      return {};
    auto a = getBounds(kept), b = getBounds(other);
    return Builder(kept.getContext())
        .getI64ArrayAttr(
            {std::min(a.first, b.first), std::max(a.second, b.second)});
  }

  Attribute getParameterValue(Attribute value, Type type) const override {
    auto [low, high] = getBounds(value, getIntegerWidth(type));
    if (low == high + 1)
      return {};
    return LLVM::ConstantRangeAttr::get(value.getContext(), low, high + 1);
  }

  bool buildAssumption(OpBuilder &builder, Location loc, Value subject,
                       Attribute value) const override {
    auto type = dyn_cast<IntegerType>(subject.getType());
    if (!type)
      return false;
    auto [low, high] = getBounds(value, type.getWidth());
    // LLVM makes known bits of an unsigned comparison only.
    if (low.isNonNegative())
      assumeComparison(builder, loc, ICmpPredicate::ule, subject, high);
    else if (!high.isMaxSignedValue())
      assumeComparison(builder, loc, ICmpPredicate::sle, subject, high);
    if (!low.isZero() && !low.isMinSignedValue())
      assumeComparison(builder, loc, ICmpPredicate::sge, subject, low);
    return true;
  }

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    Value subject = check.getSubject();
    auto type = dyn_cast<IntegerType>(subject.getType());
    if (!type)
      return false;
    Location loc = check.getLoc();
    auto [low, high] = getBounds(value, type.getWidth());
    Value distance = LLVM::SubOp::create(check, loc, subject,
                                         buildConstant(check, loc, low));
    check.require(
        buildComparison(check, loc, ICmpPredicate::ule, distance, high - low),
        subject);
    return true;
  }

private:
  static std::pair<int64_t, int64_t> getBounds(Attribute value) {
    auto list = cast<ArrayAttr>(value);
    return {getInt(list[0]), getInt(list[1])};
  }

  /// An index may turn out narrower than its bounds.
  static std::pair<APInt, APInt> getBounds(Attribute value, unsigned width) {
    auto fit = [&](Attribute bound) {
      APInt number = cast<IntegerAttr>(bound).getValue();
      return width < 64 ? number.truncSSat(width) : number.sext(width);
    };
    auto list = cast<ArrayAttr>(value);
    return {fit(list[0]), fit(list[1])};
  }
};

} // namespace

/// The wider classes come first, as LLVM prints them.
static constexpr std::pair<StringLiteral, llvm::FPClassTest> kFloatClasses[] = {
    {"nan", llvm::fcNan},           {"snan", llvm::fcSNan},
    {"qnan", llvm::fcQNan},         {"inf", llvm::fcInf},
    {"ninf", llvm::fcNegInf},       {"pinf", llvm::fcPosInf},
    {"zero", llvm::fcZero},         {"nzero", llvm::fcNegZero},
    {"pzero", llvm::fcPosZero},     {"sub", llvm::fcSubnormal},
    {"nsub", llvm::fcNegSubnormal}, {"psub", llvm::fcPosSubnormal},
    {"norm", llvm::fcNormal},       {"nnorm", llvm::fcNegNormal},
    {"pnorm", llvm::fcPosNormal}};

/// The classes that `value` names; none if it has anything else.
static unsigned getFloatClasses(Attribute value) {
  unsigned mask = 0;
  for (Attribute element : unpackOperands(value)) {
    auto name = dyn_cast<StringAttr>(element);
    const auto *known = llvm::find_if(kFloatClasses, [&](const auto &entry) {
      return name && name == entry.first;
    });
    if (known == std::end(kFloatClasses))
      return 0;
    mask |= known->second;
  }
  return mask;
}

static Attribute nameFloatClasses(MLIRContext *context, unsigned mask) {
  SmallVector<Attribute> names;
  for (auto [name, bits] : kFloatClasses) {
    if ((mask & bits) != bits)
      continue;
    names.push_back(StringAttr::get(context, name));
    mask ^= bits;
  }
  return names.empty() ? nullptr : ArrayAttr::get(context, names);
}

namespace {

/// A list of the names of classes.
class FloatClassFactKind : public Kind {
public:
  using Kind::Kind;

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseItemValue(
        parser, value, [](AsmParser &parser, Attribute &name) {
          std::string text;
          if (failed(parser.parseOptionalKeywordOrString(&text)))
            return parseOperand(parser, name);
          name = StringAttr::get(parser.getContext(), text);
          return ParseResult(success());
        });
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    printer << " = [";
    llvm::interleaveComma(cast<ArrayAttr>(value).getAsValueRange<StringAttr>(),
                          printer);
    printer << ']';
  }

  Attribute normalize(Attribute value) const override {
    unsigned mask = getFloatClasses(value);
    return mask ? nameFloatClasses(value.getContext(), mask) : value;
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    unsigned mask = isa<ArrayAttr>(value) ? getFloatClasses(value) : 0;
    if (mask == 0)
      return emitError() << "takes " << getRecord()->valueSummary << ", not "
                         << value;
    if (mask == llvm::fcAllFlags)
      return emitError() << "excludes every float";
    return success();
  }

  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    if (!kept || !other)
      return {};
    return nameFloatClasses(kept.getContext(),
                            getFloatClasses(kept) & getFloatClasses(other));
  }

  Attribute getParameterValue(Attribute value, Type) const override {
    return getIntegerOperand(value.getContext(), 64, getFloatClasses(value));
  }

  bool buildAssumption(OpBuilder &builder, Location loc, Value subject,
                       Attribute value) const override {
    if (!isa<FloatType>(subject.getType()))
      return false;
    LLVM::AssumeOp::create(
        builder, loc,
        LLVM::IsFPClass::create(builder, loc, builder.getI1Type(), subject,
                                llvm::fcAllFlags ^ getFloatClasses(value)));
    return true;
  }

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    Value subject = check.getSubject();
    if (!isa<FloatType>(subject.getType()))
      return false;
    check.require(LLVM::IsFPClass::create(
                      check, check.getLoc(), check.getI1Type(), subject,
                      llvm::fcAllFlags ^ getFloatClasses(value)),
                  subject);
    return true;
  }
};

/// The facts of a part: one size, or one result.
class PartFactKind : public Kind {
public:
  explicit PartFactKind(const KindRecord &record) : Kind(record) {
    record.key.rsplit('.').second.getAsInteger(10, index);
  }

  bool isAboutValuesOnly(Attribute value) const override {
    return getNeeds(value) == Preserved::Values;
  }

  Preserved getNeeds(Attribute value) const override {
    Preserved needs = Preserved::Values;
    for (NamedAttribute item : cast<FactAttr>(value))
      needs |= getKind(item).getNeeds(item.getValue());
    return needs;
  }

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    FactAttr facts;
    if (parser.parseEqual() || parser.parseCustomAttributeWithFallback(facts))
      return failure();
    value = facts;
    return success();
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    cast<FactAttr>(value).print(printer << " = ");
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto facts = dyn_cast<FactAttr>(value);
    if (!facts)
      return emitError() << "takes facts, as in <multiple_of = 8>, not "
                         << value;
    for (NamedAttribute item : facts)
      if (isa<FactAttr>(item.getValue()) &&
          (getKey().starts_with("dim.") || !getDescribedDim(item)))
        return emitError() << "cannot hold "
                           << spellKey(Family::Fact, item.getName());
    return success();
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    if (!kept || !other)
      return {};
    SmallVector<NamedAttribute> items;
    for (NamedAttribute item : cast<FactAttr>(kept))
      if (Attribute value = getKind(item).combine(
              item.getValue(),
              cast<FactAttr>(other).getItems().get(item.getName()), mode))
        items.emplace_back(item.getName(), value);
    return makeFacts(items);
  }

protected:
  static const Kind &getKind(NamedAttribute item) {
    return KindRegistry::get(item.getName().getContext())
        .lookup(Family::Fact, item.getName());
  }

  unsigned index = 0;
};

class SizeFactKind : public PartFactKind {
public:
  using PartFactKind::PartFactKind;

  LogicalResult verifyType(EmitErrorFn emitError, Type type,
                           Attribute value) const override {
    if (!isa<MemRefType, RankedTensorType>(type))
      return emitError()
             << "describes a size of a ranked memref or tensor, not " << type;
    if (index >= cast<ShapedType>(type).getRank())
      return emitError() << "is out of range: " << type << " has "
                         << cast<ShapedType>(type).getRank() << " dimensions";
    for (NamedAttribute item : cast<FactAttr>(value))
      if (failed(verifyFact([&] { return emitError() << "is a size, and "; },
                            item, IndexType::get(type.getContext()),
                            FactPlace::Op)))
        return failure();
    return success();
  }
};

class ResultFactKind : public PartFactKind {
public:
  using PartFactKind::PartFactKind;

  LogicalResult verifyType(EmitErrorFn emitError, Type,
                           Attribute) const override {
    return emitError() << "picks one result of an op that has several";
  }
};

} // namespace

MD_DEFINE_KIND(BoundsFactKind)
MD_DEFINE_KIND(BundledFactKind)
MD_DEFINE_KIND(ByteCountFactKind)
MD_DEFINE_KIND(FloatClassFactKind)
MD_DEFINE_KIND(MultipleFactKind)
MD_DEFINE_KIND(ResultFactKind)
MD_DEFINE_KIND(SizeFactKind)
