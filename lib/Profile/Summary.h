//===- Summary.h - The profile summary of a module ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_SUMMARY_H
#define MD_LIB_PROFILE_SUMMARY_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::md {
class Profile;
} // namespace mlir::md

namespace mlir::md::profile {

/// Gives `module` the summary of the whole of `profile`, in place of any other.
void setSummary(ModuleOp module, const Profile &profile);

/// Tells hot counts from cold ones, as LLVM will. Without a summary, every
/// count above zero is hot.
class Hotness {
public:
  explicit Hotness(ModuleOp module);

  bool isHot(uint64_t count) const { return count >= hot; }
  bool isCold(uint64_t count) const { return count <= cold && !isHot(count); }
  uint64_t getHotThreshold() const { return hot; }

private:
  uint64_t hot = 1, cold = 0;
};

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_SUMMARY_H
