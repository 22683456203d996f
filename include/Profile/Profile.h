//===- Profile.h - The contents of a profile file -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PROFILE_PROFILE_H
#define MD_PROFILE_PROFILE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/ProfileData/MemProf.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <map>
#include <memory>
#include <vector>

namespace mlir::md {

/// An indexed profile, as `llvm-profdata merge` writes it.
class Profile {
public:
  /// The records under one function name, by the hash of the function.
  using Records = std::map<uint64_t, llvm::InstrProfRecord>;

  /// What was allocated through one call stack, which starts at the allocation.
  struct HeapContext {
    std::vector<llvm::memprof::Frame> stack;
    uint64_t allocations = 0, lifetime = 0, accessDensity = 0;
  };

  /// Reads any bytes safely. Errors name the buffer.
  static llvm::Expected<Profile> read(llvm::MemoryBufferRef buffer);
  static llvm::Expected<Profile> readFile(llvm::StringRef path);

  /// The name of the file or buffer.
  std::string name;
  llvm::StringMap<Records> functions;
  std::vector<HeapContext> heapContexts;
};

/// Profiles that are applied together.
using ProfileList = std::vector<std::shared_ptr<const Profile>>;

/// Adds `profile` to `list`. Fails if it was not read, or if its counts or its
/// heap contexts would replace those of an earlier one.
llvm::Error appendProfile(ProfileList &list, llvm::Expected<Profile> profile);

/// Reads the files that a tool's `--profile-use` names.
llvm::Expected<ProfileList> readProfiles(llvm::ArrayRef<std::string> paths);

} // namespace mlir::md

#endif // MD_PROFILE_PROFILE_H
