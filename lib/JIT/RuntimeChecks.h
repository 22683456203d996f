//===- RuntimeChecks.h - Checks that compiled code makes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_JIT_RUNTIMECHECKS_H
#define MD_LIB_JIT_RUNTIMECHECKS_H

#include "md/JIT/JIT.h"

namespace mlir::md::detail {

/// Adds the passes that put `checks` into the code, as `cf.assert`s.
void addRuntimeChecks(PassManager &passes, RuntimeChecks checks);

} // namespace mlir::md::detail

#endif // MD_LIB_JIT_RUNTIMECHECKS_H
