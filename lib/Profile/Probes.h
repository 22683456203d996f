//===- Probes.h - The code that counts ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_PROBES_H
#define MD_LIB_PROFILE_PROBES_H

#include "Runtime.h"

namespace mlir::md::profile {

/// Inserts the code that `plan` asks for. The plan is then out of date.
void insertProbes(const Plan &plan, Runtime &runtime, RecordSymbols symbols,
                  bool atomic);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_PROBES_H
