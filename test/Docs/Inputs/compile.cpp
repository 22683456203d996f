//===- compile.cpp - Runs the C++ example of compile.md -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Compile.h"
#include "md/InitAllMD.h"
#include "md/Support/Input.h"

using namespace mlir;

static LogicalResult runExample(ModuleOp module) {
  llvm::raw_null_ostream stream;
#include "CompileExample.inc"
  return success();
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  md::registerAllDialects(registry);
  return argc != 2 ||
         failed(md::withInputModule(argv[0], argv[1], registry, runExample));
}
