//===- ProfAttrs.cpp - The entries of a profile set -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfSyntax.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::md;

//===----------------------------------------------------------------------===//
// Shared syntax
//===----------------------------------------------------------------------===//

static ParseResult parseCounts(AsmParser &parser,
                               SmallVectorImpl<uint64_t> &counts) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
    return parseCount(parser, counts.emplace_back());
  });
}

static ParseResult parseCounts(AsmParser &parser,
                               SmallVectorImpl<KeyedCount> &counts) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
    KeyedCount &count = counts.emplace_back();
    return failure(parseCount(parser, count.first) || parser.parseEqual() ||
                   parseCount(parser, count.second));
  });
}

static void printCounts(AsmPrinter &printer, ArrayRef<uint64_t> counts) {
  printer << '[';
  llvm::interleaveComma(counts, printer);
  printer << ']';
}

static void printCounts(AsmPrinter &printer, ArrayRef<KeyedCount> counts) {
  printer << '[';
  llvm::interleaveComma(counts, printer, [&](const KeyedCount &count) {
    printer << count.first << " = " << count.second;
  });
  printer << ']';
}

static Attribute parseInBrackets(AsmParser &parser,
                                 Attribute (*parseEntry)(AsmParser &)) {
  if (parser.parseLess())
    return {};
  Attribute entry = parseEntry(parser);
  return entry && succeeded(parser.parseGreater()) ? entry : Attribute();
}

template <typename EntryT>
static void printInBrackets(AsmPrinter &printer, EntryT entry) {
  printer << '<';
  md::detail::printEntry(printer, entry);
  printer << '>';
}

//===----------------------------------------------------------------------===//
// BranchWeightsAttr
//===----------------------------------------------------------------------===//

Attribute md::detail::parseBranchWeights(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  bool expected = succeeded(parser.parseOptionalKeyword("expected"));
  SmallVector<uint64_t> weights;
  if (parseCounts(parser, weights))
    return {};
  bool wide = succeeded(parser.parseOptionalColon());
  if (wide && parser.parseKeyword("i64"))
    return {};
  return parser.getChecked<BranchWeightsAttr>(
      loc, parser.getContext(), ArrayRef(weights), expected, wide);
}

void md::detail::printEntry(AsmPrinter &printer, BranchWeightsAttr entry) {
  if (entry.getExpected())
    printer << "expected ";
  printCounts(printer, entry.getWeights());
  if (entry.getWide())
    printer << " : i64";
}

Attribute BranchWeightsAttr::parse(AsmParser &parser, Type) {
  return parseInBrackets(parser, md::detail::parseBranchWeights);
}

void BranchWeightsAttr::print(AsmPrinter &printer) const {
  printInBrackets(printer, *this);
}

LogicalResult BranchWeightsAttr::verify(EmitErrorFn emitError,
                                        ArrayRef<uint64_t> weights, bool,
                                        bool) {
  if (weights.empty())
    return emitError() << "'branch_weights' needs at least one weight";
  return success();
}

//===----------------------------------------------------------------------===//
// EntryCountAttr
//===----------------------------------------------------------------------===//

Attribute md::detail::parseEntryCount(AsmParser &parser) {
  bool synthetic = succeeded(parser.parseOptionalKeyword("synthetic"));
  uint64_t count = 0;
  SmallVector<uint64_t> imports;
  if (parseCount(parser, count) ||
      (succeeded(parser.parseOptionalKeyword("imports")) &&
       parseCounts(parser, imports)))
    return {};
  return EntryCountAttr::get(parser.getContext(), count, imports, synthetic);
}

void md::detail::printEntry(AsmPrinter &printer, EntryCountAttr entry) {
  printer << (entry.getSynthetic() ? "synthetic " : "") << entry.getCount();
  if (entry.getImports().empty())
    return;
  printer << " imports ";
  printCounts(printer, entry.getImports());
}

Attribute EntryCountAttr::parse(AsmParser &parser, Type) {
  return parseInBrackets(parser, md::detail::parseEntryCount);
}

void EntryCountAttr::print(AsmPrinter &printer) const {
  printInBrackets(printer, *this);
}

//===----------------------------------------------------------------------===//
// ValueProfileAttr
//===----------------------------------------------------------------------===//

/// In the order of `llvm::InstrProfValueKind`.
static constexpr std::array<StringRef, 3> kSiteNames = {
    "indirect_call_target", "memop_size", "vtable_target"};

Attribute ValueProfileAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  SMLoc loc = parser.getCurrentLocation();
  uint32_t site = 0;
  StringRef name;
  if (succeeded(parser.parseOptionalKeyword(&name))) {
    site = llvm::find(kSiteNames, name) - kSiteNames.begin();
    if (site == kSiteNames.size()) {
      parser.emitError(loc)
          << "unknown site '" << name << "'; expected a number or one of "
          << ArrayRef(kSiteNames);
      return {};
    }
  } else if (parser.parseInteger(site)) {
    return {};
  }
  uint64_t total = 0;
  SmallVector<KeyedCount> counts;
  if (parser.parseComma() || parser.parseKeyword("total") ||
      parser.parseEqual() || parseCount(parser, total) || parser.parseComma() ||
      parseCounts(parser, counts) || parser.parseGreater())
    return {};
  return get(parser.getContext(), site, total, counts);
}

void ValueProfileAttr::print(AsmPrinter &printer) const {
  printer << '<';
  if (getSite() < kSiteNames.size())
    printer << kSiteNames[getSite()];
  else
    printer << getSite();
  printer << ", total = " << getTotal() << ", ";
  printCounts(printer, getCounts());
  printer << '>';
}

//===----------------------------------------------------------------------===//
// SizeProfileAttr
//===----------------------------------------------------------------------===//

Attribute SizeProfileAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  auto parseOptional = [&](StringRef name, std::optional<unsigned> &field) {
    return failure(succeeded(parser.parseOptionalKeyword(name)) &&
                   (parser.parseEqual() ||
                    parser.parseInteger(field.emplace()) ||
                    parser.parseComma()));
  };
  unsigned operand = 0;
  std::optional<unsigned> dim, from;
  uint64_t total = 0;
  SmallVector<KeyedCount> counts;
  if (parser.parseLess() || parser.parseKeyword("operand") ||
      parser.parseEqual() || parser.parseInteger(operand) ||
      parser.parseComma() || failed(parseOptional("dim", dim)) ||
      failed(parseOptional("from", from)) || parser.parseKeyword("total") ||
      parser.parseEqual() || parseCount(parser, total) || parser.parseComma() ||
      parseCounts(parser, counts) || parser.parseGreater())
    return {};
  return parser.getChecked<SizeProfileAttr>(loc, parser.getContext(), operand,
                                            dim, from, total, ArrayRef(counts));
}

void SizeProfileAttr::print(AsmPrinter &printer) const {
  printer << "<operand = " << getOperand();
  if (getDim())
    printer << ", dim = " << *getDim();
  if (getFrom())
    printer << ", from = " << *getFrom();
  printer << ", total = " << getTotal() << ", ";
  printCounts(printer, getCounts());
  printer << '>';
}

LogicalResult SizeProfileAttr::verify(EmitErrorFn emitError, unsigned,
                                      std::optional<unsigned> dim,
                                      std::optional<unsigned> from,
                                      uint64_t total,
                                      ArrayRef<KeyedCount> counts) {
  if (dim && from)
    return emitError() << "a size has 'dim' or 'from', not both";
  for (auto [seen, count] : counts)
    if (count > total)
      return emitError() << "size " << seen << " is counted " << count
                         << " times, but the total is " << total;
  return success();
}

//===----------------------------------------------------------------------===//
// HeapContextAttr and CallStackAttr
//===----------------------------------------------------------------------===//

Attribute HeapContextAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  StringAttr behavior;
  SmallVector<uint64_t> stack;
  SmallVector<KeyedCount> sizes;
  if (parser.parseLess() || parser.parseAttribute(behavior) ||
      parser.parseComma() || parseCounts(parser, stack))
    return {};
  if (succeeded(parser.parseOptionalComma()) &&
      (parser.parseKeyword("sizes") || parser.parseEqual() ||
       parseCounts(parser, sizes)))
    return {};
  if (parser.parseGreater())
    return {};
  return parser.getChecked<HeapContextAttr>(loc, parser.getContext(), behavior,
                                            ArrayRef(stack), ArrayRef(sizes));
}

void HeapContextAttr::print(AsmPrinter &printer) const {
  printer << '<' << getBehavior() << ", ";
  printCounts(printer, getStack());
  if (!getSizes().empty()) {
    printer << ", sizes = ";
    printCounts(printer, getSizes());
  }
  printer << '>';
}

LogicalResult HeapContextAttr::verify(EmitErrorFn emitError,
                                      StringAttr behavior,
                                      ArrayRef<uint64_t> stack,
                                      ArrayRef<KeyedCount>) {
  if (!behavior ||
      !llvm::is_contained({"cold", "notcold", "hot"}, behavior.getValue()))
    return emitError()
           << R"(a heap context is "cold", "notcold" or "hot", not )"
           << behavior;
  if (stack.empty())
    return emitError() << "a heap context needs at least one frame";
  return success();
}

Attribute md::detail::parseCallStack(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<uint64_t> frames;
  if (parseCounts(parser, frames))
    return {};
  return parser.getChecked<CallStackAttr>(loc, parser.getContext(),
                                          ArrayRef(frames));
}

void md::detail::printEntry(AsmPrinter &printer, CallStackAttr entry) {
  printCounts(printer, entry.getFrames());
}

Attribute CallStackAttr::parse(AsmParser &parser, Type) {
  return parseInBrackets(parser, md::detail::parseCallStack);
}

void CallStackAttr::print(AsmPrinter &printer) const {
  printInBrackets(printer, *this);
}

LogicalResult CallStackAttr::verify(EmitErrorFn emitError,
                                    ArrayRef<uint64_t> frames) {
  if (frames.empty())
    return emitError() << "'call_stack' needs at least one frame";
  return success();
}

//===----------------------------------------------------------------------===//
// ProfAttr
//===----------------------------------------------------------------------===//

BranchWeightsAttr ProfAttr::getBranchWeights() const {
  return getItems().getAs<BranchWeightsAttr>(keys::kBranchWeights);
}

EntryCountAttr ProfAttr::getEntryCount() const {
  return getItems().getAs<EntryCountAttr>(keys::kEntryCount);
}

ValueProfileAttr ProfAttr::getValueProfile() const {
  return getItems().getAs<ValueProfileAttr>(keys::kValueProfile);
}

CallStackAttr ProfAttr::getCallStack() const {
  return getItems().getAs<CallStackAttr>(keys::kCallStack);
}

SmallVector<HeapContextAttr> ProfAttr::getHeapContexts() const {
  auto list = getItems().getAs<ArrayAttr>(keys::kHeapContexts);
  if (!list)
    return {};
  return llvm::to_vector(list.getAsRange<HeapContextAttr>());
}

SmallVector<SizeProfileAttr> ProfAttr::getSizes() const {
  auto list = getItems().getAs<ArrayAttr>(kSizesKey);
  if (!list)
    return {};
  return llvm::to_vector(list.getAsRange<SizeProfileAttr>());
}
