//===- RuntimeLibraries.cpp - What compiled code calls into ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RuntimeLibraries.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <exception>

using namespace mlir;

/// The program or shared library that holds `function`.
template <typename Function>
static std::string getFileOf(Function *function) {
  Dl_info info;
  return dladdr(reinterpret_cast<void *>(function), &info) ? info.dli_fname
                                                           : "";
}

static bool isSharedLibrary(StringRef path) {
  return llvm::sys::path::filename(path).contains(".so");
}

static std::string findRunnerUtilities() {
  // Those that md's host was linked with. A wheel has them under another name.
  if (void *host = dlopen(getFileOf(findRunnerUtilities).c_str(),
                          RTLD_LAZY | RTLD_NOLOAD)) {
    void *function = dlsym(host, "memrefCopy");
    dlclose(host);
    if (function)
      return getFileOf(function);
  }
  // Those beside libMLIR, or else of the MLIR that md was built with.
  StringRef built = MD_RUNNER_UTILITIES;
  if (built.empty())
    return "";
  SmallString<128> beside(getFileOf(&verify));
  llvm::sys::path::remove_filename(beside);
  llvm::sys::path::append(beside, llvm::sys::path::filename(built));
  for (StringRef path : {beside.str(), built})
    if (llvm::sys::fs::exists(path))
      return path.str();
  return "";
}

SmallVector<std::string> md::detail::getRuntimeLibraries() {
  SmallVector<std::string> paths = {findRunnerUtilities(),
                                    getFileOf(&std::terminate)};
  llvm::erase_if(paths, [](StringRef path) { return !isSharedLibrary(path); });
  return paths;
}
