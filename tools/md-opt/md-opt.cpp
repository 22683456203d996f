//===- md-opt.cpp - mlir-opt with the md dialect and the keeper -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "md/InitAllMD.h"
#include "md/Support/Capabilities.h"
#include "md/Support/Input.h"
#include "md/Support/Output.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;

/// LLVM has `--debug-only` only if it was built with assertions itself, and md
/// may be built with them where LLVM was not.
static void registerDebugOption() {
#ifndef NDEBUG
  if (llvm::cl::getRegisteredOptions().contains("debug-only"))
    return;
  static llvm::cl::opt<std::string> type(
      "debug-only", llvm::cl::desc("Log one part of md, such as md-keeper"),
      llvm::cl::callback([](const std::string &value) {
        llvm::DebugFlag = true;
        llvm::setCurrentDebugType(value.c_str());
      }));
#endif
}

int main(int argc, char **argv) {
  registerAllPasses();
  md::registerMDPasses();
  DialectRegistry registry;
  md::registerAllDialects(registry);
  md::registerAuditCLOptions(registry);
  registerDebugOption();

  auto [inputPath, outputPath] =
      registerAndParseCLIOptions(argc, argv, "md optimizer driver\n", registry);
  const MlirOptMainConfig stockConfig =
      MlirOptMainConfig::createFromCLOptions();
  if (stockConfig.shouldShowDialects() || stockConfig.shouldListPasses())
    return asMainReturnCode(
        MlirOptMain(argc, argv, inputPath, outputPath, registry));

  llvm::InitLLVM initLLVM(argc, argv);
  MlirOptMainConfig config = stockConfig;
  config.setPassPipelineSetupFn([&](PassManager &pm) {
    md::installKeeper(pm);
    md::AuditOptions::get(pm.getContext()).remarks =
        md::compat::shouldEmitRemarks(stockConfig);
    if (failed(stockConfig.setupPassPipeline(pm)))
      return failure();
    if (pm.getContext()->getLoadedDialect("omp"))
      pm.addPass(md::createMoveToWrappers());
    if (stockConfig.shouldEmitBytecode())
      pm.addPass(md::createPrepareBytecode());
    md::endKeptPipeline(pm, pm.getContext());
    return success();
  });

  auto input = md::openMLIRInput(inputPath);
  if (!input)
    return asMainReturnCode(
        md::reportError("md-opt", toString(input.takeError())));
  return asMainReturnCode(
      md::writeOutput("md-opt", outputPath, [&](raw_ostream &output) {
        return MlirOptMain(output, std::move(*input), registry, config);
      }));
}
