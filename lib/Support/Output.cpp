//===- Output.cpp - Writing a tool's output -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Output.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

/// Writes to a stream that cannot be replaced: a pipe, a device, or a link to
/// one.
static Error writeInPlace(StringRef path,
                          function_ref<Error(raw_ostream &)> write) {
  std::error_code code;
  raw_fd_ostream stream(path, code);
  if (code)
    return createFileError(path, code);
  Error error = write(stream);
  stream.flush();
  code = stream.error();
  stream.clear_error();
  if (error || !code)
    return error;
  return createFileError(path, code);
}

LogicalResult
mlir::md::writeOutput(StringRef tool, StringRef path,
                      function_ref<LogicalResult(raw_ostream &)> write) {
  bool hasFailed = false;
  auto writeOrFail = [&](raw_ostream &stream) -> Error {
    hasFailed = failed(write(stream));
    return hasFailed ? createStringError("") : Error::success();
  };

  // Replace the file that a link names, not the link.
  SmallString<128> target;
  if (sys::fs::real_path(path, target))
    target = path;
  bool isStream =
      path == "-" || path.starts_with("/dev/std") ||
      path.starts_with("/dev/fd/") ||
      (sys::fs::exists(target) && !sys::fs::is_regular_file(target));
  Error error = isStream ? writeInPlace(path, writeOrFail)
                         : writeToOutput(target, writeOrFail);
  if (!error)
    return success();
  std::string message = toString(std::move(error));
  if (!hasFailed)
    WithColor::error(errs(), tool) << "cannot write " << message << "\n";
  return failure();
}
