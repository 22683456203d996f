//===- ValueFactKinds.cpp - Facts about the value an op gives -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AttachKind.h"
#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/IR/ConstantRange.h"

using namespace mlir;
using namespace mlir::md;

static ArrayRef<Attribute> getOperands(Attribute value) {
  return cast<NodeAttr>(value).getOperands();
}

namespace {

/// A fact about the one result of a load.
class ValueFactKind : public md::detail::AttachKind {
public:
  explicit ValueFactKind(StringRef key) : AttachKind(key, Nature::Fact) {}

  bool isAboutValuesOnly(Attribute) const override { return true; }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (!isa<NodeAttr>(value))
      return emitError() << "takes one #md.node, not " << value;
    if (failed(AttachKind::verify(emitError, value, items)))
      return failure();
    return verifyOperands(emitError, getOperands(value));
  }

protected:
  virtual LogicalResult verifyOperands(EmitErrorFn, ArrayRef<Attribute>) const {
    return success();
  }
};

/// LLVM's verifier takes `!noundef` anywhere and with any operands.
class NoUndefKind : public ValueFactKind {
public:
  NoUndefKind() : ValueFactKind("noundef") {}

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (op->getNumResults() != 0 ||
        op->getName().getDialectNamespace() == "llvm")
      return success();
    return emitError() << "describes a result, but '" << op->getName()
                       << "' has none";
  }
};

} // namespace

/// Whether `op` gives one value that it reads from memory or from a tensor.
static bool isLoad(Operation *op) {
  return op->getNumResults() == 1 &&
         (isAccess(op) || op->getName().getStringRef() == "tensor.extract");
}

namespace {

/// A fact about a pointer that is loaded.
class PointerFactKind : public ValueFactKind {
public:
  using ValueFactKind::ValueFactKind;

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (!op->isRegistered())
      return success();
    if (!isLoad(op))
      return emitError() << "belongs on a load, not on '" << op->getName()
                         << "'";
    Type type = op->getResult(0).getType();
    if (type.isIntOrIndexOrFloat() || isa<ShapedType>(type))
      return emitError() << "describes a pointer, but the load gives " << type;
    return success();
  }
};

class NonNullKind : public PointerFactKind {
public:
  NonNullKind() : PointerFactKind("nonnull") {}

private:
  LogicalResult verifyOperands(EmitErrorFn emitError,
                               ArrayRef<Attribute> operands) const override {
    if (operands.empty())
      return success();
    return emitError() << "takes the empty node";
  }
};

class AlignKind : public PointerFactKind {
public:
  AlignKind() : PointerFactKind("align") {}

  // LLVM asks for an i64.
  Attribute normalize(Attribute value) const override {
    auto node = dyn_cast<NodeAttr>(value);
    if (!node || node.getId() || node.getOperands().size() != 1)
      return value;
    std::optional<uint64_t> bytes = getUnsignedOperand(node.getOperands()[0]);
    if (!bytes)
      return value;
    Attribute operand = getIntegerOperand(value.getContext(), 64, *bytes);
    return NodeAttr::get(value.getContext(), operand);
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    return combineByPolicy(CombinePolicy::Min, kept, other, mode);
  }

private:
  LogicalResult verifyOperands(EmitErrorFn emitError,
                               ArrayRef<Attribute> operands) const override {
    uint64_t bytes =
        operands.size() == 1 ? getUnsignedOperand(operands[0]).value_or(0) : 0;
    if (llvm::isPowerOf2_64(bytes) && bytes <= uint64_t(1) << 32)
      return success();
    return emitError() << "takes one power of two, up to 2^32";
  }
};

/// Pairs of a lower bound and the value after the upper one.
class RangeKind : public ValueFactKind {
public:
  RangeKind() : ValueFactKind("range") {}

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override {
    if (!op->isRegistered())
      return success();
    // Ops of GPU dialects stand for calls of intrinsics.
    bool mayBeCall = isCall(op) || op->getNumOperands() == 0;
    if (!isLoad(op) && !(mayBeCall && op->getNumResults() == 1))
      return emitError() << "belongs on a load or a call with one result, not "
                            "on '"
                         << op->getName() << "'";
    Type bounds = cast<IntegerAttr>(getOperands(value)[0]).getType();
    Type result = getElementTypeOrSelf(op->getResult(0));
    if (result.isIndex() ||
        (result.isInteger() &&
         result.getIntOrFloatBitWidth() == bounds.getIntOrFloatBitWidth()))
      return success();
    return emitError() << "has bounds of type " << bounds
                       << ", but the op gives " << result;
  }

  // The weaker of two ranges is one that holds both.
  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    if (!kept || !other || kept == other)
      return kept == other ? kept : Attribute();
    SmallVector<llvm::ConstantRange> ranges = getRanges(getOperands(kept));
    llvm::append_range(ranges, getRanges(getOperands(other)));
    llvm::ConstantRange hull = ranges.front();
    for (const llvm::ConstantRange &range : ranges) {
      if (range.getBitWidth() != hull.getBitWidth())
        return {};
      hull = hull.unionWith(range);
    }
    if (hull.isFullSet())
      return {};
    Type type = cast<IntegerAttr>(getOperands(kept)[0]).getType();
    return NodeAttr::get(kept.getContext(),
                         {IntegerAttr::get(type, hull.getLower()),
                          IntegerAttr::get(type, hull.getUpper())});
  }

private:
  static SmallVector<llvm::ConstantRange>
  getRanges(ArrayRef<Attribute> bounds) {
    SmallVector<llvm::ConstantRange> ranges;
    for (size_t i = 0; i < bounds.size(); i += 2)
      ranges.emplace_back(cast<IntegerAttr>(bounds[i]).getValue(),
                          cast<IntegerAttr>(bounds[i + 1]).getValue());
    return ranges;
  }

  LogicalResult verifyOperands(EmitErrorFn emitError,
                               ArrayRef<Attribute> bounds) const override {
    auto hasCommonType = [&](Attribute bound) {
      return isa<IntegerAttr>(bound) &&
             cast<IntegerAttr>(bound).getType() ==
                 cast<IntegerAttr>(bounds[0]).getType();
    };
    if (bounds.empty() || bounds.size() % 2 != 0 ||
        !llvm::all_of(bounds, hasCommonType))
      return emitError() << "takes pairs of integers of one type";
    for (size_t i = 0; i < bounds.size(); i += 2)
      if (bounds[i] == bounds[i + 1])
        return emitError() << "has an empty pair: both bounds are "
                           << bounds[i];

    SmallVector<llvm::ConstantRange> ranges = getRanges(bounds);
    for (auto [before, after] : llvm::zip(ranges, llvm::drop_begin(ranges)))
      if (!before.intersectWith(after).isEmptySet() ||
          !after.getLower().sgt(before.getLower()) ||
          before.getUpper() == after.getLower())
        return emitError() << "needs its pairs in signed order, with gaps "
                              "between them";
    return success();
  }
};

} // namespace

void md::detail::addValueFactKinds(KindRegistry &kinds) {
  kinds.add<RangeKind>();
  kinds.add<NonNullKind>();
  kinds.add<NoUndefKind>();
  kinds.add<AlignKind>();
}
