//===- ProfileOptions.h - The flags for profiles --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TOOLS_MD_COMPILE_PROFILEOPTIONS_H
#define MD_TOOLS_MD_COMPILE_PROFILEOPTIONS_H

#include "md/CodeGen/Compile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

/// Adds to `options` what the profile flags ask for.
llvm::Error applyProfileOptions(mlir::md::CompileOptions &options);

/// The category of those flags.
const llvm::cl::OptionCategory &getProfileCategory();

#endif // MD_TOOLS_MD_COMPILE_PROFILEOPTIONS_H
