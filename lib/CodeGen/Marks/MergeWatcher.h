//===- MergeWatcher.h - Marks through machine optimization ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_MERGEWATCHER_H
#define MD_LIB_CODEGEN_MARKS_MERGEWATCHER_H

#include "SiteTable.h"
#include "llvm/CodeGen/MachineFunction.h"

#include <map>

namespace mlir::md::detail {

/// Passes the sites of each instruction that is removed on to the one that it
/// was merged into.
class MergeWatcher : llvm::MachineFunction::Delegate {
public:
  MergeWatcher(llvm::MachineFunction &function, SiteTable &table);

  /// Not left to the destructor, which may run when the function is gone.
  void stop();

  /// Splitting a critical edge leaves the function without a delegate. This
  /// takes that place again.
  void reattach();

  /// The peephole optimizer needs the function's one delegate for itself.
  void pause();
  void resume();

private:
  /// What leads to the heir of a load, or else of a comparison.
  struct Clue {
    llvm::DILocation *user = nullptr;
    llvm::Register compared;
  };

  bool isDelegate();
  llvm::DILocation *tagUser(const llvm::MachineInstr &load);
  void MF_HandleInsertion(llvm::MachineInstr &instruction) override;
  void MF_HandleRemoval(llvm::MachineInstr &instruction) override;
  void MF_HandleChangeDesc(llvm::MachineInstr &,
                           const llvm::MCInstrDesc &) override {
    wasCalled = true;
  }
  llvm::MachineInstr *findHeir(const llvm::MachineInstr &removed) const;
  llvm::MachineInstr *followMergedTail(llvm::MachineInstr &removed);

  llvm::MachineFunction &function;
  SiteTable &table;
  /// Passes first build what is new, and then remove what it replaces.
  llvm::SmallVector<llvm::MachineInstr *> justBuilt;
  bool hasRemoved = false;
  /// As far as this has had a say.
  bool isAttached = false;
  bool wasCalled = false;
  /// While paused: for each site that the peephole optimizer may remove.
  std::map<SiteID, Clue> clues;
  /// While a tail is erased: its next instruction, and the copy that stays.
  llvm::MachineInstr *nextErased = nullptr, *nextKept = nullptr;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_MERGEWATCHER_H
