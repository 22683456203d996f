//===- AlignedPointers.h - Aligning without hiding the allocation ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_ALIGNEDPOINTERS_H
#define MD_LIB_CODEGEN_ALIGNEDPOINTERS_H

#include "mlir/Pass/Pass.h"

namespace mlir::md::detail {

/// Upstream aligns an allocation by way of an integer, after which LLVM takes
/// the buffer to overlap any other. This adds an offset to the pointer instead.
std::unique_ptr<Pass> createAlignByOffsets();

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_ALIGNEDPOINTERS_H
