//===- Guard.h - C API: surviving a crash ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_GUARD_H
#define MD_MD_C_GUARD_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// For hosts such as interpreters, which must outlive a fault in a pass or in
/// compiled code. Calls `function`. If it crashes, runs out of stack, meets a
/// fatal error of LLVM's or fails a runtime check, gives `onFailure` the reason
/// and fails. Any context that it was using must then be leaked.
///
/// It installs signal handlers and LLVM's fatal error handler for the length of
/// the call, and guards only one thread, so turn multithreading off in the
/// context. With `deepStack`, that is a new thread with a very large stack.
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirMDRunGuarded(void (*function)(void *userData), bool deepStack,
                 MlirStringCallback onFailure, void *userData);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_GUARD_H
