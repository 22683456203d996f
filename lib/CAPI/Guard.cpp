//===- Guard.cpp - C API: surviving a crash -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Guard.h"

#include "Checks.h"
#include "md/Support/Recovery.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"

#include <cstring>
#include <mutex>

using namespace mlir;
using namespace mlir::md::capi;

/// Where the innermost guarded call of this thread wants its reason.
static thread_local std::string *currentReason = nullptr;

void md::capi::abandonGuardedCall(const char *reason) {
  auto *recovery = llvm::CrashRecoveryContext::GetCurrent();
  if (!currentReason || !recovery) {
    llvm::WithColor::error() << reason << "\n";
    return;
  }
  *currentReason = reason;
  recovery->HandleExit(EXIT_FAILURE);
}

/// LLVM has one handler, which all guarded calls share.
static void countGuardedCalls(int change) {
  static std::mutex mutex;
  static int calls = 0;
  std::lock_guard lock(mutex);
  if (calls == 0)
    llvm::install_fatal_error_handler(
        [](void *, const char *reason, bool) { abandonGuardedCall(reason); });
  if ((calls += change) == 0)
    llvm::remove_fatal_error_handler();
}

MlirLogicalResult mlirMDRunGuarded(void (*function)(void *), bool deepStack,
                                   MlirStringCallback onFailure,
                                   void *userData) {
  if (!Check(__func__)
           .pointer(function, "function")
           .pointer(onFailure, "onFailure"))
    return mlirLogicalResultFailure();

  std::string reason;
  int code = 0;
  auto run = [&] {
    std::string *outer = std::exchange(currentReason, &reason);
    code = md::runRecoverably([&] { function(userData); });
    currentReason = outer;
  };
  countGuardedCalls(+1);
  if (deepStack)
    md::runOnDeepStack(run);
  else
    run();
  countGuardedCalls(-1);
  if (code == 0)
    return mlirLogicalResultSuccess();

  constexpr int kSignalBase = 128;
  if (reason.empty())
    reason = code > kSignalBase
                 ? std::string("crashed: ") + strsignal(code - kSignalBase)
                 : "exited with status " + std::to_string(code);
  onFailure(wrap(StringRef(reason)), userData);
  return mlirLogicalResultFailure();
}
