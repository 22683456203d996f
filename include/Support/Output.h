//===- Output.h - Writing a tool's output ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_SUPPORT_OUTPUT_H
#define MD_SUPPORT_OUTPUT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::md {

/// Calls `write` on the file at `path`, or on standard output for "-". A
/// regular file is replaced only if `write` succeeds, so a failed run leaves it
/// as it was. A file that cannot be written gets an error in the name of
/// `tool`.
llvm::LogicalResult
writeOutput(llvm::StringRef tool, llvm::StringRef path,
            llvm::function_ref<llvm::LogicalResult(llvm::raw_ostream &)> write);

} // namespace mlir::md

#endif // MD_SUPPORT_OUTPUT_H
