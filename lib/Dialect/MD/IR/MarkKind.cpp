//===- MarkKind.cpp - Marks for the back end ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltinKinds.h"
#include "OperandSyntax.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::md;

static bool isMarkValue(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return integer.getType().isSignlessInteger() &&
           integer.getValue().getBitWidth() - 1 < 64;
  return isa<StringAttr>(value);
}

/// Integers by value and width, then strings.
static auto getSortKey(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return std::make_tuple(false, integer.getValue().getSExtValue(),
                           integer.getValue().getBitWidth(), StringRef());
  return std::make_tuple(true, int64_t(0), 0U,
                         cast<StringAttr>(value).getValue());
}

namespace {
/// A key with a set of values.
class MarkKind : public Kind {
public:
  MarkKind() : Kind(Family::Mark, "", Nature::Mark) {}

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return md::detail::parseItemValue(parser, value,
                                      md::detail::parseWideningOperand);
  }

  Attribute normalize(Attribute value) const override {
    if (!isa<ArrayAttr>(value))
      return value;
    SmallVector<Attribute, 2> values = unpackOperands(value);
    if (!llvm::all_of(values, isMarkValue))
      return value;
    llvm::sort(values, [](Attribute a, Attribute b) {
      return getSortKey(a) < getSortKey(b);
    });
    values.erase(llvm::unique(values), values.end());
    return packOperands(value.getContext(), values);
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    if (llvm::all_of(unpackOperands(value), isMarkValue))
      return success();
    for (Attribute element : unpackOperands(value))
      if (auto integer = dyn_cast<IntegerAttr>(element);
          integer && !integer.getType().isSignlessInteger())
        return emitError() << "takes integers of a signless type, such as i8 "
                              "or i64, not of "
                           << integer.getType();
    return emitError() << "takes integers of up to 64 bits and strings, not "
                       << value;
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (!isGlobal(op) && !op->hasTrait<OpTrait::SymbolTable>())
      return success();
    return emitError() << "marks a function or an op inside one, not '"
                       << op->getName() << "'";
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    return normalize(combineByPolicy(CombinePolicy::Union, kept, other, mode));
  }
};
} // namespace

std::unique_ptr<Kind> md::detail::createMarkFallback() {
  return std::make_unique<MarkKind>();
}
