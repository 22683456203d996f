//===- LLVMOps.cpp - Metadata that no LLVM op can hold --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/LLVMOps.h"

#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/Builders.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::md;

#define GET_OP_CLASSES
#include "md/Dialect/MD/IR/LLVMOps.cpp.inc"

ParseResult MetadataAsValueOp::parse(OpAsmParser &parser,
                                     OperationState &result) {
  result.addTypes(LLVM::LLVMMetadataType::get(parser.getContext()));
  OpAsmParser::UnresolvedOperand input;
  OptionalParseResult hasInput = parser.parseOptionalOperand(input);
  if (hasInput.has_value()) {
    Type type;
    if (failed(*hasInput) || parser.parseColonType(type) ||
        parser.resolveOperand(input, type, result.operands))
      return failure();
  } else if (parseOperand(parser,
                          result.getOrAddProperties<Properties>().metadata)) {
    return failure();
  }
  return parser.parseOptionalAttrDict(result.attributes);
}

void MetadataAsValueOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  if (Value input = getInput())
    printer << input << " : " << input.getType();
  else
    printOperand(printer, getMetadataAttr());
  printer.printOptionalAttrDict((*this)->getAttrs(), {getMetadataAttrName()});
}

LogicalResult MetadataAsValueOp::verify() {
  Attribute metadata = getMetadataAttr();
  if (!metadata == !getInput())
    return emitOpError() << "takes either metadata or a value";
  if (!metadata)
    return success();
  if (metadata == NullAttr::get(getContext(), Type()))
    return emitOpError() << "cannot wrap a null without a type";
  return verifyOperand([&] { return emitOpError(); }, metadata);
}

namespace {
/// No op of the dialect depends on the function that holds it.
struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool,
                       IRMapping &) const override {
    return true;
  }
};
} // namespace

void MDDialect::registerLLVMOps() {
  addOperations<
#define GET_OP_LIST
#include "md/Dialect/MD/IR/LLVMOps.cpp.inc"
      >();
  addInterfaces<Inliner>();
}
