//===- MergeWatcher.h - Marks through machine optimization ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_MERGEWATCHER_H
#define MD_LIB_CODEGEN_MARKS_MERGEWATCHER_H

#include "SiteTable.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace mlir::md::detail {

/// While a function is in SSA form, passes the sites of each instruction that
/// is removed on to the one that it was merged into.
class MergeWatcher : llvm::MachineFunction::Delegate {
public:
  explicit MergeWatcher(llvm::MachineFunction &function);

  /// Not left to the destructor, which may run when the function is gone.
  void stop() { function.resetDelegate(this); }

private:
  void MF_HandleInsertion(llvm::MachineInstr &instruction) override;
  void MF_HandleRemoval(llvm::MachineInstr &instruction) override;
  llvm::MachineInstr *findHeir(const llvm::MachineInstr &removed) const;

  llvm::MachineFunction &function;
  SiteTable table;
  /// Passes first build what is new, and then remove what it replaces.
  llvm::SmallVector<llvm::MachineInstr *> justBuilt;
  bool hasRemoved = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_MERGEWATCHER_H
