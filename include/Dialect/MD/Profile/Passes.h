//===- Passes.h - Profile-guided passes -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_PROFILE_PASSES_H
#define MD_DIALECT_MD_PROFILE_PASSES_H

namespace mlir::md {

void registerProfilePasses();

} // namespace mlir::md

#endif // MD_DIALECT_MD_PROFILE_PASSES_H
