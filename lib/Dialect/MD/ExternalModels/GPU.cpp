//===- GPU.cpp - Models of the gpu dialect --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/AMDGPUToROCDL/AMDGPUToROCDL.h"
#include "mlir/Conversion/ArithToAMDGPU/ArithToAMDGPU.h"
#include "mlir/Conversion/GPUCommon/GPUCommonPass.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/GPUToROCDL/GPUToROCDLPass.h"
#include "mlir/Conversion/MathToROCDL/MathToROCDL.h"
#include "mlir/Conversion/NVGPUToNVVM/NVGPUToNVVM.h"
#include "mlir/Conversion/NVVMToLLVM/NVVMToLLVM.h"
#include "mlir/Conversion/SCFToGPU/SCFToGPUPass.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;

namespace {
struct LaunchModel
    : LaunchOpInterface::ExternalModel<LaunchModel, gpu::LaunchFuncOp> {
  SymbolRefAttr getKernel(Operation *op) const {
    return cast<gpu::LaunchFuncOp>(op).getKernel();
  }
  ValueRange getKernelOperands(Operation *op) const {
    return cast<gpu::LaunchFuncOp>(op).getKernelOperands();
  }
};
} // namespace

void md::detail::registerGPUModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, gpu::GPUDialect *) {
    gpu::LaunchFuncOp::attachInterface<LaunchModel>(*context);
  });
}

void md::detail::addGPUPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createArithToAMDGPUConversionPass(),
         createConvertAMDGPUToROCDLPass(), createConvertGpuOpsToNVVMOps(),
         createConvertGpuOpsToROCDLOps(), createConvertMathToROCDL(),
         createConvertNVGPUToNVVMPass(), createConvertNVVMToLLVMPass(),
         createGpuDecomposeMemrefsPass(), createGpuToLLVMConversionPass());
  addAll(passes, simplifying(), createGpuAsyncRegionPass(),
         createGpuEliminateBarriers(), createGpuKernelOutliningPass(),
         createGpuLaunchSinkIndexComputationsPass(),
         LLVM::createNVVMOptimizeForTargetPass());
  addAll(passes, mappingToGrid(), createConvertAffineForToGPUPass(),
         createConvertParallelLoopToGpuPass());
  // These only set attributes, and the last translates to LLVM IR.
  addAll(passes, PassTraits::managing(), createGpuMapParallelLoopsPass(),
         createGpuNVVMAttachTarget(), createGpuROCDLAttachTarget(),
         createGpuModuleToBinaryPass());
}
