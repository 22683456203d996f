//===- GPUModules.cpp - Lowering before a GPU binary is made --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::md;

static LogicalResult convertGPUModules(Operation *root) {
  PassManager passes(root->getContext());
  passes.addPass(createConvertMDToLLVM());
  for (Region &region : root->getRegions())
    for (auto module : region.getOps<gpu::GPUModuleOp>())
      if (failed(passes.run(module)))
        return failure();
  return success();
}

void md::registerGPUModuleConversion(DialectRegistry &registry) {
  registry.addExtension(
      +[](MLIRContext *context, gpu::GPUDialect *, MDDialect *) {
        PassTraits translating = PassTraits::managing();
        translating.prepare = convertGPUModules;
        PassTraitsRegistry::get(context).add(*createGpuModuleToBinaryPass(),
                                             translating);
      });
}
