//===- LoopUpgrade.h - Loop metadata of other LLVM releases ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_LOOPUPGRADE_H
#define MD_LIB_TARGET_LLVMIR_LOOPUPGRADE_H

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::md::detail {

/// Rewrites the operand-less switches of later releases, and the
/// `llvm.mem.parallel_loop_access` of earlier ones, to what LLVM 22 writes.
void upgradeLoopMetadata(llvm::Module &module);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_LOOPUPGRADE_H
