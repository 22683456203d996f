//===- Buffer.cpp - A strided memref as one row ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Buffer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

bool outer::canFlatten(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && memref.isStrided() && !memref.getMemorySpace() &&
         !isa<ShapedType>(memref.getElementType()) &&
         llvm::none_of(memref.getStridesAndOffset().first, [](int64_t stride) {
           return ShapedType::isStatic(stride) && stride < 0;
         });
}

Buffer outer::flatten(ImplicitLocOpBuilder &b, Value memref,
                      SmallVectorImpl<Value> &assumptions) {
  auto type = cast<MemRefType>(memref.getType());
  auto fields = memref::ExtractStridedMetadataOp::create(b, memref);
  auto constant = [&](int64_t number) -> Value {
    return arith::ConstantOp::create(b, b.getIndexAttr(number));
  };
  auto get = [&](int64_t known, Value field) {
    return ShapedType::isStatic(known) ? constant(known) : field;
  };
  auto [strides, offset] = type.getStridesAndOffset();
  Buffer buffer;
  buffer.source = memref;
  buffer.offset = buffer.begin = get(offset, fields.getOffset());
  Value one = constant(1), zero = constant(0);
  buffer.end = b.createOrFold<arith::AddIOp>(buffer.begin, one);
  for (int64_t axis = 0; axis < type.getRank(); ++axis) {
    Value stride = get(strides[axis], fields.getStrides()[axis]);
    if (axis + 1 == type.getRank() && ShapedType::isDynamic(strides[axis])) {
      assumptions.push_back(
          arith::CmpIOp::create(b, arith::CmpIPredicate::eq, stride, one));
      stride = one;
    }
    buffer.strides.push_back(stride);
    Value last = b.createOrFold<arith::SubIOp>(
        get(type.getDimSize(axis), fields.getSizes()[axis]), one);
    Value reach = b.createOrFold<arith::MulIOp>(last, stride);
    buffer.begin = b.createOrFold<arith::AddIOp>(
        buffer.begin, b.createOrFold<arith::MinSIOp>(reach, zero));
    buffer.end = b.createOrFold<arith::AddIOp>(
        buffer.end, b.createOrFold<arith::MaxSIOp>(reach, zero));
  }
  buffer.flat = memref::ReinterpretCastOp::create(
      b, MemRefType::get(ShapedType::kDynamic, type.getElementType()), memref,
      b.getIndexAttr(0), ArrayRef<OpFoldResult>(buffer.end),
      ArrayRef<OpFoldResult>(b.getIndexAttr(1)));
  return buffer;
}

Value Buffer::getIndex(ImplicitLocOpBuilder &b, ValueRange subscripts) const {
  Value index = offset;
  for (auto [subscript, stride] : llvm::zip_equal(subscripts, strides))
    index = b.createOrFold<arith::AddIOp>(
        b.createOrFold<arith::MulIOp>(subscript, stride), index);
  return index;
}
