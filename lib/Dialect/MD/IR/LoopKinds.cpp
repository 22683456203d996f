//===- LoopKinds.cpp - The properties that a bag knows --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "LoopKind.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

std::string md::detail::getKeyOf(StringRef keyword) {
  return ((keyword == "licm.disable" ? "llvm." : "llvm.loop.") + keyword).str();
}

bool md::detail::asksForIt(Attribute value) {
  if (auto flag = dyn_cast_if_present<BoolAttr>(value))
    return flag.getValue();
  return value && getUnsignedOperand(value).value_or(2) > 1;
}

Attribute md::detail::getTripCountOperand(MLIRContext *context,
                                          long double trips) {
  return getIntegerOperand(
      context, 64, std::min<uint64_t>(Share(trips).scale(1), UINT32_MAX));
}

static LogicalResult verifyNoContradiction(EmitErrorFn emitError,
                                           StringRef keyword, Attribute value,
                                           DictionaryAttr items) {
  struct Contradiction {
    StringLiteral keyword;
    bool state;
    StringLiteral other;
  };
  static constexpr Contradiction kContradictions[] = {
      {"unroll.disable", true, "unroll.enable"},
      {"unroll.disable", true, "unroll.full"},
      {"unroll.disable", true, "unroll.count"},
      {"unroll.full", true, "unroll.count"},
      {"unroll_and_jam.disable", true, "unroll_and_jam.enable"},
      {"unroll_and_jam.disable", true, "unroll_and_jam.count"},
      {"vectorize.enable", false, "vectorize.width"},
      {"vectorize.enable", false, "vectorize.scalable.enable"},
      {"vectorize.enable", false, "vectorize.predicate.enable"},
      {"pipeline.disable", true, "pipeline.initiationinterval"},
      {"parallel", false, "parallel_accesses"},
  };
  if (items.size() < 2)
    return success();
  for (const Contradiction &rule : kContradictions)
    if (rule.keyword == keyword && rule.state == asksForIt(value) &&
        asksForIt(items.get(getKeyOf(rule.other))))
      return emitError() << (rule.state ? "" : "= false ") << "contradicts '"
                         << rule.other << "'; remove one of them";
  return success();
}

bool SwitchKind::grantsPermission(Attribute value) const {
  return getKeyword() == "vectorize.enable" && asksForIt(value);
}

Attribute SwitchKind::normalize(Attribute value) const {
  uint64_t number =
      isa<UnitAttr>(value) ? 1 : getUnsignedOperand(value).value_or(2);
  return number > 1 ? value : BoolAttr::get(value.getContext(), number);
}

LogicalResult SwitchKind::verify(EmitErrorFn emitError, Attribute value,
                                 DictionaryAttr items) const {
  if (!isa<BoolAttr>(value))
    return emitError() << "is true or false, not " << value;
  return verifyNoContradiction(emitError, getKeyword(), value, items);
}

Attribute SwitchKind::toLLVM(StringAttr key, Attribute value) const {
  return Kind::toLLVM(
      key, getIntegerOperand(key.getContext(), width, asksForIt(value)));
}

namespace {

/// A property without a value.
class FlagKind : public LoopKind {
public:
  explicit FlagKind(StringRef keyword, Nature nature = Nature::Hint)
      : LoopKind(getKeyOf(keyword), nature, keyword) {}

  // The one fact among the flags, `mustprogress`, only says that a loop ends.
  bool isAboutValuesOnly(Attribute) const override { return true; }

  Attribute normalize(Attribute value) const override {
    return isa<BoolAttr>(value) && asksForIt(value)
               ? UnitAttr::get(value.getContext())
               : value;
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (!isa<UnitAttr>(value))
      return emitError() << "takes no value, but has " << value;
    return verifyNoContradiction(emitError, getKeyword(), value, items);
  }
};

/// A count, kept as an `i64` so that a negative one is told from a large one.
class CountKind : public LoopKind {
public:
  CountKind(StringRef keyword, int64_t least, int64_t most = INT32_MAX,
            Nature nature = Nature::Hint)
      : LoopKind(getKeyOf(keyword), nature, keyword), least(least), most(most) {
  }

  bool grantsPermission(Attribute value) const override {
    return getKeyword() == "vectorize.width" && asksForIt(value);
  }

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    if (failed(parser.parseOptionalEqual()))
      return parser.emitError(parser.getCurrentLocation())
             << "'" << getKeyword() << "' needs a count, as in '"
             << getKeyword() << " = 4'";
    // Read wide, since MLIR would wrap a large i64 around.
    SMLoc loc = parser.getCurrentLocation();
    APInt count;
    OptionalParseResult parsed = parser.parseOptionalInteger(count);
    if (!parsed.has_value())
      return parser.parseAttribute(value);
    Type type;
    if (failed(*parsed) ||
        (succeeded(parser.parseOptionalColon()) && parser.parseType(type)))
      return failure();
    if (type && !type.isIntOrIndex())
      return parser.emitError(loc) << "a count cannot have the type " << type;
    value = IntegerAttr::get(
        IntegerType::get(parser.getContext(), count.getBitWidth()), count);
    return success();
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    printer << " = " << cast<IntegerAttr>(value).getInt();
  }

  Attribute normalize(Attribute value) const override {
    auto count = dyn_cast<IntegerAttr>(value);
    if (!count || !count.getValue().isSignedIntN(64))
      return value;
    return getIntegerOperand(value.getContext(), 64,
                             count.getValue().getSExtValue());
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto count = dyn_cast<IntegerAttr>(value);
    if (!count)
      return emitError() << "takes a count, not " << value;
    APInt number = count.getValue();
    if (number.slt(least) || number.sgt(most))
      return emitError() << (number.isNegative() ? "cannot be negative"
                                                 : "is out of range")
                         << ": it must be from " << least << " to " << most
                         << ", but is "
                         << llvm::toString(number, 10, /*Signed=*/true);
    if (!count.getType().isSignlessInteger(64))
      return emitError() << "is stored as an i64, not as " << count.getType();
    return success();
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    return Kind::toLLVM(key,
                        getIntegerOperand(key.getContext(), 32,
                                          cast<IntegerAttr>(value).getInt()));
  }

  Attribute fromLLVM(Attribute node) const override {
    std::optional<uint64_t> count = getUnsignedOperand(Kind::fromLLVM(node));
    return count ? getIntegerOperand(node.getContext(), 64, *count) : nullptr;
  }

private:
  int64_t least, most;
};

/// An average over the times that the loop is reached, so a copy has the same.
class TripCountKind : public CountKind {
public:
  TripCountKind()
      : CountKind("estimated_trip_count", 0, UINT32_MAX, Nature::Profile) {}

  Attribute clone(Attribute value, const CloneInfo &) const override {
    return value;
  }

  Attribute move(Attribute value, Motion) const override { return value; }

  std::optional<long double> getExpectedTrips(Attribute value) const override {
    return getUnsignedOperand(value);
  }

  TripUpdate changeTrips(Attribute value, const TripChange &change,
                         const Metadata &metadata) const override {
    if (change.shape == TripChange::Unknown)
      return Kind::changeTrips(value, change, metadata);
    return {getTripCountOperand(value.getContext(),
                                change.apply(*getExpectedTrips(value)))};
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    if (mode == MergeMode::Together && !(kept && other))
      return kept ? kept : other;
    return Kind::combine(kept, other, mode);
  }
};

/// Where the loop starts or ends in the source.
class LocationKind : public LoopKind {
public:
  LocationKind(StringRef key, StringRef keyword)
      : LoopKind(key, Nature::Hint, keyword) {}

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    if (isa<LocationAttr>(value))
      return success();
    return emitError() << "takes a location, not " << value;
  }

  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    return kept ? kept : other;
  }

  // LLVM asks that it lead to the subprogram of the function that it is in.
  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (!info.inlinedAt || !info.copy)
      return value;
    auto function = info.copy->getParentOfType<FunctionOpInterface>();
    auto scope =
        function
            ? dyn_cast<FusedLocWith<LLVM::DISubprogramAttr>>(function.getLoc())
            : nullptr;
    if (!scope)
      return {};
    Location inlined =
        CallSiteLoc::get(cast<LocationAttr>(value), Location(info.inlinedAt));
    return FusedLoc::get(value.getContext(), inlined, scope.getMetadata());
  }

  // A loop ID lists these before its properties.
  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }
};

} // namespace

void md::detail::addLoopKinds(KindRegistry &kinds) {
  kinds.add<Kind>(Family::Loop, "", Nature::Opaque);
  for (StringRef keyword :
       {"disable_nonforced", "unroll.enable", "unroll.disable", "unroll.full",
        "unroll.runtime.disable", "unroll_and_jam.enable",
        "unroll_and_jam.disable", "licm.disable", "licm_versioning.disable",
        "unswitch.partial.disable", "unswitch.injection.disable"})
    kinds.add<FlagKind>(keyword);
  kinds.add<FlagKind>("mustprogress", Nature::Fact);

  for (StringRef keyword :
       {"vectorize.enable", "vectorize.predicate.enable",
        "vectorize.scalable.enable", "distribute.enable", "pipeline.disable"})
    kinds.add<SwitchKind>(keyword);
  for (StringRef keyword : {"isvectorized", "isdistributed"})
    kinds.add<SwitchKind>(keyword, /*width=*/32);

  for (StringRef keyword :
       {"unroll.count", "unroll_and_jam.count", "pipeline.initiationinterval"})
    kinds.add<CountKind>(keyword, /*least=*/1);
  for (StringRef keyword :
       {"vectorize.width", "interleave.count", "peeled.count"})
    kinds.add<CountKind>(keyword, /*least=*/0);
  kinds.add<TripCountKind>();

  addParallelKinds(kinds);
  kinds.add<LocationKind>(keys::kStartLoc, "start_loc");
  kinds.add<LocationKind>(keys::kEndLoc, "end_loc");
  addNestedBagKinds(kinds);
}
