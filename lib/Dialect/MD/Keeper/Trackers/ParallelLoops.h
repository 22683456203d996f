//===- Refusals.h - Noting loops that must not be claimed -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_REFUSALS_H
#define MD_LIB_DIALECT_MD_KEEPER_REFUSALS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir {
class Operation;
} // namespace mlir

// A claim is derived late, from what a parallel op asserts. These put
// `parallel = false` on an op while it can still be seen that it asserts too
// much.
namespace mlir::md::detail {

/// The loops under `root` that assert independence.
DenseSet<Operation *> findParallelLoops(Operation *root);

/// Refuses each parallel loop, but those in `trusted`, that writes a buffer
/// which may overlap another that it uses.
void refuseIfBuffersMayOverlap(Operation *root,
                               const DenseSet<Operation *> &trusted);

/// Refuses each parallel dimension that its op shows to have a dependence.
void refuseVisibleDependences(Operation *root);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_REFUSALS_H
