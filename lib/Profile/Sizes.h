//===- Sizes.h - The sizes that ops depend on -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_SIZES_H
#define MD_LIB_PROFILE_SIZES_H

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "mlir/IR/Builders.h"

#include <tuple>

namespace mlir::md::profile {

/// Names a size by the operands of an op, as `SizeProfileAttr` does.
struct SizeRef {
  unsigned operand = 0;
  std::optional<unsigned> dim, from;

  static SizeRef of(SizeProfileAttr attr) {
    return {attr.getOperand(), attr.getDim(), attr.getFrom()};
  }
};

/// An integer, a dynamic dimension of a shaped value, or the distance between
/// two integers.
struct Size {
  static constexpr unsigned kNoDim = -1;

  Value value;
  unsigned dim = kNoDim;
  Value from;

  /// The size that `integer` holds, looking through a query of a dimension.
  static Size of(Value integer);

  /// Nothing if `op` has no such size, or if it is a constant.
  static std::optional<Size> resolve(Operation *op, SizeRef ref);

  bool isDim() const { return dim != kNoDim; }
  bool isDefinedOutside(Operation *op) const;

  /// Computes it, as an index or an integer.
  Value build(OpBuilder &builder, Location loc) const;

  using Key = std::tuple<Value, unsigned, Value>;
  Key getKey() const { return {value, dim, from}; }
};

/// The sizes of `op` that are worth recording. They may not all resolve.
SmallVector<SizeRef> getSizeRefs(Operation *op);

/// The operand that holds the number of bytes that `op` copies or sets, if it
/// is an intrinsic that does so.
Value getMemOpLength(Operation *op);

/// The bytes in an element, if `op` is a `memref.copy` that becomes a `memcpy`
/// of varying length.
std::optional<unsigned> getCopiedElementSize(Operation *op);

/// Whether `op` takes any shape in place of a dynamic one, and gains by it.
bool acceptsStaticShapes(Operation *op);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_SIZES_H
