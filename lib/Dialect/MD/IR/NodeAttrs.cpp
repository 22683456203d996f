//===- NodeAttrs.cpp - Generic metadata nodes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::md;

//===----------------------------------------------------------------------===//
// Nesting
//===----------------------------------------------------------------------===//

static InFlightDiagnostic rejectNesting(InFlightDiagnostic error) {
  error << "metadata nests more than " << kMaxNesting
        << " deep; list the nodes of a long chain in a #md.graph";
  return error;
}

unsigned &md::detail::NestingGuard::getDepth() {
  static thread_local unsigned depth = 0;
  return depth;
}

ParseResult md::detail::NestingGuard::check(AsmParser &parser) const {
  // The sets and graphs around the nodes count here too.
  if (getDepth() <= 2 * kMaxNesting)
    return success();
  return rejectNesting(parser.emitError(parser.getCurrentLocation()));
}

/// How deep the nodes among `operands` are. MLIR prints and walks attributes
/// recursively, so this is what keeps a chain of aliases from crashing it.
static unsigned getDepth(ArrayRef<Attribute> operands, unsigned above = 0) {
  if (above > kMaxNesting)
    return kMaxNesting;
  unsigned deepest = 0;
  for (Attribute operand : operands) {
    if (auto member = dyn_cast<MemberAttr>(operand))
      operand = member.getGraph();
    if (!isa<NodeAttr, GraphAttr, ConstantAttr>(operand))
      continue;
    auto &state = cast<MDDialect>(operand.getDialect()).getState();
    std::unique_lock<std::mutex> lock(state.mutex);
    unsigned depth = state.depths.lookup(operand);
    if (!depth) {
      lock.unlock();
      if (auto node = dyn_cast<NodeAttr>(operand))
        depth = getDepth(node.getOperands(), above + 1);
      else if (auto constant = dyn_cast<ConstantAttr>(operand))
        depth = getDepth(constant.getOperands(), above + 1);
      else if (auto graph = dyn_cast<GraphAttr>(operand))
        for (NodeAttr node : graph.getNodes())
          depth = std::max(depth, getDepth(node.getOperands(), above + 1));
      lock.lock();
      state.depths[operand] = ++depth;
    }
    deepest = std::max(deepest, depth);
    if (deepest >= kMaxNesting)
      break;
  }
  return deepest;
}

//===----------------------------------------------------------------------===//
// NodeAttr
//===----------------------------------------------------------------------===//

LogicalResult NodeAttr::verify(EmitErrorFn emitError,
                               ArrayRef<Attribute> operands, DistinctAttr) {
  for (Attribute operand : operands)
    if (!isa_and_present<RefAttr>(operand) &&
        failed(verifyOperand([&] { return emitError() << "node "; }, operand)))
      return failure();
  if (getDepth(operands) >= kMaxNesting)
    return rejectNesting(emitError());
  return success();
}

Attribute NodeAttr::parse(AsmParser &parser, Type) {
  md::detail::NestingGuard nesting;
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<Attribute> operands;
  DistinctAttr id;
  auto parseElement = [&]() -> ParseResult {
    if (operands.empty() && !id && succeeded(parser.parseOptionalKeyword("id")))
      return failure(parser.parseEqual() || parser.parseAttribute(id));
    return parseOperand(parser, operands.emplace_back());
  };
  if (nesting.check(parser) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseElement))
    return {};
  return parser.getChecked<NodeAttr>(loc, parser.getContext(),
                                     ArrayRef(operands), id);
}

void NodeAttr::print(AsmPrinter &printer) const {
  printer << '<';
  if (getId())
    printer << "id = " << getId() << (getOperands().empty() ? "" : ", ");
  llvm::interleaveComma(getOperands(), printer, [&](Attribute operand) {
    printOperand(printer, operand);
  });
  printer << '>';
}

//===----------------------------------------------------------------------===//
// ConstantAttr
//===----------------------------------------------------------------------===//

LogicalResult ConstantAttr::verify(EmitErrorFn emitError, StringAttr opcode,
                                   ArrayRef<Attribute> operands, Type type) {
  if (!opcode || !type || !hasLLVMConstants(type))
    return emitError() << "a constant needs an opcode and an LLVM type";
  for (Attribute operand : operands) {
    if (auto element = dyn_cast_if_present<TypeAttr>(operand);
        element && hasLLVMConstants(element.getValue()))
      continue;
    if (failed(
            verifyOperand([&] { return emitError() << "constant "; }, operand)))
      return failure();
    if (isNodeLike(operand) || isa<StringAttr>(operand))
      return emitError() << "a constant is made of constants and symbols, not "
                         << operand;
  }
  if (getDepth(operands) >= kMaxNesting)
    return rejectNesting(emitError());
  return success();
}

Attribute ConstantAttr::parse(AsmParser &parser, Type) {
  md::detail::NestingGuard nesting;
  SMLoc loc = parser.getCurrentLocation();
  std::string opcode;
  SmallVector<Attribute> operands;
  Type type;
  if (nesting.check(parser) || parser.parseLess() ||
      parser.parseString(&opcode) ||
      parser.parseCommaSeparatedList(
          AsmParser::Delimiter::OptionalParen,
          [&] { return parseOperand(parser, operands.emplace_back()); }) ||
      parser.parseColonType(type) || parser.parseGreater())
    return {};
  return parser.getChecked<ConstantAttr>(
      loc, parser.getContext(), StringAttr::get(parser.getContext(), opcode),
      ArrayRef(operands), type);
}

void ConstantAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printer.printString(getOpcode());
  if (!getOperands().empty()) {
    printer << '(';
    llvm::interleaveComma(getOperands(), printer, [&](Attribute operand) {
      printOperand(printer, operand);
    });
    printer << ')';
  }
  printer << " : " << getConstantType() << '>';
}

//===----------------------------------------------------------------------===//
// GraphAttr and MemberAttr
//===----------------------------------------------------------------------===//

LogicalResult GraphAttr::verify(EmitErrorFn emitError,
                                ArrayRef<NodeAttr> nodes) {
  for (auto [position, node] : llvm::enumerate(nodes)) {
    if (!node)
      return emitError() << "node " << position << " of the graph is null";
    for (Attribute operand : node.getOperands())
      if (auto ref = dyn_cast<RefAttr>(operand);
          ref && ref.getIndex().value_or(0) >= nodes.size())
        return emitError() << "node " << position << " has ref("
                           << ref.getIndex().value_or(0)
                           << "), but the graph has " << nodes.size()
                           << " nodes";
  }
  return success();
}

Attribute GraphAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<NodeAttr> nodes;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater, [&] {
        return parser.parseCustomAttributeWithFallback(nodes.emplace_back());
      }))
    return {};
  return parser.getChecked<GraphAttr>(loc, parser.getContext(),
                                      ArrayRef(nodes));
}

void GraphAttr::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleaveComma(getNodes(), printer,
                        [&](NodeAttr node) { node.print(printer); });
  printer << '>';
}

LogicalResult MemberAttr::verify(EmitErrorFn emitError, GraphAttr graph,
                                 unsigned index) {
  if (!graph || index >= graph.getNodes().size())
    return emitError() << "the graph has no node " << index;
  return success();
}
