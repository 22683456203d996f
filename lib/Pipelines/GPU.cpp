//===- GPU.cpp - Lowering kernels -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU.h"

#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Support/Capabilities.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/GPUToROCDL/GPUToROCDLPass.h"
#include "mlir/Conversion/NVGPUToNVVM/NVGPUToNVVM.h"
#include "mlir/Conversion/NVVMToLLVM/NVVMToLLVM.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::md;

static void addNVVMLowering(OpPassManager &pm, unsigned indexWidth) {
  ConvertGpuOpsToNVVMOpsOptions options;
  options.indexBitwidth = indexWidth;
  pm.addPass(createConvertNVGPUToNVVMPass());
  pm.addPass(createConvertGpuOpsToNVVMOps(options));
  pm.addPass(createConvertNVVMToLLVMPass());
}

static void addROCDLLowering(OpPassManager &pm, unsigned indexWidth,
                             StringRef chip) {
  ConvertGpuOpsToROCDLOpsOptions options;
  options.indexBitwidth = indexWidth;
  options.chipset = chip.str();
  // Without math, whose intrinsics would take the place of the library's
  // functions, though the back end lacks some.
  options.allowedDialects = {"arith", "cf",     "complex", "func",
                             "index", "memref", "ub",      "vector"};
  options.runtime = gpu::amd::Runtime::HIP;
  pm.addPass(createConvertGpuOpsToROCDLOps(options));
}

namespace {
struct LowerGPUModules
    : MetadataPass<
          PassWrapper<LowerGPUModules, OperationPass<gpu::GPUModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerGPUModules)

  StringRef getName() const override { return "LowerGPUModules"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager pm(gpu::GPUModuleOp::getOperationName());
    addNVVMLowering(pm, indexWidth);
    addROCDLLowering(pm, indexWidth, "");
    pm.getDependentDialects(registry);
  }

  void runOnOperation() override {
    gpu::GPUModuleOp module = getOperation();
    ArrayAttr targets = module.getTargetsAttr();
    if (!targets || targets.empty())
      return;
    OpPassManager pm(gpu::GPUModuleOp::getOperationName());
    if (llvm::all_of(targets, llvm::IsaPred<NVVM::NVVMTargetAttr>))
      addNVVMLowering(pm, indexWidth);
    else if (llvm::all_of(targets, llvm::IsaPred<ROCDL::ROCDLTargetAttr>))
      addROCDLLowering(pm, indexWidth,
                       cast<ROCDL::ROCDLTargetAttr>(targets[0]).getChip());
    if (failed(
            runWithKeeper(pm, module, [&] { return runPipeline(pm, module); })))
      signalPassFailure();
  }

  unsigned indexWidth = 0;
};
} // namespace

std::unique_ptr<Pass> md::detail::createLowerGPUModules(unsigned indexWidth) {
  auto pass = std::make_unique<LowerGPUModules>();
  pass->indexWidth = indexWidth;
  return pass;
}
