//===- Target.cpp - C API: to and from LLVM IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Target.h"

#include "Checks.h"
#include "md/Target/LLVMIR/Export.h"
#include "md/Target/LLVMIR/Import.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::md::capi;

MlirLogicalResult mlirMDExportLLVMIR(MlirModule module,
                                     MlirStringCallback callback,
                                     void *userData) {
  if (!Check(__func__).handle(module, "module").pointer(callback, "callback") ||
      failed(verify(unwrap(module))))
    return mlirLogicalResultFailure();
  // Without md's translation, its attributes would be skipped in silence.
  DialectRegistry registry;
  registerAllToLLVMIRTranslations(registry);
  md::registerMDDialectTranslation(registry);
  unwrap(module).getContext()->appendDialectRegistry(registry);

  // Translation rewrites the module that it is given.
  OwningOpRef<ModuleOp> copy = unwrap(module).clone();
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> result = md::exportToLLVMIR(*copy, llvmContext);
  if (!result)
    return mlirLogicalResultFailure();
  std::string text;
  llvm::raw_string_ostream(text) << *result;
  callback(wrap(StringRef(text)), userData);
  return mlirLogicalResultSuccess();
}

MlirModule mlirMDImportLLVMIR(MlirContext context, MlirStringRef source,
                              MlirStringRef name) {
  if (!Check(__func__)
           .handle(context, "context")
           .string(source, "source")
           .string(name, "name"))
    return {};
  // LLVM's parser needs a terminator.
  std::unique_ptr<llvm::MemoryBuffer> buffer =
      llvm::MemoryBuffer::getMemBufferCopy(unwrap(source), unwrap(name));
  return wrap(md::importLLVMIR(*buffer, unwrap(context)).release());
}

bool mlirMDModuleHasDebugInfo(MlirModule module) {
  return Check(__func__).handle(module, "module") &&
         md::hasDebugInfo(unwrap(module));
}
