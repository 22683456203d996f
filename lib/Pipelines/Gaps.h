//===- Gaps.h - What upstream's lowerings leave undone --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PIPELINES_GAPS_H
#define MD_LIB_PIPELINES_GAPS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::md::detail {

/// Lowers the atomics of `memref` that need a compare-and-swap loop which
/// upstream lacks or gets wrong: products, and any body on floats. Loops must
/// be blocks by then.
std::unique_ptr<Pass> createLowerAtomicLoops();

/// Reports each math op that would become a call of the library function that
/// it is itself used to define.
LogicalResult checkMathCalls(ModuleOp module);

} // namespace mlir::md::detail

#endif // MD_LIB_PIPELINES_GAPS_H
