//===- JIT.h - Profiles from JIT-compiled code ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PROFILE_JIT_H
#define MD_PROFILE_JIT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::md {

/// The global that `--md-instrument=jit` adds to a module.
constexpr llvm::StringLiteral kJITProfileSymbol = "__md_profile";

/// The counts so far, as an indexed profile that `Profile::read`,
/// `--md-apply-profile` and `llvm-profdata` accept. `table` is the address of
/// `kJITProfileSymbol` in the loaded module, which must not be running.
std::string writeJITProfile(const void *table);

/// Sets all counts back to zero, as after a warm-up.
void resetJITProfile(void *table);

} // namespace mlir::md

#endif // MD_PROFILE_JIT_H
