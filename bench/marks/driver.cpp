//===- driver.cpp - Time the steps of a compilation -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Usage: md-bench-marks TRIPLE LEVEL FILE
// Prints the CPU seconds of the optimizer, of code generation, and of all.

#include "CodeGen/Compile.h"
#include "InitAllMD.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

#include <ctime>

using namespace mlir;

static double now() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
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

  double start = now();
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(argv[3], &context);
  auto compiler = module ? md::Compiler::create(*module, options) : nullptr;
  if (!compiler || failed(compiler->lower()))
    return EXIT_FAILURE;
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> llvmModule = compiler->translate(llvmContext);
  double translated = now();
  if (!llvmModule || failed(compiler->optimize(*llvmModule)))
    return EXIT_FAILURE;
  double optimized = now();
  SmallString<0> object;
  llvm::raw_svector_ostream os(object);
  if (failed(compiler->emit(*llvmModule, md::OutputKind::Object, os)))
    return EXIT_FAILURE;
  double end = now();
  llvm::outs() << optimized - translated << ' ' << end - optimized << ' '
               << end - start << '\n';
}
