//===- Conventions.h - How functions are known in a profile ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_CONVENTIONS_H
#define MD_LIB_PROFILE_CONVENTIONS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <array>

namespace mlir::md::profile {

/// Covers the fingerprint, the order of counters and value sites, and the
/// frames of heap profiles. Raise it when any of them changes.
constexpr unsigned kVersion = 1;

/// The functions of `module` that a profile describes.
SmallVector<FunctionOpInterface> getProfiledFunctions(ModuleOp module);

/// Identifies the body of `function`, leaving aside locations and metadata. It
/// is the hash in LLVM's records, and holds `kVersion`.
uint64_t getFingerprint(FunctionOpInterface function);

/// The version in a fingerprint; nothing for another tool's hash.
std::optional<unsigned> getVersionOfFingerprint(uint64_t hash);

/// The name of a function's record. LLVM's list of names has no way to hold an
/// empty one, or the byte 1, which separates them.
std::string getRecordName(StringRef name);

/// How LLVM's value profiles name a function.
uint64_t getGUID(StringRef name);

/// The GUIDs that a profile may have for a function: that of its record's name,
/// and that of its own.
std::array<uint64_t, 2> getGUIDs(FunctionOpInterface function);

/// The line and column by which the heap profiler knows a call or allocation.
using FramePosition = std::pair<uint32_t, uint32_t>;

/// The calls and heap allocations of `function`, each with its position.
SmallVector<std::pair<Operation *, FramePosition>>
getHeapSites(FunctionOpInterface function);

/// The version in a position; nothing for an ordinary source line.
std::optional<unsigned> getVersionOfPosition(FramePosition position);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_CONVENTIONS_H
