//===- Output.cpp - Writing a tool's output -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Support/Output.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <filesystem>
#include <list>
#include <optional>

using namespace llvm;

/// The regular file that `path` names through any links, whether or not it
/// exists yet. Nothing for what cannot be replaced, such as a pipe or a device.
static std::optional<std::string> findRegularFile(StringRef path) {
  if (path == "-" || path.starts_with("/dev/std") ||
      path.starts_with("/dev/fd/") ||
      (sys::fs::exists(path) && !sys::fs::is_regular_file(path)))
    return std::nullopt;
  constexpr unsigned kMaxLinks = 40;
  std::error_code code;
  std::filesystem::path file = std::filesystem::absolute(path.str(), code);
  for (unsigned links = 0; !code && links < kMaxLinks; ++links) {
    std::filesystem::path next = std::filesystem::read_symlink(file, code);
    if (!code) {
      file = file.parent_path() / next;
      continue;
    }
    file =
        std::filesystem::canonical(file.parent_path(), code) / file.filename();
    if (!code)
      return file.string();
  }
  // Opening it will say what is wrong.
  return std::nullopt;
}

namespace {
/// An output that is written beside its file, and takes its place on `commit`.
class PendingOutput {
  using Producer = function_ref<LogicalResult(raw_ostream &)>;

public:
  PendingOutput(StringRef tool, StringRef path)
      : tool(tool), path(path), file(findRegularFile(path)) {}
  PendingOutput(const PendingOutput &) = delete;
  PendingOutput &operator=(const PendingOutput &) = delete;
  ~PendingOutput() {
    if (temporary)
      consumeError(temporary->discard());
  }

  const std::optional<std::string> &getFile() const { return file; }

  LogicalResult write(Producer produce) {
    if (!file)
      return writeInPlace(produce);
    std::error_code code = createTemporary();
    if (!code) {
      raw_fd_ostream stream(temporary->FD, /*shouldClose=*/false);
      return writeTo(stream, produce);
    }
    // The folder may be closed to us, or have a percent sign in its name, which
    // LLVM replaces by a random digit.
    if (!sys::fs::can_write(sys::fs::exists(*file)
                                ? StringRef(*file)
                                : sys::path::parent_path(*file)))
      return check(code);
    raw_string_ostream stream(buffer);
    return produce(stream);
  }

  LogicalResult commit() {
    if (!file)
      return success();
    if (!temporary)
      return writeInPlace([&](raw_ostream &os) {
        os << buffer;
        return success();
      });
    Error error = temporary->keep(*file);
    temporary.reset();
    return check(errorToErrorCode(std::move(error)));
  }

private:
  LogicalResult writeTo(raw_fd_ostream &stream, Producer produce) const {
    LogicalResult result = produce(stream);
    stream.flush();
    std::error_code code = stream.error();
    stream.clear_error();
    return failed(result) ? result : check(code);
  }

  LogicalResult writeInPlace(Producer produce) const {
    std::error_code code;
    raw_fd_ostream stream(path, code);
    return code ? check(code) : writeTo(stream, produce);
  }

  std::error_code createTemporary() {
    Expected<sys::fs::TempFile> created =
        sys::fs::TempFile::create(*file + ".temp-%%%%%%");
    if (!created)
      return errorToErrorCode(created.takeError());
    temporary.emplace(std::move(*created));
    // Some file systems have no permissions to set.
    if (ErrorOr<sys::fs::perms> old = sys::fs::getPermissions(*file))
      std::ignore =
          sys::fs::setPermissions(temporary->FD, *old & sys::fs::all_all);
    return {};
  }

  LogicalResult check(std::error_code code) const {
    if (!code)
      return success();
    return mlir::md::reportError(tool, "cannot write '" + path +
                                           "': " + code.message());
  }

  StringRef tool, path;
  std::optional<std::string> file;
  std::optional<sys::fs::TempFile> temporary;
  /// Holds the output where there can be no temporary file.
  std::string buffer;
};
} // namespace

LogicalResult mlir::md::reportError(StringRef tool, const Twine &message) {
  WithColor::error(errs(), tool) << message << '\n';
  return failure();
}

LogicalResult
mlir::md::writeOutput(StringRef tool, StringRef path,
                      function_ref<LogicalResult(raw_ostream &)> write) {
  PendingOutput output(tool, path);
  return failed(output.write(write)) ? failure() : output.commit();
}

LogicalResult mlir::md::writeOutputs(StringRef tool, ArrayRef<Output> outputs) {
  std::list<PendingOutput> pending;
  for (const Output &output : outputs) {
    const auto &file = pending.emplace_back(tool, output.path).getFile();
    if (file && count_if(pending, [&](const PendingOutput &other) {
                  return other.getFile() == file;
                }) > 1)
      return reportError(tool, "two outputs would be written to '" +
                                   output.path + "'");
  }
  for (auto [destination, output] : zip_equal(pending, outputs))
    if (failed(destination.write([contents = output.contents](raw_ostream &os) {
          os << contents;
          return success();
        })))
      return failure();
  return success(all_of(pending, [](PendingOutput &output) {
    return succeeded(output.commit());
  }));
}
