//===- md-opt.cpp - mlir-opt with the md dialect and the keeper -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/Audit.h"
#include "InitAllMD.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  registerAllPasses();
  md::registerMDPasses();
  DialectRegistry registry;
  md::registerAllDialects(registry);
  md::registerAuditCLOptions(registry);
  return asMainReturnCode(
      MlirOptMain(argc, argv, "md optimizer driver\n", registry));
}
