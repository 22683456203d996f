//===- Versioning.h - Copies a nest for known sizes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_VERSIONING_H
#define MD_LIB_PROFILE_VERSIONING_H

#include "Sizes.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::md::profile {

/// The values that sizes are to have.
using FixedSizes = llvm::MapVector<Size::Key, int64_t>;

/// Whether the ops in `nest` would still be valid with these sizes. They are
/// not if two dimensions that must agree were seen to differ.
bool canFixSizes(Operation *nest, const FixedSizes &sizes);

/// Replaces `nest` by an `scf.if` that tests `sizes`, which are defined outside
/// it. The then region has a copy in which they are constants, with `share` of
/// the counts; the else region has `nest`. Fails if losing metadata was an
/// error.
FailureOr<scf::IfOp> versionNest(Operation *nest, const FixedSizes &sizes,
                                 Share share, StringRef pass);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_VERSIONING_H
