//===- Passes.h - Passes on md's attributes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMS_PASSES_H
#define MD_DIALECT_MD_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::md {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "md/Dialect/MD/Transforms/Passes.h.inc"

/// Which claims `assignAccessGroups` looks at.
enum class Claims {
  /// Every `parallel`, and every `parallel_accesses`.
  All,
  /// Only `parallel` on the branches of the LLVM dialect.
  OnLLVMBranches,
};

/// Does the work of `--md-assign-access-groups`, in the name of `pass`.
LogicalResult assignAccessGroups(Operation *root, StringRef pass,
                                 Claims claims);

} // namespace mlir::md

#endif // MD_DIALECT_MD_TRANSFORMS_PASSES_H
