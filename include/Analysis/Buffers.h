//===- Buffers.h - Which buffers a value may be in ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_ANALYSIS_BUFFERS_H
#define MD_ANALYSIS_BUFFERS_H

#include "md/Dialect/MD/IR/Buffers.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::md {

/// The roots of the buffers that `view` may be in, looking through selects,
/// branches and the results of regions. A root that is no allocation, global or
/// function argument is of unknown origin, and may be any buffer.
SmallVector<Value, 2> getBufferOrigins(Value view);

/// False only if `a` and `b` are known to be in buffers that do not overlap.
bool mayOverlap(Value a, Value b);

/// Whether different subscripts are known to name different elements.
bool hasInjectiveLayout(MemRefType type);

} // namespace mlir::md

#endif // MD_ANALYSIS_BUFFERS_H
