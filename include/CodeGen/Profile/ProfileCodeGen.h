//===- ProfileCodeGen.h - Profiles in the compiler ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_PROFILE_PROFILECODEGEN_H
#define MD_CODEGEN_PROFILE_PROFILECODEGEN_H

#include "md/CodeGen/Compile.h"

namespace mlir::md {

class Profile;

/// What `memref.alloc` and `malloc` become.
enum class Allocator {
  Malloc,
  /// C++'s `operator new`.
  New,
  /// The same, but for allocations that a heap profile shows to be hot or cold.
  /// Those call `operator new(size_t, __hot_cold_t)`, which TCMalloc has.
  HotColdNew,
};

struct ProfileOptions {
  /// Instrument for counts and values.
  bool generate = false;
  /// Update the counters atomically.
  bool atomic = false;
  /// Instrument for `writeJITProfile`, not for LLVM's runtime.
  bool jit = false;
  /// Instrument for LLVM's heap profiler.
  bool generateHeap = false;
  /// Profiles to apply, and then to specialize and promote by. Add them with
  /// `appendProfile`, which refuses one that would replace another.
  std::vector<std::shared_ptr<const Profile>> use;
  Allocator allocator = Allocator::Malloc;
};

/// Adds to `options` the passes that `profile` asks for, and those by which
/// LLVM acts on any profile entries in the module. `Allocator::HotColdNew` sets
/// two of LLVM's own options, for the whole process.
void addProfilePasses(CompileOptions &options, const ProfileOptions &profile);

} // namespace mlir::md

#endif // MD_CODEGEN_PROFILE_PROFILECODEGEN_H
