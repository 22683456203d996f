//===- Shuffles.cpp - Rearranging what was read from memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shuffles.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::md;

static int64_t getLength(Value vector) {
  return cast<VectorType>(vector.getType()).getNumElements();
}

static Value shuffle(OpBuilder &b, Location loc, Value first, Value second,
                     int64_t length, function_ref<int64_t(int64_t)> getSource) {
  return vector::ShuffleOp::create(
      b, loc, first, second, llvm::map_to_vector(llvm::seq(length), getSource));
}

Value outer::takeEveryOther(OpBuilder &b, Location loc, Value first,
                            Value second) {
  int64_t length = getLength(first);
  return shuffle(b, loc, first, second, length,
                 [&](int64_t lane) { return 2 * lane + (2 * lane >= length); });
}

Value outer::interleave(OpBuilder &b, Location loc, Value first, Value second) {
  int64_t length = getLength(first);
  return shuffle(b, loc, first, second, 2 * length,
                 [&](int64_t lane) { return lane / 2 + lane % 2 * length; });
}

Value outer::repeat(OpBuilder &b, Location loc, Value elements, int64_t count) {
  int64_t length = getLength(elements);
  return shuffle(b, loc, elements, elements, count * length,
                 [&](int64_t lane) { return lane % length; });
}

SmallVector<Value> outer::splitColumns(OpBuilder &b, Location loc, Value matrix,
                                       int64_t rowLength) {
  return llvm::map_to_vector(llvm::seq(rowLength), [&](int64_t column) {
    return shuffle(b, loc, matrix, matrix, getLength(matrix) / rowLength,
                   [&](int64_t row) { return row * rowLength + column; });
  });
}

static Value concatenate(OpBuilder &b, Location loc, ArrayRef<Value> parts) {
  if (parts.size() == 1)
    return parts.front();
  Value first = concatenate(b, loc, parts.take_front(parts.size() / 2));
  Value second = concatenate(b, loc, parts.drop_front(parts.size() / 2));
  return shuffle(b, loc, first, second, 2 * getLength(first),
                 [](int64_t lane) { return lane; });
}

// The matrix is a stack of squares. They are laid side by side, and all are
// transposed at once by shuffles that stay within each.
SmallVector<Value> outer::transposeRows(OpBuilder &b, Location loc,
                                        ArrayRef<Value> rows) {
  int64_t side = getLength(rows.front()), length = rows.size();
  SmallVector<Value> vectors;
  for (int64_t row = 0; row < side; ++row) {
    SmallVector<Value> parts;
    for (int64_t index = row; index < length; index += side)
      parts.push_back(rows[index]);
    vectors.push_back(concatenate(b, loc, parts));
  }
  for (int64_t round = 1; round < side; round *= 2) {
    SmallVector<Value> zipped;
    for (int64_t row = 0; row < side / 2; ++row)
      for (int64_t half : {int64_t(0), side / 2})
        zipped.push_back(shuffle(b, loc, vectors[row], vectors[row + side / 2],
                                 length, [&](int64_t lane) {
                                   return lane / side * side + half +
                                          lane % side / 2 + lane % 2 * length;
                                 }));
    vectors = std::move(zipped);
  }
  return vectors;
}
