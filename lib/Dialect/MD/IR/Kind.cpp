//===- Kind.cpp - What a kind does unless it says otherwise ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Kind.h"

#include "OperandSyntax.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "mlir/IR/OpImplementation.h"

#include <cmath>

using namespace mlir;
using namespace mlir::md;

Share Share::of(uint64_t part, uint64_t whole) {
  return Share(whole ? static_cast<long double>(part) / whole : 0);
}

uint64_t Share::scale(uint64_t count) const {
  if (isWhole())
    return count;
  long double scaled = std::round(count * fraction);
  return scaled >= 0x1p64L ? UINT64_MAX : static_cast<uint64_t>(scaled);
}

Kind::~Kind() = default;

Preserved Kind::getNeeds(Attribute value) const {
  return isAboutValuesOnly(value) ? Preserved::Values : Preserved::All;
}

ParseResult Kind::parse(AsmParser &parser, Attribute &value) const {
  return detail::parseItemValue(parser, value, parseOperand);
}

void Kind::print(AsmPrinter &printer, Attribute value) const {
  if (isa<UnitAttr>(value))
    return;
  bool isList = isa<ArrayAttr>(value);
  printer << (isList ? " = [" : " = ");
  llvm::interleaveComma(unpackOperands(value), printer, [&](Attribute operand) {
    // An i32 needs no type, and these are mostly small settings.
    auto integer = dyn_cast<IntegerAttr>(operand);
    if (integer && integer.getType().isSignlessInteger(32))
      printer << integer.getInt();
    else
      printOperand(printer, operand);
  });
  if (isList)
    printer << ']';
}

Attribute Kind::normalize(Attribute value) const {
  auto list = dyn_cast<ArrayAttr>(value);
  if (!list || llvm::any_of(list, llvm::IsaPred<ArrayAttr, UnitAttr>))
    return value;
  return packOperands(value.getContext(), list.getValue());
}

LogicalResult Kind::verify(EmitErrorFn emitError, Attribute value,
                           DictionaryAttr) const {
  for (Attribute operand : unpackOperands(value))
    if (failed(verifyOperand(emitError, operand)))
      return failure();
  return success();
}

LogicalResult Kind::verifyCarrier(EmitErrorFn, Operation *, Attribute) const {
  return success();
}

Attribute Kind::combine(Attribute kept, Attribute other, MergeMode) const {
  return kept == other ? kept : Attribute();
}

Attribute Kind::clone(Attribute value, const CloneInfo &info) const {
  bool needsRescaling = !info.share || !info.share->isWhole();
  return needsRescaling && getNature(value) == Nature::Profile ? Attribute()
                                                               : value;
}

Attribute Kind::move(Attribute value, Motion motion) const {
  switch (getNature(value)) {
  case Nature::Profile:
    return motion == Motion::None ? value : Attribute();
  case Nature::Fact:
  case Nature::Opaque:
    return motion == Motion::Hoisted ? Attribute() : value;
  default:
    return value;
  }
}

TripUpdate Kind::changeTrips(Attribute value, const TripChange &change,
                             const Metadata &) const {
  if (change.isTile)
    return {};
  if (change.shape == TripChange::Same || getNature(value) != Nature::Profile)
    return {value};
  return {nullptr, Fate::Dropped,
          "the loop's iterations have changed, by an unknown factor"};
}

Attribute Kind::toLLVM(StringAttr itemKey, Attribute value) const {
  if (family == Family::Attach)
    return value;
  SmallVector<Attribute> operands = {itemKey};
  llvm::append_range(operands, unpackOperands(value));
  return NodeAttr::get(itemKey.getContext(), operands);
}

Attribute Kind::fromLLVM(Attribute node) const {
  if (family == Family::Attach)
    return node;
  auto tuple = dyn_cast<NodeAttr>(node);
  if (!tuple || tuple.getOperands().empty())
    return {};
  return packOperands(node.getContext(), tuple.getOperands().drop_front());
}
