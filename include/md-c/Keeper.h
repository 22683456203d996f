//===- Keeper.h - C API: the keeper and its audit -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_KEEPER_H
#define MD_MD_C_KEEPER_H

#include "md-c/Sets.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Has `passManager` keep metadata true through each pass that it runs.
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirMDInstallKeeper(MlirPassManager passManager);

/// Runs a textual pipeline of registered passes on `module`, with the keeper.
/// The outer `builtin.module(...)` may be left out, and passes nest themselves.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDRunPipeline(MlirModule module,
                                                       MlirStringRef pipeline);

/// Makes it an error to drop an item or to ignore a hint, as `--md-strict`.
MLIR_CAPI_EXPORTED void mlirMDContextSetStrict(MlirContext context,
                                               bool strict);

typedef enum MlirMDFate {
  MlirMDFateMoved,
  MlirMDFateMerged,
  MlirMDFateRescaled,
  MlirMDFateConsumed,
  MlirMDFateErased,
  MlirMDFateDropped,
} MlirMDFate;

/// What a pass did to one item. The strings last for the callback.
typedef struct MlirMDAuditEvent {
  MlirMDFate fate;
  MlirLocation location;
  MlirMDFamily family;
  MlirStringRef key;
  MlirAttribute value;
  MlirStringRef pass;
  MlirStringRef reason;
} MlirMDAuditEvent;

typedef void (*MlirMDAuditCallback)(const MlirMDAuditEvent *event,
                                    void *userData);

/// Has `callback` see every event in `context`. Null removes it.
MLIR_CAPI_EXPORTED void
mlirMDContextSetAuditCallback(MlirContext context, MlirMDAuditCallback callback,
                              void *userData);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_KEEPER_H
