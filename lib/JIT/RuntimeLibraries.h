//===- RuntimeLibraries.h - What compiled code calls into -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_JIT_RUNTIMELIBRARIES_H
#define MD_LIB_JIT_RUNTIMELIBRARIES_H

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace mlir::md::detail {

/// The paths of MLIR's C runner utilities, if they can be found, and of a
/// library that leads to the system's math and compiler runtime. A host such as
/// Python does not load those globally.
llvm::SmallVector<std::string> getRuntimeLibraries();

} // namespace mlir::md::detail

#endif // MD_LIB_JIT_RUNTIMELIBRARIES_H
