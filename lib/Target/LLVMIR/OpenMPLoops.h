//===- OpenMPLoops.h - The branches that an OpenMP loop becomes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_OPENMPLOOPS_H
#define MD_LIB_TARGET_LLVMIR_OPENMPLOOPS_H

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Metadata.h"

namespace llvm {
class BasicBlock;
class Instruction;
class MDNode;
} // namespace llvm

namespace mlir::LLVM {
class ModuleTranslation;
} // namespace mlir::LLVM

namespace mlir::md::detail {

/// Finds the loops that each thread runs, for the length of one translation.
///
/// Upstream has forgotten the blocks of a nest by the time that it calls md for
/// it. So an op in the body gets an empty attribute, for an earlier call.
class OpenMPLoops {
public:
  explicit OpenMPLoops(LLVM::ModuleTranslation &translation)
      : translation(translation) {}
  ~OpenMPLoops();

  /// Whether `op` is an `omp.loop_nest`, or wraps one.
  static bool isLoop(Operation *op);

  /// Before any function of `module` is translated.
  void prepare(Operation *module);

  /// For each op that md is called for.
  void notice(Operation *op);

  /// For an op that `isLoop`, and has just been translated: what goes on which
  /// branch. Tells `log` of the rest.
  SmallVector<std::pair<llvm::Instruction *, Metadata>>
  place(Operation *op, StringRef stage, AuditLog &log) const;

private:
  LLVM::ModuleTranslation &translation;
  SmallVector<Operation *, 0> marked;
  /// The first block of each nest's body.
  DenseMap<Operation *, llvm::BasicBlock *> bodies;
};

/// Gives `latch` the loop ID `added`, joined with the one that it has.
void addLoopProperties(llvm::Instruction &latch, llvm::MDNode *added);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_OPENMPLOOPS_H
