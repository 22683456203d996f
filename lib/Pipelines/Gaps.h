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
std::unique_ptr<Pass> createLowerAtomicLoops(unsigned indexWidth);

/// Rewrites each masked transfer that transposes or broadcasts, whose mask
/// upstream would misread, as a plain one.
std::unique_ptr<Pass> createOrderMaskedTransfers();

/// Lowers each `math.fpowi` that LLVM has an intrinsic for.
std::unique_ptr<Pass> createLowerNativePowers();

/// Whether `op` is a call of the `func` dialect with `arg_attrs` or
/// `res_attrs`.
bool hasCallAttributes(Operation *op);

/// Fits these to the operands and the result that each call is about to have.
std::unique_ptr<Pass> createSpreadCallAttributes();

/// These two take the place of `convert-vector-to-llvm` and `convert-to-llvm`
/// where `index` does not have 64 bits.
std::unique_ptr<Pass> createSimplifyVectors();
std::unique_ptr<Pass> createConvertWithIndexWidth(unsigned width);

/// Upstream aligns an allocation by way of an integer, after which LLVM knows
/// neither its alignment nor that it overlaps no other. This masks the pointer.
std::unique_ptr<Pass> createAlignPointers();

/// Reports each math op that would become a call of the library function that
/// it is itself used to define.
LogicalResult checkMathCalls(ModuleOp module);

/// Puts the body of each `memref.alloca_scope` in its place, and restores the
/// stack after it if need be. The op takes one block, so a loop in it cannot be
/// lowered, and `--convert-scf-to-openmp` puts one around each body.
std::unique_ptr<Pass> createInlineAllocaScopes();

/// A collapsed `omp.loop_nest` finds its induction variables by division, in
/// every iteration, and LLVM cannot vectorize that. Where all dimensions are
/// claimed, this has the nest run strips of the innermost, each in a loop.
std::unique_ptr<Pass> createStripMineCollapsedNests();

} // namespace mlir::md::detail

#endif // MD_LIB_PIPELINES_GAPS_H
