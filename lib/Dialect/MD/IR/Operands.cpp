//===- Operands.cpp - The values that nodes are made of -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Operands.h"

#include "OperandSyntax.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;

bool md::isNodeLike(Attribute attr) {
  return isa<NodeAttr, MemberAttr, LLVM::AccessGroupAttr, LLVM::AliasScopeAttr,
             LLVM::AliasScopeDomainAttr, LLVM::DINodeAttr,
             LLVM::DIExpressionAttr, LLVM::DIGlobalVariableExpressionAttr,
             LocationAttr>(attr);
}

static bool isConstantType(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getRank() == 1 && !vector.isScalable() &&
           isConstantType(vector.getElementType());
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.isSignless() && integer.getWidth() > 0;
  return isa<BFloat16Type, Float16Type, Float32Type, Float64Type, Float80Type,
             Float128Type>(type);
}

bool md::hasLLVMConstants(Type type) {
  // LLVM crashes when it frees a context that has a token in metadata.
  return LLVM::isCompatibleType(type) &&
         !isa<LLVM::LLVMVoidType, LLVM::LLVMFunctionType, LLVM::LLVMLabelType,
              LLVM::LLVMMetadataType, LLVM::LLVMTokenType,
              LLVM::LLVMX86AMXType>(type);
}

static LogicalResult verifyNoRefs(EmitErrorFn emitError,
                                  ArrayRef<Attribute> operands) {
  for (Attribute operand : operands)
    if (auto ref = dyn_cast_if_present<RefAttr>(operand); ref && ref.getIndex())
      return emitError() << "has ref(" << *ref.getIndex()
                         << ") in a node that no #md.graph lists";
  return success();
}

LogicalResult md::verifyOperand(EmitErrorFn emitError, Attribute operand) {
  if (!operand)
    return emitError() << "has a null attribute as an operand; use #md.null";
  if (auto node = dyn_cast<NodeAttr>(operand))
    return verifyNoRefs(emitError, node.getOperands());
  if (isa<RefAttr>(operand))
    return emitError() << "has 'self' or 'ref' outside a node";
  if (auto null = dyn_cast<NullAttr>(operand)) {
    Type type = null.getConstantType();
    if (type && !hasLLVMConstants(type))
      return emitError() << "has a null of type " << type
                         << ", which LLVM's metadata cannot hold";
    return success();
  }
  if (isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(operand)) {
    Type type = cast<TypedAttr>(operand).getType();
    if (!isConstantType(type))
      return emitError() << "has a constant of type " << type
                         << ", which LLVM lacks";
    return success();
  }
  if (isa<StringAttr, FlatSymbolRefAttr, ConstantAttr>(operand) ||
      isNodeLike(operand))
    return success();
  return emitError() << "has " << operand
                     << " as an operand, which is no string, constant, symbol, "
                        "null or node";
}

/// Whether the next token is an integer with no type after it. MLIR would make
/// it an `i64`.
static bool isAtUntypedInteger(AsmParser &parser) {
  const char *next = parser.getCurrentLocation().getPointer();
  next += *next == '-';
  if (!llvm::isDigit(*next))
    return false;
  while (llvm::isAlnum(*next))
    ++next;
  if (*next == '.')
    return false;
  while (llvm::isSpace(*next))
    ++next;
  return *next != ':';
}

static ParseResult parseUntypedInteger(AsmParser &parser, Attribute &operand,
                                       bool mayWiden) {
  SMLoc loc = parser.getCurrentLocation();
  APInt value;
  OptionalParseResult parsed = parser.parseOptionalInteger(value);
  if (!parsed.has_value() || failed(*parsed))
    return parser.emitError(loc, "expected an integer");
  unsigned width = mayWiden && !value.isSignedIntN(32) ? 64 : 32;
  // As in LLVM IR, a node's i32 may be written without a sign.
  bool fits = value.isSignedIntN(width) ||
              (!mayWiden && !value.isNegative() && value.isIntN(width));
  if (!fits)
    return parser.emitError(loc)
           << llvm::toString(value, 10, /*Signed=*/true)
           << (mayWiden ? " is out of range for a signed 64-bit integer"
                        : " is out of range for i32; give it a type, such as "
                          "': i64'");
  operand = IntegerAttr::get(parser.getBuilder().getIntegerType(width),
                             value.sextOrTrunc(width));
  return success();
}

ParseResult md::parseOperand(AsmParser &parser, Attribute &operand) {
  MLIRContext *context = parser.getContext();
  if (succeeded(parser.parseOptionalKeyword("null"))) {
    Type type;
    if (succeeded(parser.parseOptionalColon()) && parser.parseType(type))
      return failure();
    operand = NullAttr::get(context, type);
    return success();
  }
  if (succeeded(parser.parseOptionalKeyword("self"))) {
    operand = RefAttr::get(context, std::nullopt);
    return success();
  }
  if (succeeded(parser.parseOptionalKeyword("ref"))) {
    unsigned index = 0;
    if (parser.parseLParen() || parser.parseInteger(index) ||
        parser.parseRParen())
      return failure();
    operand = RefAttr::get(context, index);
    return success();
  }
  if (isAtUntypedInteger(parser))
    return parseUntypedInteger(parser, operand, /*mayWiden=*/false);
  return parser.parseAttribute(operand);
}

ParseResult md::detail::parseWideningOperand(AsmParser &parser,
                                             Attribute &operand) {
  if (isAtUntypedInteger(parser))
    return parseUntypedInteger(parser, operand, /*mayWiden=*/true);
  return parseOperand(parser, operand);
}

ParseResult md::detail::parseItemValue(
    AsmParser &parser, Attribute &value,
    function_ref<ParseResult(AsmParser &, Attribute &)> parseElement) {
  SmallVector<Attribute, 2> operands;
  auto parseOne = [&] { return parseElement(parser, operands.emplace_back()); };
  if (succeeded(parser.parseOptionalEqual())) {
    if (failed(parser.parseOptionalLSquare())) {
      if (parseOne())
        return failure();
    } else if (failed(parser.parseOptionalRSquare()) &&
               (parser.parseCommaSeparatedList(parseOne) ||
                parser.parseRSquare())) {
      return failure();
    } else {
      value = ArrayAttr::get(parser.getContext(), operands);
      return success();
    }
  }
  value = packOperands(parser.getContext(), operands);
  return success();
}

void md::printOperand(AsmPrinter &printer, Attribute operand) {
  if (auto null = dyn_cast<NullAttr>(operand)) {
    printer << "null";
    if (null.getConstantType())
      printer << " : " << null.getConstantType();
  } else if (auto ref = dyn_cast<RefAttr>(operand)) {
    if (ref.getIndex())
      printer << "ref(" << *ref.getIndex() << ')';
    else
      printer << "self";
  } else {
    printer.printAttribute(operand);
  }
}

SmallVector<Attribute, 2> md::unpackOperands(Attribute value) {
  if (isa<UnitAttr>(value))
    return {};
  if (auto list = dyn_cast<ArrayAttr>(value))
    return llvm::to_vector<2>(list);
  return {value};
}

Attribute md::packOperands(MLIRContext *context, ArrayRef<Attribute> operands) {
  if (operands.empty())
    return UnitAttr::get(context);
  return operands.size() == 1 ? operands.front()
                              : ArrayAttr::get(context, operands);
}

Attribute md::getScopeDomain(Attribute scope) {
  if (auto native = dyn_cast<LLVM::AliasScopeAttr>(scope))
    return native.getDomain();
  auto node = dyn_cast<NodeAttr>(scope);
  return node && node.getOperands().size() > 1 ? node.getOperands()[1]
                                               : nullptr;
}

IntegerAttr md::getIntegerOperand(MLIRContext *context, unsigned width,
                                  uint64_t value) {
  return IntegerAttr::get(IntegerType::get(context, width),
                          APInt(64, value).zextOrTrunc(width));
}

std::optional<uint64_t> md::getUnsignedOperand(Attribute operand) {
  auto integer = dyn_cast_if_present<IntegerAttr>(operand);
  return integer ? integer.getValue().tryZExtValue() : std::nullopt;
}

ParseResult md::parseCount(AsmParser &parser, uint64_t &count) {
  SMLoc loc = parser.getCurrentLocation();
  APInt value;
  OptionalParseResult parsed = parser.parseOptionalInteger(value);
  if (!parsed.has_value())
    return parser.emitError(loc, "expected a count");
  if (failed(*parsed))
    return failure();
  std::string text = llvm::toString(value, 10, /*Signed=*/true);
  if (value.isNegative())
    return parser.emitError(loc)
           << "a count cannot be negative, but is " << text;
  if (!value.isIntN(64))
    return parser.emitError(loc)
           << "count " << text << " is out of range: it must fit 64 bits";
  count = value.getZExtValue();
  return success();
}
