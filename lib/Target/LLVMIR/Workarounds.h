//===- Workarounds.h - What the LLVM dialect cannot say -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_WORKAROUNDS_H
#define MD_LIB_TARGET_LLVMIR_WORKAROUNDS_H

#include "llvm/ADT/SmallVector.h"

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

/// Upstream exports ifuncs after the initializers that may name them, and then
/// crashes. While this exists, those name declarations instead.
class IFuncStandIns {
public:
  explicit IFuncStandIns(Operation *source);
  IFuncStandIns(const IFuncStandIns &) = delete;
  ~IFuncStandIns();

  /// Puts the ifuncs in their place.
  void resolve(llvm::Module &module) const;

private:
  llvm::SmallVector<Operation *, 0> declarations, references;
};

/// Gives the debug info of C++ static members the flag and the scope that the
/// LLVM dialect has no field for, and that LLVM needs.
void mendStaticMembers(llvm::Module &module);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_WORKAROUNDS_H
