//===- driver.cpp - Time the steps of a compilation -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Usage: md-bench-marks TRIPLE LEVEL FILE
// Prints the CPU seconds of three steps: from the file to LLVM IR, the
// optimizer, and code generation. It waits for a line of input before each, so
// that two runs can be kept in step.

#include "md/CodeGen/Compile.h"
#include "md/InitAllMD.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdio>
#include <ctime>

using namespace mlir;

static bool timeStep(function_ref<bool()> step) {
  if (std::getchar() == EOF)
    return false;
  std::clock_t start = std::clock();
  if (!step())
    return false;
  llvm::outs() << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC
               << '\n';
  llvm::outs().flush();
  return true;
}

int main(int argc, char **argv) {
  md::CompileOptions options;
  if (argc != 4 || StringRef(argv[2]).getAsInteger(10, options.optLevel)) {
    llvm::errs() << "usage: md-bench-marks TRIPLE LEVEL FILE\n";
    return EXIT_FAILURE;
  }
  options.triple = argv[1];
  DialectRegistry registry;
  md::registerAllDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  // Reporting the marks that are lost is part of the cost.
  ScopedDiagnosticHandler handler(&context, [](Diagnostic &diagnostic) {
    llvm::errs() << diagnostic.str() + "\n";
  });

  OwningOpRef<ModuleOp> module;
  std::unique_ptr<md::Compiler> compiler;
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> llvmModule;
  auto translate = [&] {
    module = parseSourceFile<ModuleOp>(argv[3], &context);
    compiler = module ? md::Compiler::create(*module, options) : nullptr;
    if (compiler && succeeded(compiler->lower()))
      llvmModule = compiler->translate(llvmContext);
    return llvmModule != nullptr;
  };
  auto optimize = [&] { return succeeded(compiler->optimize(*llvmModule)); };
  auto emit = [&] {
    SmallString<0> object;
    llvm::raw_svector_ostream os(object);
    return succeeded(compiler->emit(*llvmModule, md::OutputKind::Object, os));
  };
  if (!timeStep(translate) || !timeStep(optimize) || !timeStep(emit))
    return EXIT_FAILURE;
  // Cleaning up would disturb the other run.
  std::getchar();
}
