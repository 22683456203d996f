//===- Library.cpp - What the C library does to memory --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

static constexpr Model kModels[] = {
    {Model::Allocates, "malloc", "n"},
    {Model::Allocates, "calloc", "nn"},
    {Model::Allocates, "realloc", "pn"},
    {Model::Allocates, "aligned_alloc", "in"},
    {Model::Allocates, "memalign", "in"},
    {Model::Allocates, "_mlir_memref_to_llvm_alloc", "n"},
    {Model::Allocates, "_mlir_memref_to_llvm_aligned_alloc", "in"},
    {Model::Allocates, "_Znwm", "n"},
    {Model::Allocates, "_Znam", "n"},
    {Model::Allocates, "_ZnwmSt11align_val_t", "ni"},
    {Model::Allocates, "_ZnamSt11align_val_t", "ni"},
    {Model::Allocates, "_Znwm12__hot_cold_t", "ni"},
    {Model::Allocates, "_ZnwmSt11align_val_t12__hot_cold_t", "nii"},
    {Model::Allocates, "__cxa_allocate_exception", "n"},
    {Model::Allocates, "posix_memalign", "pin"},
    {Model::Frees, "free", "p"},
    {Model::Frees, "_mlir_memref_to_llvm_free", "p"},
    {Model::Frees, "_ZdlPv", "p"},
    {Model::Frees, "_ZdaPv", "p"},
    {Model::Frees, "_ZdlPvm", "pn"},
    {Model::Frees, "_ZdaPvm", "pn"},
    {Model::Copies, "memcpy", "ppn"},
    {Model::Copies, "memmove", "ppn"},
    {Model::Fills, "memset", "pin"},
    {Model::CopiesMemRef, "memrefCopy", "npp"},
};

StringRef check::getCalleeName(CallOpInterface call) {
  auto symbol = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
  return symbol ? symbol.getLeafReference().getValue() : "";
}

const Model *check::findModel(CallOpInterface call) {
  const Model *model = llvm::find_if(kModels, [&](const Model &entry) {
    return entry.name == getCalleeName(call);
  });
  auto fits = [](char letter, Type type) {
    return letter == 'p' ? isa<LLVM::LLVMPointerType>(type) : type.isInteger();
  };
  if (model == std::end(kModels) ||
      !llvm::equal(model->parameters, call.getArgOperands().getTypes(), fits))
    return nullptr;
  return model;
}
