//===- md-translate.cpp - mlir-translate with the md dialect --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "md/InitAllMD.h"
#include "md/Support/Capabilities.h"
#include "md/Target/LLVMIR/Translations.h"
#include "mlir/InitAllTranslations.h"

using namespace mlir;

int main(int argc, char **argv) {
  // Upstream's translations, but for the two that md replaces.
  registerFromSPIRVTranslation();
  registerFromWasmTranslation();
  registerIRDLToCppTranslation();
  registerToCppTranslation();
  registerToSPIRVTranslation();
  smt::registerExportSMTLIBTranslation();

  // With every dialect, IR that is not lowered yet can be told from a typo.
  md::registerLLVMIRTranslations(md::registerAllDialects);
  return failed(md::runTranslations(argc, argv));
}
