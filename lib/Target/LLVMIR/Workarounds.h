//===- Workarounds.h - What the LLVM dialect cannot say -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_WORKAROUNDS_H
#define MD_LIB_TARGET_LLVMIR_WORKAROUNDS_H

namespace llvm {
class Module;
} // namespace llvm

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::md::detail {

/// Names each unnamed symbol, as upstream does for variables alone.
void nameSymbols(llvm::Module &module);

/// The inverse of `nameSymbols`.
void unnameSymbols(llvm::Module &module);

/// Whether `module`'s data layout has entries that `dlti.dl_spec` loses.
bool needsLayoutString(const llvm::Module &module);

/// Gives the constructors and destructors of `module` the globals that `source`
/// associates with them. Without one, a linker that discards the global's
/// comdat keeps an entry that refers into it.
void mendConstructors(Operation *source, llvm::Module &module);

/// Gives the debug info of C++ static members the flag and the scope that the
/// LLVM dialect has no field for, and that LLVM needs.
void mendStaticMembers(llvm::Module &module);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_WORKAROUNDS_H
