//===- LowerTensors.cpp - From tensors to buffers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToMLProgram/TosaToMLProgram.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::md {
#define GEN_PASS_DEF_LOWERTENSORS
#include "md/Conversion/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static bool anyType(Operation *op, function_ref<bool(Type)> test) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return llvm::any_of(function.getArgumentTypes(), test) ||
           llvm::any_of(function.getResultTypes(), test);
  return llvm::any_of(op->getResultTypes(), test) ||
         llvm::any_of(op->getOperandTypes(), test);
}

bool md::detail::hasTensors(Operation *op) {
  return anyType(op, llvm::IsaPred<TensorType>);
}

bool md::detail::needsTensorLowering(Operation *op) {
  return hasTensors(op) || isa<linalg::SoftmaxOp>(op) ||
         isa_and_present<bufferization::BufferizationDialect>(op->getDialect());
}

/// Visits the ops that are compiled with `module`, until `visit` says true.
static Operation *findOp(ModuleOp module,
                         function_ref<bool(Operation *)> visit) {
  Operation *found = nullptr;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != module && op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    found = visit(op) ? op : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

static bool isSparse(Operation *op) {
  return anyType(op, [](Type type) {
    return static_cast<bool>(sparse_tensor::getSparseTensorEncoding(type));
  });
}

static Operation *findUnbufferizable(ModuleOp module) {
  return findOp(module, [](Operation *op) {
    return hasTensors(op) &&
           (!isa<bufferization::BufferizableOpInterface, ub::PoisonOp>(op) ||
            isSparse(op));
  });
}

static void addTosaLowering(OpPassManager &pm, bool hasUnsigned) {
  // Upstream's lowering would leave casts between tensors.
  if (hasUnsigned) {
    pm.addPass(createKeepUnsignedValues());
    pm.addPass(tosa::createTosaConvertIntegerTypeToSignless());
  }
  pm.addPass(createTosaToSCFPass());
  pm.addPass(createTosaToMLProgram());
  tosa::addTosaToLinalgPasses(pm, {}, {}, /*validationOptions=*/std::nullopt);
  pm.addPass(createTosaToTensorPass());
  pm.addPass(createTosaToArithPass({/*includeApplyRescale=*/true}));
  pm.addPass(createCanonicalizerPass());
}

/// The passes that leave only ops that can be bufferized. `has` tells whether
/// some op passes a test.
static OpPassManager
buildPreparation(function_ref<bool(function_ref<bool(Operation *)>)> has) {
  OpPassManager pm(ModuleOp::getOperationName(),
                   OpPassManager::Nesting::Implicit);
  auto hasDialect = [&](StringRef name, bool onTensors) {
    return has([&](Operation *op) {
      return op->getName().getDialectNamespace() == name &&
             (!onTensors || hasTensors(op));
    });
  };
  pm.addPass(createConvertLLVMToMD());
  bool hasTosa = hasDialect("tosa", /*onTensors=*/false);
  if (hasTosa)
    addTosaLowering(pm, has([](Operation *op) {
                      return anyType(op, hasUnsignedElements);
                    }));
  if (hasDialect("affine", /*onTensors=*/true))
    pm.addPass(createLowerAffinePass());
  if (hasTosa || has([](Operation *op) {
        return hasTensors(op) && OpTrait::hasElementwiseMappableTraits(op);
      }))
    pm.addPass(createConvertElementwiseToLinalgPass());
  if (has(llvm::IsaPred<linalg::SoftmaxOp, linalg::PackOp, linalg::UnPackOp>))
    pm.addPass(createDecomposeTensorOps());
  return pm;
}

static OpPassManager buildBufferization(bool fuses) {
  OpPassManager pm(ModuleOp::getOperationName(),
                   OpPassManager::Nesting::Implicit);
  auto functions = std::make_shared<TensorFunctions>();
  if (fuses)
    pm.addPass(createFuseElementwiseOps());
  pm.addPass(createUnshareDestinations());
  pm.addPass(createBufferize(functions));
  // These remove the copies of a slice onto itself, and the buffers that loops
  // pass on unchanged.
  pm.addPass(createCSEPass());
  // One pattern rebuilds an allocation without the mark that it is the
  // program's own. Clang and GCC spell its name differently.
  pm.addPass(createCanonicalizerPass(
      GreedyRewriteConfig()
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal),
      {"(anonymous namespace)::SimplifyAllocConst<mlir::memref::AllocOp>",
       "{anonymous}::SimplifyAllocConst<mlir::memref::AllocOp>"}));
  pm.addPass(createDeallocate(functions));
  return pm;
}

static OpPassManager buildDeallocLowering() {
  OpPassManager pm(ModuleOp::getOperationName(),
                   OpPassManager::Nesting::Implicit);
  pm.addPass(createCanonicalizerPass());
  pm.addPass(bufferization::createBufferDeallocationSimplificationPass());
  pm.addPass(bufferization::createLowerDeallocationsPass());
  // Before canonicalization, which would take a clone for its source.
  pm.addPass(createConvertBufferizationToMemRefPass());
  pm.addPass(createCanonicalizerPass());
  return pm;
}

static OpPassManager buildCopyLowering() {
  OpPassManager pm(ModuleOp::getOperationName());
  pm.addPass(createExpandCopies());
  return pm;
}

void md::detail::getTensorLoweringDialects(DialectRegistry &registry) {
  buildPreparation([](auto) { return true; }).getDependentDialects(registry);
  buildSparsification().getDependentDialects(registry);
  buildBufferization(/*fuses=*/true).getDependentDialects(registry);
  buildDeallocLowering().getDependentDialects(registry);
  buildCopyLowering().getDependentDialects(registry);
}

LogicalResult
md::detail::lowerTensors(ModuleOp module, TensorLowering options,
                         function_ref<LogicalResult(OpPassManager &)> run) {
  auto has = [&](function_ref<bool(Operation *)> test) {
    return findOp(module, test) != nullptr;
  };
  if (!has(needsTensorLowering))
    return success();
  BufferFunctions others(module);
  OpPassManager preparation = buildPreparation(has);
  if (failed(run(preparation)))
    return failure();
  if (has(isSparse)) {
    // Fusion could move a read past the loops that write a tensor in place.
    options.fuses = false;
    OpPassManager sparsification = buildSparsification();
    if (failed(run(sparsification)))
      return failure();
  }
  if (Operation *op = findUnbufferizable(module)) {
    bool goesOn = options.mayLeaveTensors && !has([](Operation *other) {
                    return isa<linalg::LinalgOp>(other) && hasTensors(other);
                  });
    (goesOn ? emitWarning(op->getLoc()) : emitError(op->getLoc()))
        << "cannot lower '" << op->getName() << "': "
        << (isSparse(op) ? "MLIR's sparsifier does not take it"
                         : "it works on tensors, and MLIR cannot bufferize "
                           "it; lower it first");
    return success(goesOn);
  }
  OpPassManager bufferization = buildBufferization(options.fuses);
  if (failed(run(bufferization)))
    return failure();
  OpPassManager deallocations = buildDeallocLowering();
  if (has(needsTensorLowering) && failed(run(deallocations)))
    return failure();
  others.restore();
  OpPassManager copies = buildCopyLowering();
  return run(copies);
}

namespace {
struct LowerTensors : MetadataPass<md::impl::LowerTensorsBase<LowerTensors>> {
  using WithPassTraits::WithPassTraits;

  void getDependentDialects(DialectRegistry &registry) const override {
    getTensorLoweringDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!findOp(module, needsTensorLowering))
      return markAllAnalysesPreserved();
    if (failed(lowerTensors(module, {/*mayLeaveTensors=*/false, fuse},
                            [&](OpPassManager &pipeline) {
                              return runWithKeeper(pipeline, module, [&] {
                                return runPipeline(pipeline, module);
                              });
                            })))
      signalPassFailure();
  }
};
} // namespace
