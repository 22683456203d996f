//===- Buffers.h - Which buffer a memref or pointer is in -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_BUFFERS_H
#define MD_DIALECT_MD_IR_BUFFERS_H

#include "mlir/IR/Value.h"

namespace mlir::md {

/// The value that `view` is a view, cast or offset of, at any remove.
Value getBufferRoot(Value view);

/// Whether `a` and `b` are visibly in one buffer.
bool haveSameRoot(Value a, Value b);

/// Whether `a` and `b` are in buffers that cannot overlap.
bool areDistinctBuffers(Value a, Value b);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_BUFFERS_H
