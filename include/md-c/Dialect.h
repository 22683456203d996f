//===- Dialect.h - C API: registration and parsing ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_DIALECT_H
#define MD_MD_C_DIALECT_H

// md's C API follows the conventions of MLIR's. Unlike there, a null handle or
// any other bad argument gives a diagnostic and a null or failed result. If no
// argument leads to a context, the diagnostic goes to standard error.

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect, with the models that tell it about upstream's ops.
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(MD, md);

/// Registers the dialect and its translation to LLVM IR.
MLIR_CAPI_EXPORTED void
mlirMDRegisterDialectTranslation(MlirDialectRegistry registry);

/// Registers md and every upstream dialect, extension and translation.
MLIR_CAPI_EXPORTED void mlirMDRegisterAllDialects(MlirDialectRegistry registry);

/// Registers md's passes for textual pipelines.
MLIR_CAPI_EXPORTED void mlirMDRegisterPasses(void);

/// Registers md's passes and all of upstream's.
MLIR_CAPI_EXPORTED void mlirMDRegisterAllPasses(void);

/// Parses and verifies MLIR text or bytecode, which needs no terminator. `name`
/// is the file name in its locations. The caller owns the result.
MLIR_CAPI_EXPORTED MlirModule mlirMDModuleCreateParse(MlirContext context,
                                                      MlirStringRef source,
                                                      MlirStringRef name);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_DIALECT_H
