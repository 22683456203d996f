//===- MachineMarks.h - Marks, for back-end passes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_MARKS_MACHINEMARKS_H
#define MD_CODEGEN_MARKS_MACHINEMARKS_H

#include "md/CodeGen/Marks/MarkSet.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
class Pass;
class TargetPassConfig;
} // namespace llvm

namespace mlir::md {

enum class BackEndStage {
  /// Machine code in SSA form, with virtual registers.
  AfterSelection,
  /// Physical registers, with the frame laid out and copies expanded.
  AfterRegisterAllocation,
};

/// Runs `pass` at `stage`, and takes ownership of it. Call it from a
/// `llvm::RegisterTargetPassConfigCallback`. The functions below work in any
/// pass from `AfterSelection` on, in `md-compile` or with MDCodeGenPlugin
/// loaded. An instruction must be in a block.
void addBackEndPass(llvm::TargetPassConfig &config, BackEndStage stage,
                    llvm::Pass *pass);

MarkSet getMarks(const llvm::MachineInstr &instruction);
MarkSet getMarks(const llvm::MachineBasicBlock &block);
MarkSet getMarks(const llvm::MachineFunction &function);

/// Adds to the marks that are there.
void addMarks(llvm::MachineInstr &instruction, const MarkSet &marks);
/// Returns false if the block has no code, which is what holds its marks.
bool addMarks(llvm::MachineBasicBlock &block, const MarkSet &marks);
void addMarks(llvm::MachineFunction &function, const MarkSet &marks);

/// Gives `into` the marks of `from` too. Call it before erasing an instruction
/// that `into` replaces, or those marks are reported as lost.
void mergeMarks(llvm::MachineInstr &into, const llvm::MachineInstr &from);
/// Returns false if `into` has no code.
bool mergeMarks(llvm::MachineBasicBlock &into,
                const llvm::MachineBasicBlock &from);

/// Removes the marks with `key`, or all of them if it is empty. That is no
/// loss, and is not reported.
void scrubMarks(llvm::MachineInstr &instruction, llvm::StringRef key = {});
void scrubMarks(llvm::MachineBasicBlock &block, llvm::StringRef key = {});
void scrubMarks(llvm::MachineFunction &function, llvm::StringRef key = {});

} // namespace mlir::md

#endif // MD_CODEGEN_MARKS_MACHINEMARKS_H
