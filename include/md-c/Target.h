//===- Target.h - C API: to and from LLVM IR ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_TARGET_H
#define MD_MD_C_TARGET_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Prints a module of the LLVM dialect as LLVM IR, with its metadata. Prints
/// nothing on failure.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDExportLLVMIR(
    MlirModule module, MlirStringCallback callback, void *userData);

/// Imports LLVM IR, as text or bitcode, with all of its metadata. `name` is for
/// messages. Diagnostic handlers may be called from another thread. The caller
/// owns the result.
MLIR_CAPI_EXPORTED MlirModule mlirMDImportLLVMIR(MlirContext context,
                                                 MlirStringRef source,
                                                 MlirStringRef name);

/// Whether `module` has debug info, which is printed only with its locations.
MLIR_CAPI_EXPORTED bool mlirMDModuleHasDebugInfo(MlirModule module);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_TARGET_H
