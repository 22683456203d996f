//===- md-opt.cpp - mlir-opt with the md dialect and the keeper -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/Audit.h"
#include "Dialect/MD/Keeper/Keeper.h"
#include "InitAllMD.h"
#include "Support/Input.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

static int fail(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "md-opt") << message << "\n";
  return EXIT_FAILURE;
}

int main(int argc, char **argv) {
  registerAllPasses();
  md::registerMDPasses();
  DialectRegistry registry;
  md::registerAllDialects(registry);
  md::registerAuditCLOptions(registry);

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
    return stockConfig.setupPassPipeline(pm);
  });

  auto input = md::openMLIRInput(inputPath);
  if (!input)
    return fail(toString(input.takeError()));
  // The file is replaced only on success, so a failed run leaves it as it was.
  bool hasFailed = false;
  llvm::Error error =
      llvm::writeToOutput(outputPath, [&](raw_ostream &output) -> llvm::Error {
        hasFailed =
            failed(MlirOptMain(output, std::move(*input), registry, config));
        return hasFailed ? llvm::createStringError("") : llvm::Error::success();
      });
  if (!error)
    return EXIT_SUCCESS;
  std::string message = toString(std::move(error));
  return hasFailed ? EXIT_FAILURE : fail("cannot write " + message);
}
