//===- ValueFactKinds.cpp - Facts about the value an op gives -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/CheckBuilder.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/IR/ConstantRange.h"

using namespace mlir;
using namespace mlir::md;

static ArrayRef<Attribute> getOperands(Attribute value) {
  return cast<NodeAttr>(value).getOperands();
}

namespace {

/// A fact about the one result of a load.
class LoadedValueKind : public md::detail::NodeKind {
public:
  using NodeKind::NodeKind;

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (!isa<NodeAttr>(value))
      return emitError() << "takes one #md.node, not " << value;
    if (failed(GenericAttachKind::verify(emitError, value, items)))
      return failure();
    return verifyOperands(emitError, value);
  }

protected:
  virtual LogicalResult verifyOperands(EmitErrorFn emitError,
                                       Attribute node) const {
    return lint(emitError, node);
  }
};

/// LLVM's verifier takes `!noundef` anywhere and with any operands.
class NoUndefKind : public LoadedValueKind {
public:
  using LoadedValueKind::LoadedValueKind;

  LogicalResult verifyOperands(EmitErrorFn, Attribute) const override {
    return success();
  }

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
class PointerFactKind : public LoadedValueKind {
public:
  using LoadedValueKind::LoadedValueKind;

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

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    return getOperands(value).empty()
               ? requireNonNull(check, check.getSubject())
               : requireAligned(
                     check, check.getSubject(),
                     getUnsignedOperand(getOperands(value)[0]).value_or(1));
  }
};

/// The alignment of the address that is accessed.
class AccessAlignmentKind : public md::detail::NodeKind {
public:
  using NodeKind::NodeKind;

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    auto node = dyn_cast<NodeAttr>(value);
    return node && node.getOperands().size() == 1 &&
           requireAligned(
               check, check.getAddress(),
               getUnsignedOperand(node.getOperands()[0]).value_or(1));
  }
};

/// Pairs of a lower bound and the value after the upper one.
class RangeKind : public LoadedValueKind {
public:
  using LoadedValueKind::LoadedValueKind;

  // The bounds on an index have a width of their own until it gets one.
  Attribute retype(Attribute value, Operation *op) const override {
    auto type =
        op->getNumResults() == 1
            ? dyn_cast<IntegerType>(getElementTypeOrSelf(op->getResult(0)))
            : nullptr;
    if (!type)
      return value;
    SmallVector<Attribute> bounds;
    for (const llvm::ConstantRange &range : getRanges(getOperands(value))) {
      if (range.getBitWidth() == type.getWidth() ||
          range.getLower().sge(range.getUpper()))
        return value;
      for (const APInt &bound : {range.getLower(), range.getUpper()}) {
        if (!bound.isSignedIntN(type.getWidth()))
          return value;
        bounds.push_back(
            IntegerAttr::get(type, bound.sextOrTrunc(type.getWidth())));
      }
    }
    return NodeAttr::get(value.getContext(), bounds);
  }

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

  bool buildCheck(CheckBuilder &check, Attribute value) const override {
    Value subject = check.getSubject();
    SmallVector<llvm::ConstantRange> ranges = getRanges(getOperands(value));
    if (!subject || !subject.getType().isInteger(ranges.front().getBitWidth()))
      return false;
    Location loc = check.getLoc();
    auto getConstant = [&](const APInt &number) {
      return LLVM::ConstantOp::create(check, loc, subject.getType(), number);
    };
    Value holds;
    for (const llvm::ConstantRange &range : ranges) {
      Value distance = LLVM::SubOp::create(check, loc, subject,
                                           getConstant(range.getLower()));
      Value isInside = LLVM::ICmpOp::create(
          check, loc, LLVM::ICmpPredicate::ult, distance,
          getConstant(range.getUpper() - range.getLower()));
      holds =
          holds ? LLVM::OrOp::create(check, loc, holds, isInside) : isInside;
    }
    check.require(holds, subject);
    return true;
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
                               Attribute node) const override {
    ArrayRef<Attribute> bounds = getOperands(node);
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

MD_DEFINE_KIND(AccessAlignmentKind)
MD_DEFINE_KIND(NoUndefKind)
MD_DEFINE_KIND(PointerFactKind)
MD_DEFINE_KIND(RangeKind)
