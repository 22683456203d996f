//===- Driver.h - md-translate's command line -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TOOLS_MD_TRANSLATE_DRIVER_H
#define MD_TOOLS_MD_TRANSLATE_DRIVER_H

#include "llvm/Support/LogicalResult.h"

namespace mlir::md {

/// Runs the registered translations with the options of `mlir-translate`.
/// Unlike there, a run that fails leaves the output file as it was.
llvm::LogicalResult runTranslations(int argc, char **argv);

} // namespace mlir::md

#endif // MD_TOOLS_MD_TRANSLATE_DRIVER_H
