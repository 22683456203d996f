//===- Shuffles.h - Rearranging what was read from memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_SHUFFLES_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_SHUFFLES_H

#include "mlir/IR/Builders.h"

namespace mlir::md::outer {

/// Elements 0, 2, 4... of an array, given two vectors of it that overlap in one
/// element.
Value takeEveryOther(OpBuilder &b, Location loc, Value first, Value second);

/// The elements of two vectors in turn.
Value interleave(OpBuilder &b, Location loc, Value first, Value second);

/// `count` copies of `elements`, in one vector.
Value repeat(OpBuilder &b, Location loc, Value elements, int64_t count);

/// The columns of a matrix that lies in one vector, in rows of `rowLength`.
SmallVector<Value> splitColumns(OpBuilder &b, Location loc, Value matrix,
                                int64_t rowLength);

/// The columns of a matrix. Both its sizes are powers of two, and it has no
/// fewer rows than columns.
SmallVector<Value> transposeRows(OpBuilder &b, Location loc,
                                 ArrayRef<Value> rows);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_SHUFFLES_H
