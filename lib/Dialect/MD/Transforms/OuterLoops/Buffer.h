//===- Buffer.h - A strided memref as one row -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_BUFFER_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_BUFFER_H

#include "mlir/IR/Builders.h"

namespace mlir::md::outer {

/// A memref that the nest uses.
struct Buffer {
  Value source;
  /// The same memory as one row, which starts at the aligned pointer.
  Value flat;
  /// The source has the elements of `flat` from `begin` up to `end`.
  Value begin, end;
  Value offset;
  SmallVector<Value> strides;
  bool isWritten = false;

  /// Where an element of the source is in `flat`.
  Value getIndex(ImplicitLocOpBuilder &b, ValueRange subscripts) const;
};

bool canFlatten(Type type);

/// An unknown innermost stride is taken to be 1, which adds an assumption.
Buffer flatten(ImplicitLocOpBuilder &b, Value memref,
               SmallVectorImpl<Value> &assumptions);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_BUFFER_H
