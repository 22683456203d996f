//===- OperandsKinds.cpp - Kinds whose records list their operands --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// The rule for the operand at `position`, or null if there is one too many.
static const OperandRule *getRule(const KindRecord &record, size_t position) {
  ArrayRef<OperandRule> rules = record.operands;
  if (position < rules.size())
    return &rules[position];
  if (record.repeatsFrom < 0)
    return nullptr;
  ArrayRef<OperandRule> repeated = rules.drop_front(record.repeatsFrom);
  return &repeated[(position - rules.size()) % repeated.size()];
}

static bool matches(const OperandRule &rule, Attribute operand) {
  switch (rule.sort) {
  case OperandRule::Any:
    return true;
  case OperandRule::Integer: {
    auto integer = dyn_cast<IntegerAttr>(operand);
    if (!integer || (rule.width && !integer.getType().isInteger(rule.width)))
      return false;
    APInt number = integer.getValue();
    if (number.getBitWidth() == 1)
      number = number.zext(2);
    return (rule.least == INT64_MIN ||
            (number.sge(rule.least) && number.sle(rule.most))) &&
           (!rule.isPowerOfTwo || number.isPowerOf2());
  }
  case OperandRule::PositiveFloat: {
    auto number = dyn_cast<FloatAttr>(operand);
    return number && number.getType().isF32() &&
           number.getValue().isFiniteNonZero() &&
           !number.getValue().isNegative();
  }
  case OperandRule::String: {
    auto text = dyn_cast<StringAttr>(operand);
    return text && (rule.choices.empty() ||
                    llvm::is_contained(rule.choices, text.getValue()));
  }
  case OperandRule::Symbol:
    return isa<FlatSymbolRefAttr>(operand);
  case OperandRule::Node:
    return isNodeLike(operand);
  }
  llvm_unreachable("unknown sort");
}

static bool matchAll(const KindRecord &record, ArrayRef<Attribute> operands) {
  // The last must be the last of a repetition.
  if (operands.size() < record.operands.size() ||
      (!operands.empty() && !record.operands.empty() &&
       getRule(record, operands.size() - 1) != &record.operands.back()))
    return false;
  return llvm::all_of(llvm::enumerate(operands), [&](auto operand) {
    const OperandRule *rule = getRule(record, operand.index());
    return rule && matches(*rule, operand.value());
  });
}

/// Whether its one operand can have only one value, and so goes without saying.
static bool hasFixedOperand(const KindRecord &record) {
  return record.operands.size() == 1 && record.repeatsFrom < 0 &&
         record.operands[0].least == record.operands[0].most;
}

/// Gives each number the type that LLVM asks for, if it keeps its value.
static SmallVector<Attribute, 2> fitTypes(const KindRecord &record,
                                          ArrayRef<Attribute> operands,
                                          MLIRContext *context) {
  if (operands.empty() &&
      (hasFixedOperand(record) || record.shape == ValueShape::Switch))
    return {getIntegerOperand(context, record.operands[0].width,
                              std::max<int64_t>(record.operands[0].least, 1))};
  SmallVector<Attribute, 2> fitted(operands);
  for (auto [position, operand] : llvm::enumerate(fitted)) {
    const OperandRule *rule = getRule(record, position);
    if (!rule)
      break;
    auto integer = dyn_cast<IntegerAttr>(operand);
    if (integer && rule->sort == OperandRule::Integer && rule->width > 1 &&
        integer.getValue().getBitWidth() > 1 &&
        integer.getValue().isSignedIntN(rule->width))
      operand = getIntegerOperand(context, rule->width,
                                  integer.getValue().getSExtValue());
    if (auto number = dyn_cast<FloatAttr>(operand);
        number && rule->sort == OperandRule::PositiveFloat)
      operand =
          FloatAttr::get(Float32Type::get(context), number.getValueAsDouble());
  }
  return fitted;
}

static LogicalResult rejectShape(EmitErrorFn emitError,
                                 const KindRecord &record, Attribute value) {
  return emitError() << "takes " << record.valueSummary << ", not " << value;
}

//===----------------------------------------------------------------------===//
// Attachments
//===----------------------------------------------------------------------===//

Attribute GenericAttachKind::normalize(Attribute value) const {
  if (isa<UnitAttr>(value))
    return NodeAttr::get(value.getContext(), {});
  auto list = dyn_cast<ArrayAttr>(value);
  return list && list.size() == 1 ? Kind::normalize(value) : value;
}

LogicalResult GenericAttachKind::verify(EmitErrorFn emitError, Attribute value,
                                        DictionaryAttr items) const {
  if (isa<UnitAttr>(value) || !llvm::all_of(unpackOperands(value), isNodeLike))
    return emitError() << "takes a node, as in #md.node<...>, not " << value;
  return Kind::verify(emitError, value, items);
}

LogicalResult GenericAttachKind::verifyCarrier(EmitErrorFn emitError,
                                               Operation *op,
                                               Attribute value) const {
  if (!isa<ArrayAttr>(value) || isa<SymbolOpInterface>(op) ||
      op->hasTrait<OpTrait::SymbolTable>())
    return Kind::verifyCarrier(emitError, op, value);
  return emitError() << "has a list of nodes, which only a function, a global "
                        "or a module can have";
}

static bool isPlainOperand(Attribute operand) {
  return isa<IntegerAttr, FloatAttr, StringAttr, FlatSymbolRefAttr>(operand);
}

/// Whether its operands can do without a node around them. A list of pairs
/// would look like `md.fact`'s range, which includes its end.
static bool hasShortForm(const KindRecord &record) {
  return record.repeatsFrom < 0 || record.operands.size() == 1;
}

void NodeKind::print(AsmPrinter &printer, Attribute value) const {
  auto node = dyn_cast<NodeAttr>(value);
  const KindRecord &record = *getRecord();
  if (!node || node.getId() || !hasShortForm(record) ||
      !llvm::all_of(node.getOperands(), isPlainOperand))
    return Kind::print(printer, value);
  ArrayRef<Attribute> operands = node.getOperands();
  if (operands.empty() || hasFixedOperand(record))
    return;
  // The rule gives it its type again.
  if (auto integer = dyn_cast<IntegerAttr>(operands[0]);
      integer && operands.size() == 1 && record.operands[0].width > 1 &&
      integer.getValue().isSignedIntN(32)) {
    printer << " = " << integer.getInt();
    return;
  }
  Kind::print(printer, record.repeatsFrom < 0
                           ? packOperands(value.getContext(), operands)
                           : ArrayAttr::get(value.getContext(), operands));
}

Attribute NodeKind::normalize(Attribute value) const {
  MLIRContext *context = value.getContext();
  SmallVector<Attribute, 2> operands = unpackOperands(value);
  if (isa<UnitAttr>(value) ||
      (!operands.empty() && hasShortForm(*getRecord()) &&
       llvm::all_of(operands, isPlainOperand))) {
    operands = fitTypes(*getRecord(), operands, context);
    NodeAttr node =
        NodeAttr::getChecked([&] { return emitSilently(context); }, context,
                             ArrayRef(operands), DistinctAttr());
    return node ? node : value;
  }
  value = GenericAttachKind::normalize(value);
  auto node = dyn_cast<NodeAttr>(value);
  if (!node || node.getId())
    return value;
  return NodeAttr::get(context,
                       fitTypes(*getRecord(), node.getOperands(), context));
}

LogicalResult NodeKind::verify(EmitErrorFn emitError, Attribute value,
                               DictionaryAttr items) const {
  if (!llvm::all_of(unpackOperands(value), isNodeLike))
    return rejectShape(emitError, *getRecord(), value);
  if (failed(GenericAttachKind::verify(emitError, value, items)))
    return failure();
  return getRecord()->wasUnchecked ? success() : lint(emitError, value);
}

bool NodeKind::accepts(ArrayRef<Attribute> operands) const {
  return matchAll(*getRecord(), operands);
}

LogicalResult NodeKind::lint(EmitErrorFn emitError, Attribute value) const {
  // Of the other attributes that become nodes, only LLVM knows the operands.
  SmallVector<Attribute, 2> nodes = unpackOperands(value);
  if (!nodes.empty() && llvm::all_of(nodes, [&](Attribute attr) {
        auto node = dyn_cast<NodeAttr>(attr);
        return node ? accepts(node.getOperands())
                    : !getRecord()->operands.empty();
      }))
    return success();
  return rejectShape(emitError, *getRecord(), value);
}

MD_DEFINE_KIND(GenericAttachKind)

std::unique_ptr<Kind> md::detail::createAttachFallback() {
  return std::make_unique<GenericAttachKind>(Family::Attach, "",
                                             Nature::Opaque);
}

//===----------------------------------------------------------------------===//
// Other families
//===----------------------------------------------------------------------===//

namespace {
/// An item whose value is its operands.
class OperandsKind : public Kind {
public:
  using Kind::Kind;

  Attribute normalize(Attribute value) const override {
    MLIRContext *context = value.getContext();
    return Kind::normalize(ArrayAttr::get(
        context, fitTypes(*getRecord(), unpackOperands(value), context)));
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (failed(Kind::verify(emitError, value, items)))
      return failure();
    return getRecord()->wasUnchecked ? success() : lint(emitError, value);
  }

  LogicalResult lint(EmitErrorFn emitError, Attribute value) const override {
    if (matchAll(*getRecord(), unpackOperands(value)))
      return success();
    return rejectShape(emitError, *getRecord(), value);
  }
};
} // namespace

std::unique_ptr<Kind> md::createOperandsKind(const KindRecord &record) {
  if (record.family == Family::Attach)
    return std::make_unique<NodeKind>(record);
  return std::make_unique<OperandsKind>(record);
}
