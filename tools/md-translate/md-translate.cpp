//===- md-translate.cpp - mlir-translate with the md dialect --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/Audit.h"
#include "Target/LLVMIR/Export.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/InitAllTranslations.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace mlir;

static LogicalResult printLLVMIR(Operation *op, raw_ostream &output) {
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> module = md::exportToLLVMIR(op, llvmContext);
  if (!module)
    return failure();
  module->removeDebugIntrinsicDeclarations();
  module->print(output, nullptr);
  return success();
}

int main(int argc, char **argv) {
  // Upstream's other translations. Those for LLVM IR are replaced below.
  registerFromSPIRVTranslation();
  registerFromWasmTranslation();
  registerIRDLToCppTranslation();
  registerToCppTranslation();
  registerToSPIRVTranslation();
  smt::registerExportSMTLIBTranslation();
  registerFromLLVMIRTranslation();

  DialectRegistry mdRegistry;
  md::registerMDDialectTranslation(mdRegistry);
  md::registerAuditCLOptions(mdRegistry);

  TranslateFromMLIRRegistration toLLVMIR(
      "mlir-to-llvmir", "Translate MLIR to LLVMIR", printLLVMIR,
      [&](DialectRegistry &registry) {
        registry.insert<DLTIDialect, func::FuncDialect>();
        registerAllToLLVMIRTranslations(registry);
        mdRegistry.appendTo(registry);
      });

  return failed(mlirTranslateMain(argc, argv, "md translation tool"));
}
