//===- Import.cpp - From LLVM IR to MLIR with md --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/LLVMIR/Import.h"

#include "Guards.h"
#include "Reader.h"
#include "Target/LLVMIR/Export.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::md;

static void loadDialects(MLIRContext *context) {
  DialectRegistry registry;
  registry.insert<DLTIDialect>();
  registerAllFromLLVMIRTranslations(registry);
  registerMDDialectTranslation(registry);
  context->appendDialectRegistry(registry);
  context->loadAllAvailableDialects();
}

OwningOpRef<ModuleOp> md::importLLVMIR(std::unique_ptr<llvm::Module> module,
                                       MLIRContext *context,
                                       const ImportOptions &options) {
  loadDialects(context);
  Location loc =
      FileLineColLoc::get(context, module->getModuleIdentifier(), 0, 0);
  if (failed(md::detail::checkLLVMIR(*module, loc)))
    return {};
  OwningOpRef<ModuleOp> result = translateLLVMIRToModule(
      std::move(module), context, options.emitExpensiveWarnings,
      options.dropDICompositeTypeElements, /*loadAllDialects=*/false,
      options.preferUnregisteredIntrinsics, options.importStructsAsLiterals);
  if (!result || failed(verify(*result)))
    return {};
  return result;
}

OwningOpRef<ModuleOp> md::importLLVMIR(llvm::MemoryBufferRef buffer,
                                       MLIRContext *context,
                                       const ImportOptions &options) {
  loadDialects(context);
  auto llvmContext = std::make_unique<llvm::LLVMContext>();
  auto module = md::detail::readLLVMIR(buffer, llvmContext, context);
  return module ? importLLVMIR(std::move(module), context, options) : nullptr;
}

bool md::hasDebugInfo(Operation *module) {
  for (Region &region : module->getRegions())
    for (auto function : region.getOps<LLVM::LLVMFuncOp>())
      if (function.getLoc()
              ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
        return true;
  return false;
}
