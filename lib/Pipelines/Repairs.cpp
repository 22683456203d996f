//===- Repairs.cpp - Ops that upstream would lower wrongly ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

namespace {
/// A masked transfer, as one that goes through memory in order and a transpose.
struct OrderedTransfer {
  /// The dimensions of the vector that move through memory, in the buffer's
  /// order, which is that of the mask.
  SmallVector<int64_t> moving;
  SmallVector<int64_t> broadcast;
  VectorType type;
  AffineMapAttr map;
  ArrayAttr inBounds;
};
} // namespace

/// Nothing if upstream's `convert-vector-to-scf` is right about `op`. It takes
/// the dimensions of a mask for those of the vector.
static std::optional<OrderedTransfer> order(VectorTransferOpInterface op) {
  VectorType type = op.getVectorType();
  AffineMap map = op.getPermutationMap();
  if (!op.getMask() || type.getRank() < 2 || type.isScalable() ||
      type.getRank() != map.getNumResults())
    return std::nullopt;
  OrderedTransfer ordered;
  for (auto [dim, result] : llvm::enumerate(map.getResults()))
    (isa<AffineDimExpr>(result) ? ordered.moving : ordered.broadcast)
        .push_back(dim);
  auto isOuter = [&](int64_t a, int64_t b) {
    return map.getDimPosition(a) < map.getDimPosition(b);
  };
  if (ordered.moving.empty() ||
      (ordered.broadcast.empty() && llvm::is_sorted(ordered.moving, isOuter)))
    return std::nullopt;
  llvm::sort(ordered.moving, isOuter);

  SmallVector<int64_t> shape;
  SmallVector<AffineExpr> results;
  SmallVector<bool> inBounds;
  for (int64_t dim : ordered.moving) {
    shape.push_back(type.getDimSize(dim));
    results.push_back(map.getResult(dim));
    inBounds.push_back(op.isDimInBounds(dim));
  }
  ordered.type = VectorType::get(shape, type.getElementType());
  ordered.map = AffineMapAttr::get(
      AffineMap::get(map.getNumDims(), 0, results, op.getContext()));
  ordered.inBounds = Builder(op).getBoolArrayAttr(inBounds);
  return ordered;
}

static void repair(vector::TransferReadOp op) {
  std::optional<OrderedTransfer> ordered = order(op);
  if (!ordered)
    return;
  VectorType type = op.getVectorType();
  SmallVector<int64_t> dims = ordered->broadcast;
  llvm::append_range(dims, ordered->moving);
  OpBuilder builder(op.getContext());
  builder.setInsertionPointAfter(op);
  auto spread = vector::BroadcastOp::create(
      builder, op.getLoc(),
      VectorType::get(applyPermutation(type.getShape(), dims),
                      type.getElementType()),
      op);
  Value result = vector::TransposeOp::create(builder, op.getLoc(), spread,
                                             invertPermutationVector(dims));
  op.getResult().replaceAllUsesExcept(result, spread);
  op.getResult().setType(ordered->type);
  op.setPermutationMapAttr(ordered->map);
  op.setInBoundsAttr(ordered->inBounds);
}

static void repair(vector::TransferWriteOp op) {
  std::optional<OrderedTransfer> ordered = order(op);
  if (!ordered)
    return;
  OpBuilder builder(op);
  op.getValueToStoreMutable().assign(vector::TransposeOp::create(
      builder, op.getLoc(), op.getValueToStore(), ordered->moving));
  op.setPermutationMapAttr(ordered->map);
  op.setInBoundsAttr(ordered->inBounds);
}

/// LLVM's `powi` takes only a scalar exponent of the width of C's `int`. Any
/// other is left for `convert-math-to-funcs`.
static void repair(math::FPowIOp op) {
  if (!op.getRhs().getType().isSignlessInteger(32) ||
      !LLVM::isCompatibleFloatingPointType(op.getType()))
    return;
  IRRewriter rewriter(op);
  rewriter.replaceOpWithNewOp<LLVM::PowIOp>(
      op, op.getType(), op.getLhs(), op.getRhs(),
      arith::convertArithFastMathAttrToLLVM(op.getFastmathAttr()));
}

namespace {
template <typename... Ops>
struct Repair
    : md::WithPassTraits<PassWrapper<Repair<Ops...>, OperationPass<ModuleOp>>,
                         md::PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Repair)

  StringRef getName() const override { return "RepairOps"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    (this->getOperation().walk([](Ops op) { repair(op); }), ...);
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createOrderMaskedTransfers() {
  return std::make_unique<
      Repair<vector::TransferReadOp, vector::TransferWriteOp>>();
}

std::unique_ptr<Pass> md::detail::createLowerNativePowers() {
  return std::make_unique<Repair<math::FPowIOp>>();
}
