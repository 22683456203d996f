//===- Recovery.cpp - Deep stacks, and recovery from crashes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Support/Recovery.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/thread.h"

#include <csignal>
#include <memory>
#include <mutex>
#include <sys/resource.h>

using namespace mlir;

static constexpr size_t kHandlerStackBytes = 1 << 16;

/// A page costs nothing until it is used, unless address space is capped.
static unsigned getDeepStackBytes() {
  rlimit cap = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &cap);
  return std::min<rlim_t>(512 << 20, cap.rlim_cur / 8);
}

void md::runOnDeepStack(llvm::function_ref<void()> fn) {
  static thread_local bool isOnDeepStack = false;
  if (isOnDeepStack)
    return fn();
  llvm::thread(std::optional(getDeepStackBytes()), [fn] {
    isOnDeepStack = true;
    fn();
  }).join();
}

static void enableRecovery() {
  llvm::CrashRecoveryContext::Enable();
  // When the stack has run out, the handler needs one of its own.
  struct sigaction action = {};
  sigaction(SIGSEGV, nullptr, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
}

int md::runRecoverably(llvm::function_ref<void()> fn) {
  // The signal handlers belong to the process, which may have several callers.
  static std::mutex mutex;
  static unsigned callers = 0;
  if (std::lock_guard lock(mutex); callers++ == 0)
    enableRecovery();

  std::unique_ptr<char[]> memory(new char[kHandlerStackBytes]);
  stack_t handlerStack = {}, previous = {};
  handlerStack.ss_sp = memory.get();
  handlerStack.ss_size = kHandlerStackBytes;
  sigaltstack(&handlerStack, &previous);
  llvm::CrashRecoveryContext recovery;
  int code = recovery.RunSafely(fn) ? 0 : recovery.RetCode;
  sigaltstack(&previous, nullptr);

  if (std::lock_guard lock(mutex); --callers == 0)
    llvm::CrashRecoveryContext::Disable();
  return code;
}
