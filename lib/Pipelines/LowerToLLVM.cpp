//===- LowerToLLVM.cpp - The whole way to the LLVM dialect ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU.h"
#include "Gaps.h"
#include "Tensors/Stages.h"
#include "md/Check/Check.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::md {
#define GEN_PASS_DEF_CHECKFACTS
#define GEN_PASS_DEF_LOWERTOLLVM
#include "md/Conversion/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
/// What a module holds.
struct Contents {
  explicit Contents(ModuleOp module) {
    DenseSet<OperationName> ops;
    module->walk([&](Operation *op) {
      // A GPU's library has this one.
      if (isa<math::FPowIOp>(op) && op->getParentOfType<gpu::GPUModuleOp>())
        return;
      ops.insert(op->getName());
      needsTensorLowering |= md::detail::needsTensorLowering(op);
      if (op->hasSuccessors() &&
          llvm::any_of(op->getAttrDictionary(), describesLoop))
        names.insert(kLatch);
      if (md::detail::hasCallAttributes(op))
        names.insert(kCallAttributes);
    });
    for (OperationName name : ops) {
      names.insert_range(
          ArrayRef{name.getStringRef(), name.getDialectNamespace()});
      if (name.getDialectNamespace() != "llvm" && name != module->getName() &&
          !llvm::is_contained({"md.phi", "md.metadata_as_value"},
                              name.getStringRef()))
        names.insert(kUnlowered);
    }
  }

  /// Stands for any op that is not of the LLVM dialect.
  static constexpr StringLiteral kUnlowered = "*";

  /// Stands for a branch with properties of a loop.
  static constexpr StringLiteral kLatch = "^";

  /// Stands for a call that has attributes on its arguments or results.
  static constexpr StringLiteral kCallAttributes = "()";

  static bool describesLoop(NamedAttribute attribute) {
    return attribute.getName().getValue().contains("loop");
  }

  /// Of its ops and their dialects.
  llvm::StringSet<> names;
  bool needsTensorLowering = false;
};

struct LowerToLLVM : MetadataPass<md::impl::LowerToLLVMBase<LowerToLLVM>> {
  using WithPassTraits::WithPassTraits;

  /// `has` tells whether the input holds a dialect or an op. Passes that would
  /// find nothing to do are left out, since each costs a walk and a
  /// verification.
  OpPassManager buildPipeline(function_ref<bool(StringRef)> has) const {
    OpPassManager pm(ModuleOp::getOperationName(),
                     OpPassManager::Nesting::Implicit);
    bool hasVectors = has("vector") || has("affine.vector_load") ||
                      has("affine.vector_store");
    bool hasLoops = has("linalg") || has("affine") || has("scf") ||
                    has("omp.wsloop") || hasVectors;

    pm.addPass(createConvertLLVMToMD());
    if (hasLoops && !checkFacts)
      pm.addPass(createDeriveParallel({deriveParallel}));
    if (has("linalg"))
      pm.addPass(createConvertLinalgToLoopsPass());
    if (has("vector.mask"))
      pm.addPass(vector::createLowerVectorMaskPass());
    if (has("vector.transfer_read") || has("vector.transfer_write"))
      pm.addPass(md::detail::createOrderMaskedTransfers());
    if (has("vector.multi_reduction"))
      pm.addPass(vector::createLowerVectorMultiReductionPass());
    // Unrolled, since the loops that it would make otherwise need stack
    // buffers.
    if (hasVectors)
      pm.addPass(createConvertVectorToSCFPass(
          VectorTransferToSCFOptions().enableFullUnroll()));
    if (has("memref.realloc"))
      pm.addPass(memref::createExpandReallocPass());
    if (has("memref.reshape"))
      pm.addPass(memref::createExpandOpsPass());
    if (has("memref") || hasVectors)
      pm.addPass(memref::createExpandStridedMetadataPass());
    if (has("memref") || has("linalg") || has("affine") || hasVectors)
      pm.addPass(createLowerAffinePass());

    if (has("memref.alloca_scope"))
      pm.addPass(md::detail::createInlineAllocaScopes());
    if (has("omp.wsloop") && !checkFacts)
      pm.addPass(md::detail::createStripMineCollapsedNests());

    // The last point at which loops and buffers can both be seen.
    if (!checkFacts && (has(Contents::kUnlowered) || has(Contents::kLatch)))
      pm.addPass(createAssignAccessGroups());

    if (has("complex"))
      pm.addPass(createConvertComplexToStandardPass());
    // LLVM has no power of integers, and none with an exponent other than int.
    if (has("math.fpowi"))
      pm.addPass(md::detail::createLowerNativePowers());
    if (has("math.ipowi") || has("math.fpowi"))
      pm.addPass(createConvertMathToFuncs());
    bool isNarrow = indexBitwidth != 64;
    if (hasVectors)
      pm.addPass(isNarrow ? md::detail::createSimplifyVectors()
                          : createConvertVectorToLLVMPass());
    if (hasLoops || has("memref.realloc"))
      pm.addPass(createSCFToControlFlowPass());
    if (has("memref.atomic_rmw") || has("memref.generic_atomic_rmw"))
      pm.addPass(md::detail::createLowerAtomicLoops(indexBitwidth));
    if (has(Contents::kCallAttributes))
      pm.addPass(md::detail::createSpreadCallAttributes());
    if (has("gpu.module"))
      pm.addPass(md::detail::createLowerGPUModules(indexBitwidth));
    // What has no intrinsic becomes a call.
    if (has("math") || has("complex")) {
      pm.addPass(isNarrow
                     ? md::detail::createConvertWithIndexWidth(indexBitwidth)
                     : createConvertMathToLLVMPass());
      pm.addPass(createConvertMathToLibmPass());
    }
    if (has(Contents::kUnlowered)) {
      pm.addPass(isNarrow
                     ? md::detail::createConvertWithIndexWidth(indexBitwidth)
                     : createConvertToLLVMPass());
      pm.addPass(createReconcileUnrealizedCastsPass());
    }
    // Checks are added to what this gives.
    if (checkFacts)
      return pm;
    pm.addPass(createConvertMDToLLVM({stock, keepMarks}));
    if (has("memref.alloc") || has("memref.realloc"))
      pm.addPass(md::detail::createAlignPointers());
    return pm;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    buildPipeline([](StringRef) {
      return true;
    }).getDependentDialects(registry);
    md::detail::getTensorLoweringDialects(registry);
    if (checkFacts)
      FactChecker::getDependentDialects(registry);
  }

  LogicalResult runKept(OpPassManager &pipeline) {
    return runWithKeeper(pipeline, getOperation(),
                         [&] { return runPipeline(pipeline, getOperation()); });
  }

  LogicalResult runKept(std::unique_ptr<Pass> pass) {
    OpPassManager pipeline(ModuleOp::getOperationName());
    pipeline.addPass(std::move(pass));
    return runKept(pipeline);
  }

  /// The checker's steps come between the lowering's.
  LogicalResult lowerWithChecks(ModuleOp module) {
    FactChecker checker(module, indexBitwidth, deriveParallel);
    if (failed(checker.markValues()) ||
        failed(md::detail::lowerTensors(
            module, {},
            [&](OpPassManager &pipeline) { return runKept(pipeline); })) ||
        failed(md::detail::checkMathCalls(module)) ||
        failed(runKept(createConvertLLVMToMD())))
      return failure();
    checker.markBuffersAndLoops();
    // So that the object needs no library of MLIR's.
    if (failed(runKept(md::detail::createExpandCopies())))
      return failure();
    Contents contents(module);
    OpPassManager pipeline = buildPipeline(
        [&](StringRef name) { return contents.names.contains(name); });
    return success(
        succeeded(runKept(pipeline)) && succeeded(checker.instrument()) &&
        succeeded(runKept(createConvertMDToLLVM({stock, keepMarks}))));
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!llvm::is_contained({16U, 32U, 64U}, indexBitwidth.getValue())) {
      emitError(UnknownLoc::get(&getContext()))
          << "index has 16, 32 or 64 bits, not " << indexBitwidth.getValue();
      return signalPassFailure();
    }
    if (checkFacts) {
      if (!FactChecker::isChecked(module) && failed(lowerWithChecks(module)))
        signalPassFailure();
      return;
    }
    Contents contents(module);
    if (contents.needsTensorLowering) {
      if (failed(md::detail::lowerTensors(
              module, {/*mayLeaveTensors=*/true},
              [&](OpPassManager &pipeline) { return runKept(pipeline); })))
        return signalPassFailure();
      contents = Contents(module);
    }
    const llvm::StringSet<> &names = contents.names;

    if (names.contains("math") && failed(md::detail::checkMathCalls(module)))
      return signalPassFailure();

    OpPassManager pipeline =
        buildPipeline([&](StringRef name) { return names.contains(name); });
    if (failed(runKept(pipeline)))
      signalPassFailure();
  }
};

struct CheckFacts : MetadataPass<md::impl::CheckFactsBase<CheckFacts>> {
  static OpPassManager buildPipeline() {
    md::LowerToLLVMOptions options;
    options.checkFacts = true;
    OpPassManager pipeline(ModuleOp::getOperationName());
    pipeline.addPass(createLowerToLLVM(options));
    return pipeline;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    buildPipeline().getDependentDialects(registry);
  }

  void runOnOperation() override {
    OpPassManager pipeline = buildPipeline();
    if (failed(runPipeline(pipeline, getOperation())))
      signalPassFailure();
  }
};
} // namespace
