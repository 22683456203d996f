//===- Recovery.h - Deep stacks, and recovery from crashes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_SUPPORT_RECOVERY_H
#define MD_SUPPORT_RECOVERY_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace mlir::md {

/// Runs `fn` on a stack that has room for recursion over deeply nested input.
/// Unless the caller is already on one, that is another thread's.
void runOnDeepStack(llvm::function_ref<void()> fn);

/// Runs `fn` on this thread. Returns 0, or if it crashed or ran out of stack,
/// `llvm::CrashRecoveryContext`'s code: 128 plus the signal. What it was
/// changing must then be leaked, not destroyed.
int runRecoverably(llvm::function_ref<void()> fn);

} // namespace mlir::md

#endif // MD_SUPPORT_RECOVERY_H
