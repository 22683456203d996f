//===- DebugScopes.h - Source positions for LLVM instructions -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_DEBUGSCOPES_H
#define MD_LIB_CODEGEN_DEBUGSCOPES_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::md::detail {

/// Gives a debug scope to each function that has none, so that its instructions
/// get the positions of their ops. Unless `emitLineTables` is set, none of this
/// reaches the object file. Returns whether no function had a scope before.
bool addDebugScopes(ModuleOp module, bool emitLineTables, bool isOptimized);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_DEBUGSCOPES_H
