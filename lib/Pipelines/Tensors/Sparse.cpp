//===- Sparse.cpp - From sparse tensors to their arrays -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static bool isSparse(Value value) {
  return static_cast<bool>(
      sparse_tensor::getSparseTensorEncoding(value.getType()));
}

/// Whether `tensor` is sparse, and in arrays that were allocated for it.
static bool isNewSparseTensor(OpResult tensor) {
  if (!isSparse(tensor))
    return false;
  if (auto op = dyn_cast<sparse_tensor::ConvertOp>(tensor.getOwner()))
    return !isSparse(op.getSource());
  auto op = dyn_cast<linalg::LinalgOp>(tensor.getOwner());
  Value init = op ? op.getTiedOpOperand(tensor)->get() : nullptr;
  return init && init.hasOneUse() &&
         init.getDefiningOp<bufferization::AllocTensorOp>();
}

/// Frees `tensor` after its last use, if all that use it only read it then.
static void freeIfTemporary(OpResult tensor) {
  Operation *last = tensor.getOwner();
  for (OpOperand &use : tensor.getUses()) {
    Operation *user = use.getOwner();
    auto op = dyn_cast<linalg::LinalgOp>(user);
    bool onlyReads = op ? op.isDpsInput(&use)
                        : isa<sparse_tensor::ConvertOp>(user) &&
                              !isSparse(user->getResult(0));
    if (!onlyReads && !isa<tensor::DimOp, sparse_tensor::LvlOp,
                           sparse_tensor::NumberOfEntriesOp>(user))
      return;
    Operation *holder = last->getBlock()->findAncestorOpInBlock(*user);
    if (!holder)
      return;
    if (last->isBeforeInBlock(holder))
      last = holder;
  }
  OpBuilder builder(last->getContext());
  builder.setInsertionPointAfter(last);
  bufferization::DeallocTensorOp::create(builder, tensor.getLoc(), tensor);
}

/// Upstream has the op that made the source write the dense result, but starts
/// from a tensor that is not initialized. An empty sparse one is all zeros.
static void foldIntoProducer(sparse_tensor::ConvertOp convert) {
  auto op = convert.getSource().getDefiningOp<linalg::GenericOp>();
  if (!op || op->getNumResults() != 1 || !op->hasOneUse() ||
      isSparse(convert.getResult()))
    return;
  Value init = op.getDpsInits().front();
  auto alloc = init.getDefiningOp<bufferization::AllocTensorOp>();
  if (!isSparse(init) || (alloc ? alloc.getCopy() != nullptr
                                : !init.getDefiningOp<tensor::EmptyOp>()))
    return;
  IRRewriter rewriter(op);
  Location loc = init.getLoc();
  Type element = getElementTypeOrSelf(init);
  Value empty = tensor::EmptyOp::create(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, init), element);
  Value scalar;
  if (auto complex = dyn_cast<ComplexType>(element)) {
    Attribute zero = rewriter.getZeroAttr(complex.getElementType());
    scalar = complex::ConstantOp::create(rewriter, loc, element,
                                         rewriter.getArrayAttr({zero, zero}));
  } else {
    scalar =
        arith::ConstantOp::create(rewriter, loc, rewriter.getZeroAttr(element));
  }
  op.setDpsInitOperand(
      0, linalg::FillOp::create(rewriter, loc, scalar, empty).getResult(0));
  op->getResult(0).setType(empty.getType());
}

/// A sparse argument becomes several, and upstream leaves the attributes of
/// those after it at their old positions.
static void forgetWritableArguments(func::FuncOp function) {
  using bufferization::BufferizationDialect;
  if (llvm::none_of(function.getArgumentTypes(),
                    sparse_tensor::getSparseTensorEncoding))
    return;
  for (unsigned index : llvm::seq(function.getNumArguments()))
    for (StringRef name : {BufferizationDialect::kWritableAttrName,
                           BufferizationDialect::kBufferAccessAttrName})
      function.removeArgAttr(index, name);
}

namespace {
/// The sparsifier takes only `linalg.generic`.
struct GeneralizeSparseOps
    : WithPassTraits<PassWrapper<GeneralizeSparseOps, OperationPass<ModuleOp>>,
                     PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GeneralizeSparseOps)

  StringRef getName() const override { return "GeneralizeSparseOps"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, complex::ComplexDialect,
                    tensor::TensorDialect>();
  }

  void runOnOperation() override {
    getOperation().walk([](linalg::LinalgOp op) {
      IRRewriter rewriter(op);
      if (sparse_tensor::hasAnySparseOperandOrResult(op))
        (void)linalg::generalizeNamedOp(rewriter, op);
    });
    getOperation().walk(foldIntoProducer);
  }
};

/// The sparsifier's loops write their outputs in place, so every copy that
/// bufferization would make has to be there before them.
struct InsertCopies
    : WithPassTraits<PassWrapper<InsertCopies, OperationPass<ModuleOp>>,
                     getBufferPlacingTraits> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InsertCopies)

  StringRef getName() const override { return "InsertCopies"; }

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal())
        protectArguments(function);
    bufferization::OneShotBufferizationOptions options;
    options.bufferizeFunctionBoundaries = true;
    options.allowReturnAllocsFromLoops = true;
    options.allowUnknownOps = true;
    if (failed(bufferization::insertTensorCopies(
            getOperation(), options, bufferization::BufferizationState())))
      return signalPassFailure();
    getOperation().walk([](Operation *op) {
      for (OpResult result : op->getResults())
        if (isNewSparseTensor(result))
          freeIfTemporary(result);
    });
    getOperation().walk(forgetWritableArguments);
  }
};

/// With those copies made, the sparsifier's conversions hide no conflict from
/// the analysis that bufferizes the dense tensors.
struct TrustConversions
    : MetadataPass<PassWrapper<TrustConversions, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TrustConversions)

  StringRef getName() const override { return "TrustConversions"; }

  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (auto toBuffer = dyn_cast<bufferization::ToBufferOp>(op))
        toBuffer.setReadOnly(true);
      if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op);
          toTensor && !toTensor.getRestrict()) {
        toTensor.setRestrict(true);
        toTensor.setWritable(true);
      }
    });
  }
};
} // namespace

// The steps of upstream's `sparsification-and-bufferization`, apart so that the
// keeper sees each, and without its bufferization, which frees nothing.
OpPassManager md::detail::buildSparsification() {
  OpPassManager pm(ModuleOp::getOperationName(),
                   OpPassManager::Nesting::Implicit);
  pm.addPass(std::make_unique<GeneralizeSparseOps>());
  pm.addPass(createPreSparsificationRewritePass());
  pm.addPass(bufferization::createEmptyTensorToAllocTensorPass());
  pm.addPass(std::make_unique<InsertCopies>());
  pm.addPass(createSparseReinterpretMapPass(ReinterpretMapScope::kAll));
  pm.addPass(createSparsificationPass(SparsificationOptions(
      SparseParallelizationStrategy::kNone, /*enableRT=*/false)));
  pm.addPass(createStageSparseOperationsPass());
  pm.addPass(createLowerSparseOpsToForeachPass(/*enableRT=*/false,
                                               /*enableConvert=*/true));
  pm.addPass(
      createSparseReinterpretMapPass(ReinterpretMapScope::kExceptGeneric));
  pm.addPass(createLowerForeachToSCFPass());
  pm.addPass(createSparseTensorCodegenPass(
      /*createSparseDeallocs=*/true, /*enableBufferInitialization=*/false));
  pm.addPass(
      createSparseBufferRewritePass(/*enableBufferInitialization=*/false));
  pm.addPass(createStorageSpecifierToLLVMPass());
  pm.addPass(std::make_unique<TrustConversions>());
  return pm;
}
