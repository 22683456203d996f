//===- DebugScopes.h - Source positions for LLVM instructions -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_DEBUGSCOPES_H
#define MD_LIB_CODEGEN_DEBUGSCOPES_H

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::md::detail {

/// Gives a debug scope to each function that has none, so that its instructions
/// get the positions of their ops. Unless `emitLineTables` is set, none of this
/// reaches the object file.
void addDebugScopes(ModuleOp module, bool emitLineTables, bool isOptimized);

/// Removes the scopes that were added without `emitLineTables`, and leaves all
/// other debug information.
void removeDebugScopes(llvm::Module &module);

/// Takes those scopes off the functions, and leaves the instructions their
/// positions. Code generation would track variables in a function with a scope.
void detachDebugScopes(llvm::Module &module);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_DEBUGSCOPES_H
