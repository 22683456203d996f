//===- JIT.h - C API: compiling into this process -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_JIT_H
#define MD_MD_C_JIT_H

#include "md-c/Compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Loaded code. It outlives the module and the context that it came from.
typedef struct MlirMDJIT {
  void *ptr;
} MlirMDJIT;

static inline bool mlirMDJITIsNull(MlirMDJIT jit) { return !jit.ptr; }

/// What the code checks as it runs. A failed check, as any `cf.assert`, ends
/// the enclosing `mlirMDRunGuarded`, or else the process.
typedef enum MlirMDRuntimeChecks {
  MlirMDRuntimeChecksNone,
  /// That the operands of each linalg op have sizes that agree.
  MlirMDRuntimeChecksShapes,
  /// Also the bounds of memref accesses, views and casts.
  MlirMDRuntimeChecksBounds,
} MlirMDRuntimeChecks;

/// Compiles a copy of `module`, by default for this processor, and loads it.
/// Its undefined symbols are looked for in `libraries`, in MLIR's C runner
/// utilities and in the process.
MLIR_CAPI_EXPORTED MlirMDJIT mlirMDJITCreate(MlirModule module,
                                             MlirMDCompileOptions options,
                                             MlirMDRuntimeChecks checks,
                                             intptr_t numLibraries,
                                             const MlirStringRef *libraries);

MLIR_CAPI_EXPORTED void mlirMDJITDestroy(MlirMDJIT jit);

/// The address of a function or global. Null, without a diagnostic, if there is
/// none.
MLIR_CAPI_EXPORTED void *mlirMDJITLookup(MlirMDJIT jit, MlirStringRef name);

/// Takes the address of each of a lowered function's parameters, and then that
/// of room for its result.
typedef void (*MlirMDPackedFunction)(void **);

/// As `mlirMDJITLookup`, for callers that learn the signature at run time.
MLIR_CAPI_EXPORTED MlirMDPackedFunction
mlirMDJITLookupPacked(MlirMDJIT jit, MlirStringRef name);

/// The LLVM type of a function that has a packed form, as in `i32 (ptr, i64)`,
/// or an empty string. `jit` owns it.
MLIR_CAPI_EXPORTED MlirStringRef mlirMDJITGetLLVMType(MlirMDJIT jit,
                                                      MlirStringRef name);

/// For code that checks facts: forgets the loops and calls that this thread was
/// in. Call it after a crash or a failed assertion has ended a guarded call.
MLIR_CAPI_EXPORTED void mlirMDJITResetChecks(MlirMDJIT jit);

/// Gives `callback` the counts so far, as an indexed profile. Both functions
/// fail if the code was not compiled to generate one. It must not be running.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDJITWriteProfile(
    MlirMDJIT jit, MlirStringCallback callback, void *userData);
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDJITResetProfile(MlirMDJIT jit);

/// The signature of a function with a body, in any dialect, as a builtin
/// function type. Null, without a diagnostic, for any other op.
MLIR_CAPI_EXPORTED MlirType mlirMDFunctionGetType(MlirOperation function);

/// Whether a function is seen only to read the buffer in argument `pos`. That
/// of a tensor is only read unless it is marked `bufferization.writable`.
MLIR_CAPI_EXPORTED bool mlirMDFunctionOnlyReadsArgument(MlirOperation function,
                                                        intptr_t pos);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_JIT_H
