//===- Decompose.cpp - Tensor ops that cannot be bufferized ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::md;

/// Upstream decomposes a softmax only on tensors. The result is complete before
/// it is written, so the buffers may overlap.
static linalg::SoftmaxOp moveToTensors(IRRewriter &rewriter,
                                       linalg::SoftmaxOp op) {
  Location loc = op.getLoc();
  Value input = op.getInput();
  if (isa<MemRefType>(input.getType()))
    input = bufferization::ToTensorOp::create(
        rewriter, loc, memref::getTensorTypeFromMemRefType(input.getType()),
        input, /*restrict=*/true);
  Value empty = tensor::EmptyOp::create(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, input),
      op.getOutputOperandType().getElementType());
  auto copy = linalg::SoftmaxOp::create(rewriter, loc, empty.getType(), input,
                                        empty, op.getDimension());
  bufferization::MaterializeInDestinationOp::create(
      rewriter, loc, Type(), copy->getResult(0), op.getOutput(),
      /*restrict=*/false, /*writable=*/true);
  rewriter.eraseOp(op);
  return copy;
}

static LogicalResult decompose(IRRewriter &rewriter, linalg::SoftmaxOp op) {
  Type element = op.getInputOperandType().getElementType();
  if (!isa<FloatType>(element) ||
      element != op.getOutputOperandType().getElementType() ||
      (isa<MemRefType>(op.getInput().getType()) && op->getNumResults() != 0))
    return emitError(op.getLoc())
           << "cannot lower 'linalg.softmax': its operands must both be "
              "tensors or both be buffers, of one floating-point type";
  if (op->getNumResults() == 0)
    op = moveToTensors(rewriter, op);
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (succeeded(results))
    rewriter.replaceOp(op, *results);
  return results;
}

/// Replaces `op` by one that computes each element of `destination` from its
/// subscripts.
static void replaceByGather(
    IRRewriter &rewriter, Operation *op, Value destination,
    function_ref<Value(ImplicitLocOpBuilder &, SmallVector<Value>)> compute) {
  int64_t rank = cast<ShapedType>(destination.getType()).getRank();
  rewriter.replaceOpWithNewOp<linalg::GenericOp>(
      op, destination.getType(), ValueRange(), destination,
      rewriter.getMultiDimIdentityMap(rank),
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [&](OpBuilder &builder, Location loc, ValueRange) {
        ImplicitLocOpBuilder b(loc, builder);
        SmallVector<Value> subscripts;
        for (int64_t dim = 0; dim < rank; ++dim)
          subscripts.push_back(linalg::IndexOp::create(b, dim));
        linalg::YieldOp::create(b, compute(b, subscripts));
      });
}

template <typename Op>
static SmallVector<Value> getTileSizes(IRRewriter &rewriter, Op op) {
  return getValueOrCreateConstantIndexOp(rewriter, op.getLoc(),
                                         op.getMixedTiles());
}

template <typename Op>
static bool isStatic(Op op) {
  return op.getSourceType().hasStaticShape() &&
         op.getDestType().hasStaticShape() && op.getInnerTiles().empty();
}

// Upstream's lowerings of these two need static tiles, and give reshapes that
// do not verify for some dynamic shapes.
static LogicalResult decompose(IRRewriter &rewriter, linalg::PackOp op) {
  if (isStatic(op) &&
      succeeded(linalg::lowerPack(rewriter, op,
                                  /*lowerPadLikeWithInsertSlice=*/false)))
    return success();
  SmallVector<Value> tiles = getTileSizes(rewriter, op);
  auto compute = [&](ImplicitLocOpBuilder &b, SmallVector<Value> packed) {
    SmallVector<Value> source(packed.begin(),
                              packed.begin() + op.getSourceRank());
    if (!op.getOuterDimsPerm().empty())
      source = applyPermutation(source,
                                invertPermutationVector(op.getOuterDimsPerm()));
    Value zero = arith::ConstantOp::create(b, b.getIndexAttr(0));
    Value isInside = arith::ConstantOp::create(b, b.getBoolAttr(true));
    for (auto [index, axis] : llvm::enumerate(op.getInnerDimsPos())) {
      Value &subscript = source[axis];
      subscript = arith::AddIOp::create(
          b, arith::MulIOp::create(b, subscript, tiles[index]),
          packed[op.getSourceRank() + index]);
      if (!op.getPaddingValue())
        continue;
      Value fits =
          arith::CmpIOp::create(b, arith::CmpIPredicate::ult, subscript,
                                tensor::DimOp::create(b, op.getSource(), axis));
      subscript = arith::SelectOp::create(b, fits, subscript, zero);
      isInside = arith::AndIOp::create(b, isInside, fits);
    }
    Value element = tensor::ExtractOp::create(b, op.getSource(), source);
    if (Value padding = op.getPaddingValue())
      element = arith::SelectOp::create(b, isInside, element, padding);
    return element;
  };
  replaceByGather(rewriter, op, op.getDest(), compute);
  return success();
}

static LogicalResult decompose(IRRewriter &rewriter, linalg::UnPackOp op) {
  if (isStatic(op) &&
      succeeded(linalg::lowerUnPack(rewriter, op,
                                    /*lowerUnpadLikeWithExtractSlice=*/false)))
    return success();
  SmallVector<Value> tiles = getTileSizes(rewriter, op);
  auto compute = [&](ImplicitLocOpBuilder &b, SmallVector<Value> source) {
    SmallVector<Value> inner;
    for (auto [axis, tile] : llvm::zip_equal(op.getInnerDimsPos(), tiles)) {
      inner.push_back(arith::RemUIOp::create(b, source[axis], tile));
      source[axis] = arith::DivUIOp::create(b, source[axis], tile);
    }
    if (!op.getOuterDimsPerm().empty())
      source = applyPermutation(source, op.getOuterDimsPerm());
    llvm::append_range(source, inner);
    return tensor::ExtractOp::create(b, op.getSource(), source).getResult();
  };
  replaceByGather(rewriter, op, op.getDest(), compute);
  return success();
}

namespace {
struct DecomposeTensorOps
    : WithPassTraits<PassWrapper<DecomposeTensorOps, OperationPass<ModuleOp>>,
                     PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DecomposeTensorOps)

  StringRef getArgument() const override { return "md-decompose-tensor-ops"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, arith::ArithDialect,
                    bufferization::BufferizationDialect, math::MathDialect,
                    tensor::TensorDialect>();
  }

  template <typename Op>
  void decomposeAll() {
    getOperation().walk([&](Op op) {
      IRRewriter rewriter(op);
      if (failed(decompose(rewriter, op)))
        signalPassFailure();
    });
  }

  void runOnOperation() override {
    decomposeAll<linalg::SoftmaxOp>();
    decomposeAll<linalg::PackOp>();
    decomposeAll<linalg::UnPackOp>();
  }
};

/// It copies only ops without metadata.
struct UnshareDestinations
    : MetadataPass<PassWrapper<UnshareDestinations, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UnshareDestinations)

  StringRef getArgument() const override { return "md-unshare-destinations"; }

  static void unshare(OpOperand &destination) {
    Operation *user = destination.getOwner();
    Operation *source = destination.get().getDefiningOp();
    if (!isa_and_present<tensor::EmptyOp, linalg::FillOp>(source) ||
        source->getBlock() != user->getBlock() || !Metadata::of(source).empty())
      return;
    auto fill = dyn_cast<linalg::FillOp>(source);
    if (fill && !fill.output().getDefiningOp<tensor::EmptyOp>())
      return;
    if (source->hasOneUse())
      source->moveBefore(user);
    else
      destination.set(OpBuilder(user).clone(*source)->getResult(0));
    if (auto own = destination.get().getDefiningOp<linalg::FillOp>())
      unshare(*own.getDpsInitOperand(0));
  }

  void runOnOperation() override {
    getOperation().walk([](linalg::LinalgOp op) {
      for (OpOperand &destination : op.getDpsInitsMutable())
        unshare(destination);
    });
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createDecomposeTensorOps() {
  return std::make_unique<DecomposeTensorOps>();
}

std::unique_ptr<Pass> md::detail::createUnshareDestinations() {
  return std::make_unique<UnshareDestinations>();
}
