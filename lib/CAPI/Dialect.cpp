//===- Dialect.cpp - C API: registration and parsing ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Dialect.h"

#include "Checks.h"
#include "md/InitAllMD.h"
#include "md/Support/Input.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

#include <mutex>

using namespace mlir;
using namespace mlir::md::capi;

MlirDialectHandle mlirGetDialectHandle__md__() {
  static MlirDialectRegistrationHooks hooks = {
      [](MlirDialectRegistry registry) {
        if (Check("md").pointer(registry.ptr, "registry"))
          md::registerMDDialect(*unwrap(registry));
      },
      [](MlirContext context) -> MlirDialect {
        if (!Check("md").handle(context, "context"))
          return {};
        return wrap(static_cast<Dialect *>(loadDialect(unwrap(context))));
      },
      [] { return wrap(md::MDDialect::getDialectNamespace()); }};
  return {&hooks};
}

void mlirMDRegisterDialectTranslation(MlirDialectRegistry registry) {
  if (Check(__func__).pointer(registry.ptr, "registry"))
    md::registerMDDialectTranslation(*unwrap(registry));
}

void mlirMDRegisterAllDialects(MlirDialectRegistry registry) {
  if (Check(__func__).pointer(registry.ptr, "registry"))
    md::registerAllDialects(*unwrap(registry));
}

void mlirMDRegisterPasses() {
  static std::once_flag once;
  std::call_once(once, md::registerMDPasses);
}

void mlirMDRegisterAllPasses() {
  static std::once_flag once;
  std::call_once(once, registerAllPasses);
  mlirMDRegisterPasses();
}

MlirModule mlirMDModuleCreateParse(MlirContext context, MlirStringRef source,
                                   MlirStringRef name) {
  if (!Check(__func__)
           .handle(context, "context")
           .string(source, "source")
           .string(name, "name"))
    return {};
  std::unique_ptr<llvm::MemoryBuffer> buffer = md::removeByteOrderMark(
      llvm::MemoryBuffer::getMemBufferCopy(unwrap(source), unwrap(name)));
  if (md::looksLikeLLVMIR(buffer->getBuffer())) {
    emitError(FileLineColLoc::get(unwrap(context), unwrap(name), 1, 1))
        << "this is LLVM IR, not MLIR; import it with mlirMDImportLLVMIR in C, "
           "or Module.from_llvm_ir in Python";
    return {};
  }
  // Shared, so that resources may point into the buffer.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(buffer), SMLoc());
  return wrap(parseSourceFile<ModuleOp>(sources, unwrap(context)).release());
}
