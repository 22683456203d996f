//===- UnsignedTosa.cpp - TOSA ops on unsigned integers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Upstream's lowering needs signless types, and then takes them to be signed.

#include "Stages.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::md;

bool md::detail::hasUnsignedElements(Type type) {
  return getElementTypeOrSelf(type).isUnsignedInteger();
}

/// Whether `op` gives the same bits for either sign, or states it itself.
static bool ignoresSign(Operation *op) {
  using namespace tosa;
  return isa<AddOp, BitwiseAndOp, BitwiseNotOp, BitwiseOrOp, BitwiseXorOp,
             ConcatOp, ConstOp, EqualOp, GatherOp, IdentityOp, IfOp,
             LogicalLeftShiftOp, LogicalRightShiftOp, PadOp, RescaleOp,
             ReshapeOp, ReverseOp, ScatterOp, SelectOp, SliceOp, SubOp, TileOp,
             TransposeOp, WhileOp, YieldOp>(op);
}

/// Converts between integers, or from unsigned ones to floats.
static LogicalResult replaceCast(tosa::CastOp op) {
  Type from = getElementTypeOrSelf(op.getInput());
  Type to = getElementTypeOrSelf(op.getType());
  if (!from.isInteger() || !to.isIntOrFloat())
    return failure();
  // These only cut off bits, extend a sign, or test for zero.
  if (!from.isUnsignedInteger() ||
      (to.isInteger() &&
       to.getIntOrFloatBitWidth() <= from.getIntOrFloatBitWidth()))
    return success();

  IRRewriter rewriter(op);
  auto getSignless = [&](Type element) {
    return cast<TensorType>(op.getInput().getType())
        .clone(element.isInteger()
                   ? rewriter.getIntegerType(element.getIntOrFloatBitWidth())
                   : element);
  };
  Location loc = op.getLoc();
  Value value = tensor::BitcastOp::create(rewriter, loc, getSignless(from),
                                          op.getInput());
  if (to.isInteger())
    value = arith::ExtUIOp::create(rewriter, loc, getSignless(to), value);
  else
    value = arith::UIToFPOp::create(rewriter, loc, getSignless(to), value);
  value = rewriter.createOrFold<tensor::BitcastOp>(
      loc, cast<TensorType>(value.getType()).clone(to), value);
  rewriter.replaceOp(
      op, rewriter.createOrFold<tensor::CastOp>(loc, op.getType(), value));
  return success();
}

namespace {
struct KeepUnsignedValues
    : WithPassTraits<PassWrapper<KeepUnsignedValues, OperationPass<ModuleOp>>,
                     PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(KeepUnsignedValues)

  StringRef getName() const override { return "KeepUnsignedValues"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, tensor::TensorDialect>();
  }

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (!isa_and_present<tosa::TosaDialect>(op->getDialect()) ||
          ignoresSign(op) ||
          (llvm::none_of(op->getOperandTypes(),
                         md::detail::hasUnsignedElements) &&
           llvm::none_of(op->getResultTypes(),
                         md::detail::hasUnsignedElements)))
        return;
      if (auto cast = dyn_cast<tosa::CastOp>(op);
          cast && succeeded(replaceCast(cast)))
        return;
      emitError(op->getLoc()) << "cannot lower '" << op->getName()
                              << "': TOSA defines it only on signed integers; "
                                 "convert with tosa.rescale";
      signalPassFailure();
    });
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createKeepUnsignedValues() {
  return std::make_unique<KeepUnsignedValues>();
}
