//===- Independence.h - Proving iterations independent --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_ANALYSIS_INDEPENDENCE_H
#define MD_ANALYSIS_INDEPENDENCE_H

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::md {

/// Whether it can be shown, whatever the op asserts, that no iteration of
/// dimension `dim` of `loop` touches what another writes, the dimensions around
/// it being fixed. Conditions in the body are taken to be true and false alike.
bool isProvablyIndependent(Operation *loop, unsigned dim);

} // namespace mlir::md

#endif // MD_ANALYSIS_INDEPENDENCE_H
