//===- UpstreamExport.cpp - Export through upstream's entry point ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Target/LLVMIR/Export.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  md::registerMDDialectTranslation(registry);
  MLIRContext context(registry);
  auto module = parseSourceFile<ModuleOp>(argv[argc - 1], &context);
  llvm::LLVMContext llvmContext;
  auto result =
      module ? translateModuleToLLVMIR(*module, llvmContext) : nullptr;
  if (!result)
    return 1;
  result->print(llvm::outs(), nullptr);
  return 0;
}
