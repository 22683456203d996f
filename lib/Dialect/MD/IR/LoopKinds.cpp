//===- LoopKinds.cpp - The properties that a bag knows --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/Carriers.h"
#include "Dialect/MD/IR/LLVMForm.h"
#include "Dialect/MD/IR/Operands.h"
#include "DialectState.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;

/// How many dimensions `dim.N` can address.
static constexpr unsigned kMaxDims = 64;

static std::string getKeyOf(StringRef keyword) {
  return ((keyword == "licm.disable" ? "llvm." : "llvm.loop.") + keyword).str();
}

/// Whether a flag is there, a switch is on, or a count asks for more than one.
static bool asksForIt(Attribute value) {
  if (auto flag = dyn_cast_if_present<BoolAttr>(value))
    return flag.getValue();
  return value && getUnsignedOperand(value).value_or(2) > 1;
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

namespace {

/// A property without a value.
class FlagKind : public Kind {
public:
  explicit FlagKind(StringRef keyword, Nature nature = Nature::Hint)
      : Kind(Family::Loop, getKeyOf(keyword), nature, keyword) {}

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

/// A property that is true or false.
class SwitchKind : public Kind {
public:
  explicit SwitchKind(StringRef keyword, unsigned width = 1)
      : SwitchKind(getKeyOf(keyword), keyword, width) {}
  SwitchKind(StringRef key, StringRef keyword, unsigned width)
      : Kind(Family::Loop, key, Nature::Hint, keyword), width(width) {}

  bool grantsPermission(Attribute value) const override {
    return getKeyword() == "vectorize.enable" && asksForIt(value);
  }

  Attribute normalize(Attribute value) const override {
    uint64_t number =
        isa<UnitAttr>(value) ? 1 : getUnsignedOperand(value).value_or(2);
    return number > 1 ? value : BoolAttr::get(value.getContext(), number);
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (!isa<BoolAttr>(value))
      return emitError() << "is true or false, not " << value;
    return verifyNoContradiction(emitError, getKeyword(), value, items);
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    return Kind::toLLVM(
        key, getIntegerOperand(key.getContext(), width, asksForIt(value)));
  }

private:
  /// The width of the operand that LLVM writes.
  unsigned width;
};

/// A count, kept as an `i64` so that a negative one is told from a large one.
class CountKind : public Kind {
public:
  CountKind(StringRef keyword, int64_t least, int64_t most = INT32_MAX,
            Nature nature = Nature::Hint)
      : Kind(Family::Loop, getKeyOf(keyword), nature, keyword), least(least),
        most(most) {}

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

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    if (mode == MergeMode::Together && !(kept && other))
      return kept ? kept : other;
    return Kind::combine(kept, other, mode);
  }
};

/// A property whose value is a bag. It is as delicate as what it holds.
class NestedBagKind : public Kind {
public:
  NestedBagKind(StringRef key, StringRef keyword)
      : Kind(Family::Loop, key, Nature::Hint, keyword) {}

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
  explicit FollowupKind(StringRef keyword)
      : NestedBagKind(getKeyOf(keyword), keyword) {}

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
class DimKind : public NestedBagKind {
public:
  explicit DimKind(unsigned dim)
      : NestedBagKind((keys::kDimPrefix + Twine(dim)).str(),
                      "dim." + std::to_string(dim)),
        dim(dim) {}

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

  unsigned dim;
};

/// The claim that iterations are independent, or the refusal to derive it.
class ParallelKind : public SwitchKind {
public:
  ParallelKind() : SwitchKind(keys::kParallel, "parallel", 1) {}

  // A refusal follows its loop through anything, as a mark does.
  Nature getNature(Attribute value) const override {
    return asksForIt(value) ? Nature::Fact : Nature::Mark;
  }

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    value = UnitAttr::get(parser.getContext());
    if (failed(parser.parseOptionalEqual()))
      return success();
    if (failed(parser.parseOptionalKeyword(kDerivedClaim)))
      return parseOperand(parser, value);
    value = StringAttr::get(parser.getContext(), kDerivedClaim);
    return success();
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    if (isa<StringAttr>(value))
      printer << " = " << kDerivedClaim;
    else if (!asksForIt(value))
      printer << " = false";
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (auto origin = dyn_cast<StringAttr>(value);
        origin && origin == kDerivedClaim)
      return success();
    return SwitchKind::verify(emitError, value, items);
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    for (Attribute value : {kept, other})
      if (value && !asksForIt(value))
        return value;
    // Two independent loops, fused, may depend on each other.
    return mode == MergeMode::Alternatives && kept == other ? kept : nullptr;
  }

  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }
};

class ParallelAccessesKind : public Kind {
public:
  ParallelAccessesKind()
      : Kind(Family::Loop, keys::kParallelAccesses, Nature::Fact,
             "parallel_accesses") {}

  Attribute normalize(Attribute value) const override {
    return ArrayAttr::get(value.getContext(), unpackOperands(value));
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto groups = dyn_cast<ArrayAttr>(value);
    if (groups && llvm::all_of(groups, llvm::IsaPred<LLVM::AccessGroupAttr>))
      return success();
    return emitError() << "takes a list of #llvm.access_group, not " << value;
  }
};

/// Where the loop starts or ends in the source.
class LocationKind : public Kind {
public:
  LocationKind(StringRef key, StringRef keyword)
      : Kind(Family::Loop, key, Nature::Hint, keyword) {}

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    if (isa<LocationAttr>(value))
      return success();
    return emitError() << "takes a location, not " << value;
  }

  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    return kept ? kept : other;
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

  for (StringRef keyword :
       {"vectorize.followup_vectorized", "vectorize.followup_epilogue",
        "vectorize.followup_all", "unroll.followup_unrolled",
        "unroll.followup_remainder", "unroll.followup_all",
        "unroll_and_jam.followup_outer", "unroll_and_jam.followup_inner",
        "unroll_and_jam.followup_remainder_outer",
        "unroll_and_jam.followup_remainder_inner",
        "unroll_and_jam.followup_all", "distribute.followup_coincident",
        "distribute.followup_sequential", "distribute.followup_fallback",
        "distribute.followup_all"})
    kinds.add<FollowupKind>(keyword);
  // LangRef gives a name that the unroller does not read.
  kinds.addSpelling(Family::Loop, "unroll.followup",
                    getKeyOf("unroll.followup_unrolled"));

  kinds.add<ParallelKind>();
  kinds.add<ParallelAccessesKind>();
  kinds.add<LocationKind>(keys::kStartLoc, "start_loc");
  kinds.add<LocationKind>(keys::kEndLoc, "end_loc");
  for (unsigned dim = 0; dim < kMaxDims; ++dim)
    kinds.add<DimKind>(dim);
}
