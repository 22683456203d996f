//===- Output.h - Writing a tool's output ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_SUPPORT_OUTPUT_H
#define MD_SUPPORT_OUTPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::md {

/// Prints an error in the name of `tool`, and fails.
llvm::LogicalResult reportError(llvm::StringRef tool,
                                const llvm::Twine &message);

/// Calls `write` on the file at `path`, or on standard output for "-". A
/// regular file is replaced only if `write` succeeds, so a failed run leaves it
/// as it was, and it keeps its permissions. A file that cannot be written gets
/// an error in the name of `tool`.
llvm::LogicalResult
writeOutput(llvm::StringRef tool, llvm::StringRef path,
            llvm::function_ref<llvm::LogicalResult(llvm::raw_ostream &)> write);

struct Output {
  llvm::StringRef path, contents;
};

/// As `writeOutput`, but no file is replaced until all are written. Two outputs
/// to one regular file are an error.
llvm::LogicalResult writeOutputs(llvm::StringRef tool,
                                 llvm::ArrayRef<Output> outputs);

} // namespace mlir::md

#endif // MD_SUPPORT_OUTPUT_H
