//===- Passes.h - Profile-guided passes -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PROFILE_PASSES_H
#define MD_PROFILE_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::md {

class Profile;

#define GEN_PASS_DECL
#include "md/Profile/Passes.h.inc"

/// `--md-apply-profile` for a profile that is already in memory.
std::unique_ptr<Pass>
createApplyProfile(std::shared_ptr<const Profile> profile);

/// Adds the passes that act on an applied profile.
void addProfileGuidedPasses(OpPassManager &passManager);

void registerProfilePasses();

} // namespace mlir::md

#endif // MD_PROFILE_PASSES_H
