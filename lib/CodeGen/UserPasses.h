//===- UserPasses.h - The user's pipeline and transform script ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_USERPASSES_H
#define MD_LIB_CODEGEN_USERPASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::md::detail {

/// Adds the passes of a textual `pipeline`, and then one that applies the
/// transform script in `module`, unless they do, and removes it.
LogicalResult addUserPasses(PassManager &passes, StringRef pipeline,
                            ModuleOp module);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_USERPASSES_H
