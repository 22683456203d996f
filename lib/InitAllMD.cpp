//===- InitAllMD.cpp - Everything that md's tools register ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/InitAllMD.h"

#include "md/Conversion/MarkOpsToLLVM.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/TransformOps/Extension.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "md/Profile/Passes.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

using namespace mlir;

void md::registerAllDialects(DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllToLLVMIRTranslations(registry);
  registerMDDialectTranslation(registry);
  registerMarkOpsToLLVM(registry);
  registerGPUModuleConversion(registry);
  registerTransformDialectExtension(registry);
}

void md::registerMDPasses() {
  registerMDConversionPasses();
  registerMDTransformsPasses();
  registerProfilePasses();
}
