//===- Apply.h - Writes a profile into a module ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_APPLY_H
#define MD_LIB_PROFILE_APPLY_H

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Profile/Profile.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::md::profile {

/// What a profile holds for one function.
enum class Match {
  /// Nothing.
  Absent,
  /// Only data that another tool collected.
  Foreign,
  /// Only data by conventions newer than `kVersion`.
  Newer,
  /// Only data for another body.
  Changed,
  Exact,
};

/// The match of data that is not exact, and has this version or none.
Match classifyVersion(std::optional<unsigned> version);

/// Fails if `profile` as a whole is not for these functions, and otherwise
/// warns of each that has changed. `what` names the data.
LogicalResult checkMatches(ModuleOp module, const Profile &profile,
                           StringRef what,
                           ArrayRef<FunctionOpInterface> functions,
                           ArrayRef<Match> matches);

/// Sets one entry of the profile set of `op`; a null `value` erases it.
void setEntry(Operation *op, StringRef tag, Attribute value);

LogicalResult applyCounts(ModuleOp module, const Profile &profile);
LogicalResult applyHeapContexts(ModuleOp module, const Profile &profile);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_APPLY_H
