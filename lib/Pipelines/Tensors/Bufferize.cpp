//===- Bufferize.cpp - Tensors at the boundaries of functions -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using bufferization::BufferizationDialect;

static constexpr StringLiteral kWritable =
    BufferizationDialect::kWritableAttrName;

/// Upstream's default is that a function may write its arguments.
void md::detail::protectArguments(func::FuncOp function) {
  Builder builder(function);
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!isa<TensorType>(type))
      continue;
    auto writable = function.getArgAttrOfType<BoolAttr>(index, kWritable);
    // If it counts as read, a caller in the module gives it no buffer that
    // another argument has too.
    if (writable && writable.getValue())
      function.setArgAttr(index, BufferizationDialect::kBufferAccessAttrName,
                          builder.getStringAttr("read-write"));
    else if (!function.isExternal())
      function.setArgAttr(index, kWritable, builder.getBoolAttr(false));
    else if (!function.getArgAttr(index,
                                  BufferizationDialect::kBufferAccessAttrName))
      function.setArgAttr(index, BufferizationDialect::kBufferAccessAttrName,
                          builder.getStringAttr("read"));
  }
}

/// Whether something else may come to hold `buffer`, and so to free it.
static bool escapes(Value buffer) {
  return llvm::any_of(buffer.getUsers(), [&](Operation *user) {
    if (isa<ViewLikeOpInterface>(user))
      return llvm::any_of(user->getResults(), [](Value view) {
        return isa<BaseMemRefType>(view.getType()) && escapes(view);
      });
    return !isa<bufferization::ToTensorOp>(user) &&
           !md::detail::onlyAccesses(user, buffer);
  });
}

/// Tells the program's own allocations from those of bufferization. One that is
/// handed over to a tensor alone, by a function that frees nothing, counts as
/// the latter.
static void markOwnAllocations(func::FuncOp function) {
  bool frees = false;
  function.walk([&](Operation *op) {
    if (isa<bufferization::DeallocTensorOp>(op))
      return op->erase();
    frees |= hasEffect<MemoryEffects::Free>(op);
  });
  function.walk([&](Operation *op) {
    if (op->getNumResults() == 1 &&
        isa<BaseMemRefType>(op->getResult(0).getType()) && isAllocation(op) &&
        (frees || escapes(op->getResult(0)) ||
         llvm::none_of(op->getUsers(),
                       llvm::IsaPred<bufferization::ToTensorOp>)))
      op->setAttr(BufferizationDialect::kManualDeallocation,
                  UnitAttr::get(op->getContext()));
  });
}

/// Upstream frees buffers only in loops that are ops.
static LogicalResult liftLoopsOfBlocks(func::FuncOp function) {
  WalkResult result = function.walk([](Region *region) -> WalkResult {
    if (region->empty() || region->hasOneBlock())
      return success();
    BackEdges edges(*region);
    if (llvm::all_of(*region, [&](Block &block) {
          return edges.getHeaders(&block).empty();
        }))
      return success();
    DominanceInfo dominance;
    ControlFlowToSCFTransformation lifting;
    return LogicalResult(transformCFGToSCF(*region, lifting, dominance));
  });
  return failure(result.wasInterrupted());
}

/// Whether `op` is sure to write each element of `output`.
static bool overwrites(linalg::LinalgOp op, OpOperand &output) {
  AffineMap map = op.getMatchingIndexingMap(&output);
  if (!map.isProjectedPermutation())
    return false;
  for (auto [dim, size] : llvm::enumerate(op.getStaticLoopRanges()))
    if (size <= 0 && !map.isFunctionOfDim(dim))
      return false;
  return true;
}

/// Upstream takes a destination that the body does not read to be overwritten,
/// and does not copy it. A use, which later folds away, keeps its elements.
static void keepUnwrittenElements(linalg::LinalgOp op) {
  for (OpOperand &output : op.getDpsInitsMutable()) {
    if (!isa<TensorType>(output.get().getType()) ||
        op.payloadUsesValueFromOperand(&output) || overwrites(op, output))
      continue;
    Value element = op.getMatchingBlockArgument(&output);
    auto builder = OpBuilder::atBlockBegin(op.getBlock());
    UnrealizedConversionCastOp::create(builder, op.getLoc(), element.getType(),
                                       element);
  }
}

/// Upstream takes the tensor to be the global's own buffer, which the next
/// store overwrites.
static void copyLoadedVariable(ml_program::GlobalLoadOp load) {
  auto type = dyn_cast<RankedTensorType>(load.getType());
  if (!type)
    return;
  OpBuilder builder(load->getNextNode());
  auto copy = bufferization::AllocTensorOp::create(builder, load.getLoc(), type,
                                                   ValueRange(), load);
  load.getResult().replaceAllUsesExcept(copy, copy);
}

/// Poison cannot be bufferized, and any tensor will do for it.
static void replacePoison(ub::PoisonOp op) {
  auto type = dyn_cast<TensorType>(op.getType());
  if (!type)
    return;
  IRRewriter rewriter(op);
  SmallVector<int64_t> shape;
  for (int64_t size : type.hasRank() ? type.getShape() : ArrayRef<int64_t>())
    shape.push_back(ShapedType::isDynamic(size) ? 0 : size);
  Value empty = tensor::EmptyOp::create(rewriter, op.getLoc(), shape,
                                        type.getElementType());
  rewriter.replaceOp(
      op, rewriter.createOrFold<tensor::CastOp>(op.getLoc(), type, empty));
}

PassTraits md::detail::getBufferPlacingTraits() {
  PassTraits traits =
      PassTraits::preserving(Preserved::All & ~Preserved::Addresses);
  traits.keepsTripCounts = traits.keepsGuards = traits.keepsDimensions = true;
  return traits;
}

static PassTraits getBufferizingTraits() {
  PassTraits traits = md::detail::getBufferPlacingTraits();
  traits.bufferizes = traits.toleratesAssumptions = true;
  return traits;
}

namespace {
struct Bufferize
    : WithPassTraits<PassWrapper<Bufferize, OperationPass<ModuleOp>>,
                     getBufferizingTraits> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Bufferize)

  StringRef getArgument() const override { return "md-bufferize"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, arith::ArithDialect,
                    BufferizationDialect, linalg::LinalgDialect,
                    memref::MemRefDialect, scf::SCFDialect,
                    tensor::TensorDialect, ub::UBDialect>();
  }

  LogicalResult prepare(func::FuncOp function) {
    llvm::SmallBitVector &results = functions->results[function.getName()];
    for (Type type : function.getResultTypes())
      results.push_back(isa<TensorType>(type));
    protectArguments(function);
    auto find = [](Operation *op) {
      return WalkResult(failure(hasTensors(op)));
    };
    if (function.isExternal() || !function.walk(find).wasInterrupted())
      return success();
    functions->bodies.insert(function.getName());
    markOwnAllocations(function);
    function.walk(keepUnwrittenElements);
    function.walk(copyLoadedVariable);
    LogicalResult result = liftLoopsOfBlocks(function);
    function.walk(replacePoison);
    return result;
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    for (auto function : module.getOps<func::FuncOp>())
      if (failed(prepare(function)))
        return signalPassFailure();

    bufferization::OneShotBufferizationOptions options;
    options.bufferizeFunctionBoundaries = true;
    options.allowReturnAllocsFromLoops = true;
    options.setFunctionBoundaryTypeConversion(
        bufferization::LayoutMapOption::IdentityLayoutMap);
    SmallVector<std::pair<func::FuncOp, unsigned>> arguments;
    for (auto function : module.getOps<func::FuncOp>())
      for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
        if (isa<TensorType>(type) && !function.isExternal())
          arguments.emplace_back(function, index);
    bufferization::BufferizationState state;
    if (failed(runOneShotModuleBufferize(module, options, state)))
      return signalPassFailure();

    // Nothing writes a tensor's buffer during a call, but through the one
    // argument that is writable and so overlaps no other.
    for (auto [function, index] : arguments) {
      function.removeArgAttr(index,
                             BufferizationDialect::kBufferAccessAttrName);
      function.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                          UnitAttr::get(&getContext()));
    }
  }

  std::shared_ptr<TensorFunctions> functions;
};

/// It leaves a copy that has metadata, which is meant for the call.
struct ExpandCopies
    : MetadataPass<PassWrapper<ExpandCopies, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandCopies)

  StringRef getArgument() const override { return "md-expand-copies"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<linalg::LinalgDialect, MDDialect>();
  }

  static bool becomesMemcpy(Type type) {
    auto memref = cast<MemRefType>(type);
    return memref.getLayout().isIdentity() ||
           (memref.hasStaticShape() && memref.getNumElements() > 0 &&
            memref::isStaticShapeAndContiguousRowMajor(memref));
  }

  void runOnOperation() override {
    getOperation().walk([](memref::CopyOp copy) {
      if (!llvm::all_of(copy->getOperandTypes(), llvm::IsaPred<MemRefType>) ||
          llvm::all_of(copy->getOperandTypes(), becomesMemcpy) ||
          !Metadata::of(copy).empty())
        return;
      OpBuilder builder(copy);
      auto loops = linalg::CopyOp::create(builder, copy.getLoc(),
                                          copy.getSource(), copy.getTarget());
      if (mayOverlap(copy.getSource(), copy.getTarget()) &&
          loops.getNumLoops() != 0)
        setMetadata(
            loops, Family::Loop,
            getLoop(loops).set(keys::kParallel, builder.getBoolAttr(false)));
      copy.erase();
    });
  }
};
} // namespace

std::unique_ptr<Pass>
md::detail::createBufferize(std::shared_ptr<TensorFunctions> functions) {
  auto pass = std::make_unique<Bufferize>();
  pass->functions = std::move(functions);
  return pass;
}

std::unique_ptr<Pass> md::detail::createExpandCopies() {
  return std::make_unique<ExpandCopies>();
}
