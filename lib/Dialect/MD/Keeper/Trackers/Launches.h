//===- Launches.h - Kernels that a pass has outlined ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LAUNCHES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LAUNCHES_H

#include "../PassAccount.h"

namespace mlir::md::detail {

/// Gives each new function that one new op launches the facts of its operands.
void placeOnKernels(const PassAccount &pass);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LAUNCHES_H
