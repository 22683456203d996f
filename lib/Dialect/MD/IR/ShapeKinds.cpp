//===- ShapeKinds.cpp - Flags, switches and counts ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShapeKinds.h"

#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

bool md::detail::asksForIt(Attribute value) {
  if (auto flag = dyn_cast_if_present<BoolAttr>(value))
    return flag.getValue();
  return value && getUnsignedOperand(value).value_or(2) > 1;
}

Attribute FlagKind::normalize(Attribute value) const {
  return isa<BoolAttr>(value) && asksForIt(value)
             ? UnitAttr::get(value.getContext())
             : value;
}

LogicalResult FlagKind::verify(EmitErrorFn emitError, Attribute value,
                               DictionaryAttr) const {
  if (isa<UnitAttr>(value))
    return success();
  return emitError() << "takes no value, but has " << value;
}

Attribute SwitchKind::normalize(Attribute value) const {
  uint64_t number =
      isa<UnitAttr>(value) ? 1 : getUnsignedOperand(value).value_or(2);
  return number > 1 ? value : BoolAttr::get(value.getContext(), number);
}

LogicalResult SwitchKind::verify(EmitErrorFn emitError, Attribute value,
                                 DictionaryAttr) const {
  if (isa<BoolAttr>(value))
    return success();
  return emitError() << "is true or false, not " << value;
}

Attribute SwitchKind::toLLVM(StringAttr key, Attribute value) const {
  return Kind::toLLVM(key,
                      getIntegerOperand(key.getContext(),
                                        getRecord()->operands.front().width,
                                        asksForIt(value)));
}

ParseResult CountKind::parse(AsmParser &parser, Attribute &value) const {
  if (failed(parser.parseOptionalEqual()))
    return parser.emitError(parser.getCurrentLocation())
           << "'" << getKeyword() << "' needs a count, as in '" << getKeyword()
           << " = 4'";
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

void CountKind::print(AsmPrinter &printer, Attribute value) const {
  printer << " = " << cast<IntegerAttr>(value).getInt();
}

Attribute CountKind::normalize(Attribute value) const {
  auto count = dyn_cast<IntegerAttr>(value);
  if (!count || !count.getValue().isSignedIntN(64))
    return value;
  return getIntegerOperand(value.getContext(), 64,
                           count.getValue().getSExtValue());
}

LogicalResult CountKind::verify(EmitErrorFn emitError, Attribute value,
                                DictionaryAttr) const {
  auto count = dyn_cast<IntegerAttr>(value);
  if (!count)
    return emitError() << "takes a count, not " << value;
  const OperandRule &rule = getRecord()->operands.front();
  APInt number = count.getValue();
  if (rule.isPowerOfTwo && (!number.isPowerOf2() || number.sgt(rule.most)))
    return emitError() << "takes " << getRecord()->valueSummary << ", not "
                       << llvm::toString(number, 10, /*Signed=*/true);
  if (number.slt(rule.least) || number.sgt(rule.most))
    return emitError() << (number.isNegative() ? "cannot be negative"
                                               : "is out of range")
                       << ": it must be from " << rule.least << " to "
                       << rule.most << ", but is "
                       << llvm::toString(number, 10, /*Signed=*/true);
  if (!count.getType().isSignlessInteger(64))
    return emitError() << "is stored as an i64, not as " << count.getType();
  return success();
}

Attribute CountKind::toLLVM(StringAttr key, Attribute value) const {
  return Kind::toLLVM(key,
                      getIntegerOperand(key.getContext(), 32,
                                        cast<IntegerAttr>(value).getInt()));
}

Attribute CountKind::fromLLVM(Attribute node) const {
  std::optional<uint64_t> count = getUnsignedOperand(Kind::fromLLVM(node));
  return count ? getIntegerOperand(node.getContext(), 64, *count) : nullptr;
}

std::unique_ptr<Kind> md::createFlagKind(const KindRecord &record) {
  // An attachment's value is always a node.
  if (record.family == Family::Attach)
    return std::make_unique<NodeKind>(record);
  return std::make_unique<FlagKind>(record);
}

std::unique_ptr<Kind> md::createSwitchKind(const KindRecord &record) {
  if (record.family == Family::Attach)
    return std::make_unique<NodeKind>(record);
  return std::make_unique<SwitchKind>(record);
}

std::unique_ptr<Kind> md::createCountKind(const KindRecord &record) {
  if (record.family == Family::Attach)
    return std::make_unique<NodeKind>(record);
  return std::make_unique<CountKind>(record);
}
