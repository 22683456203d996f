//===- TileValues.cpp - The scalars and vectors of a tile -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"

#include "Rows.h"
#include "Shuffles.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

Value outer::addConstant(OpBuilder &b, Location loc, Value value,
                         int64_t number) {
  if (number == 0)
    return value;
  return arith::AddIOp::create(
      b, loc, value, arith::ConstantOp::create(b, loc, b.getIndexAttr(number)));
}

/// A point for each copy of `value`.
SmallVector<Point> Emitter::getPoints(Value value) const {
  SmallVector<Point> points = {zero};
  auto spread = [&](unsigned dim, int64_t step) {
    if (!nest.variesWith(value, dim))
      return;
    for (Point point : std::exchange(points, {}))
      for (; point[dim] < tile.extents[dim]; point[dim] += step)
        points.push_back(point);
  };
  for (unsigned dim = 0; dim < zero.size(); ++dim)
    if (dim != tile.lane)
      spread(dim, 1);
  if (tile.lane)
    spread(*tile.lane, tile.width);
  return points;
}

/// The same for points at which `value` is the same.
int64_t Emitter::getNumber(Value value, const Point &point) const {
  int64_t number = 0;
  for (auto [dim, extent] : llvm::enumerate(tile.extents))
    number = number * extent + (nest.variesWith(value, dim) ? point[dim] : 0);
  return number;
}

/// By how much `value` at `point` exceeds that at the origin, if by a constant.
std::optional<int64_t> Emitter::getDistance(Value value, const Point &point) {
  int64_t distance = 0;
  for (unsigned dim = 0; dim < point.size(); ++dim) {
    std::optional<int64_t> step = point[dim] ? nest.getStep(value, dim) : 0;
    if (!step)
      return std::nullopt;
    distance += *step * point[dim];
  }
  return distance;
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value Emitter::getScalar(Value value, const Point &point) {
  if (!nest.contains(value))
    return value;
  Copy copy = {value, getNumber(value, point)};
  if (Value known = getScope(value).scalars.lookup(copy))
    return known;
  Value built = buildScalar(value, point);
  return getScope(value).scalars[copy] = built;
}

Value Emitter::getVector(Value value, const Point &point) {
  Copy copy = getVectorKey(value, point);
  if (Value known = getScope(value).vectors.lookup(copy))
    return known;
  Value built = buildVector(value, point);
  return getScope(value).vectors[copy] = built;
}

/// The op of `value` on the scalars of one iteration.
Value Emitter::cloneAt(Value value, const Point &point) {
  Operation *op = value.getDefiningOp();
  SmallVector<Value> operands =
      llvm::map_to_vector(op->getOperands(), [&](Value operand) {
        return getScalar(operand, point);
      });
  return clone(getScope(value).builder, op, op->getResultTypes(), operands)
      ->getResult(cast<OpResult>(value).getResultNumber());
}

Value Emitter::buildScalar(Value value, const Point &point) {
  OpBuilder &b = getScope(value).builder;
  if (isVector(value) && !nest.isIndexArithmetic(value)) {
    int64_t lane = point[*tile.lane] % tile.width;
    return vector::ExtractOp::create(
        b, value.getLoc(), getVector(value, getLane(point, -lane)), lane);
  }
  if (getNumber(value, point) != 0 && value.getType().isIndex())
    if (std::optional<int64_t> distance = getDistance(value, point))
      return addConstant(b, value.getLoc(), getScalar(value, zero), *distance);
  return cloneAt(value, point);
}

Value Emitter::buildFromLanes(Value value, const Point &point,
                              function_ref<Value(const Point &)> getElement) {
  SmallVector<Value> elements;
  for (int64_t lane = 0; lane < getWidth(point); ++lane)
    elements.push_back(getElement(getLane(point, lane)));
  return vector::FromElementsOp::create(
      getScope(value).builder, value.getLoc(),
      VectorType::get(getWidth(point), value.getType()), elements);
}

Value Emitter::buildVector(Value value, const Point &point) {
  OpBuilder &b = getScope(value).builder;
  auto getType = [&](Type element) -> Type {
    return VectorType::get(getWidth(point), element);
  };
  if (!isVector(value))
    return vector::BroadcastOp::create(
        b, nest.op.getLoc(), getType(value.getType()), getScalar(value, point));
  Operation *op = value.getDefiningOp();
  if (!op) {
    Value first = vector::BroadcastOp::create(
        b, value.getLoc(), getType(value.getType()), getScalar(value, point));
    auto lanes =
        DenseIntElementsAttr::get(cast<VectorType>(first.getType()),
                                  llvm::to_vector(llvm::seq(getWidth(point))));
    return arith::AddIOp::create(
        b, value.getLoc(), first,
        arith::ConstantOp::create(b, value.getLoc(), lanes));
  }
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return loadVector(load, point);
  if (!takesVectors(op))
    return buildFromLanes(
        value, point, [&](const Point &lane) { return cloneAt(value, lane); });
  SmallVector<Value> operands =
      llvm::map_to_vector(op->getOperands(), [&](Value operand) {
        return getVector(operand, point);
      });
  return clone(b, op, llvm::map_to_vector(op->getResultTypes(), getType),
               operands)
      ->getResult(cast<OpResult>(value).getResultNumber());
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

static Value read(OpBuilder &b, memref::LoadOp load, int64_t length,
                  Value start) {
  return vector::LoadOp::create(b, load.getLoc(),
                                VectorType::get(length, load.getType()),
                                load.getMemRef(), start);
}

Value Emitter::getPanelIndex(const Point &point) {
  OpBuilder &b = getScope(panel.load).builder;
  Location loc = panel.load.getLoc();
  if (panel.widened) {
    int64_t jammed = 0;
    for (auto [dim, offset] : llvm::enumerate(point))
      jammed += nest.variesWith(panel.load, dim) ? offset : 0;
    return addConstant(b, loc, getScalar(panel.row, zero),
                       jammed * panel.stride);
  }
  Value row = arith::MulIOp::create(
      b, loc, getScalar(panel.row, zero),
      arith::ConstantOp::create(b, loc,
                                b.getIndexAttr(tile.extents[*tile.lane])));
  return addConstant(b, loc, row, point[*tile.lane]);
}

/// The vectors of `load` at `point`, and at each of the next elements.
SmallVector<Value> Emitter::loadRows(memref::LoadOp load, const Point &point,
                                     int64_t length) {
  OpBuilder &b = getScope(load).builder;
  Value index = getIndexOf(load);
  int64_t width = getWidth(point);
  if (nest.getStep(index, *tile.lane) == length)
    return splitColumns(b, load.getLoc(),
                        read(b, load, width * length, getScalar(index, point)),
                        length);
  SmallVector<Value> rows;
  for (int64_t lane = 0; lane < width; ++lane)
    rows.push_back(
        read(b, load, length, getScalar(index, getLane(point, lane))));
  return transposeRows(b, load.getLoc(), rows);
}

Value Emitter::loadVector(memref::LoadOp load, const Point &point) {
  Scope &scope = getScope(load);
  OpBuilder &b = scope.builder;
  Location loc = load.getLoc();
  Value index = getIndexOf(load);
  int64_t width = getWidth(point);
  if (load == panel.load && !isPacking)
    return vector::LoadOp::create(b, loc,
                                  VectorType::get(width, load.getType()),
                                  panel.buffer, getPanelIndex(point));

  Spacing spacing = nest.getSpacing(index, load.getType(), *tile.lane);
  if (spacing == Spacing::Adjacent)
    return read(b, load, width, getScalar(index, point));
  if (spacing == Spacing::EveryOther && width > 1) {
    // The second read ends with the last lane, since the buffer may end there.
    Value start = getScalar(index, point), first = read(b, load, width, start);
    return takeEveryOther(
        b, loc, first,
        read(b, load, width, addConstant(b, loc, start, width - 1)));
  }
  if (readsRows(nest, load, *tile.lane, width, scope.rowLength)) {
    Copy copy = {load, getNumber(load, point)};
    if (scope.column == 0)
      (*scope.columns)[copy] = loadRows(load, point, scope.rowLength);
    return (*scope.columns)[copy][scope.column];
  }
  std::optional<JammedRows> rows = findJammedRows(nest, load, tile, width);
  if (!rows)
    return buildFromLanes(
        load, point, [&](const Point &lane) { return cloneAt(load, lane); });
  Point next = point;
  next[rows->dim] -= point[rows->dim] % rows->length;
  for (Value column : loadRows(load, next, rows->length)) {
    scope.vectors[getVectorKey(load, next)] = column;
    ++next[rows->dim];
  }
  return scope.vectors[getVectorKey(load, point)];
}

void Emitter::fillPanel() {
  OpBuilder &b = getScope(panel.load).builder;
  Location loc = panel.load.getLoc();
  for (const Point &point : getPoints(panel.load)) {
    Value elements =
        panel.widened ? arith::TruncIOp::create(b, loc, b.getI16Type(),
                                                getScalar(panel.widened, point))
                      : getVector(panel.load, point);
    Value index = getPanelIndex(point);
    if (panel.widened)
      memref::StoreOp::create(b, loc, elements, panel.buffer, index);
    else
      vector::StoreOp::create(b, loc, elements, panel.buffer, index);
  }
}

void Emitter::emitStore(memref::StoreOp store) {
  OpBuilder &b = scopes[store->getBlock()]->builder;
  Value index = store.getIndices().front(), value = store.getValue();
  auto storeScalar = [&](const Point &point) {
    Value element = getScalar(value, point);
    memref::StoreOp::create(b, store.getLoc(), element, store.getMemRef(),
                            getScalar(index, point));
  };
  for (const Point &point : getPoints(index)) {
    if (!isVector(index)) {
      storeScalar(point);
    } else if (nest.getSpacing(index, value.getType(), *tile.lane) ==
               Spacing::Adjacent) {
      Value elements = getVector(value, point);
      vector::StoreOp::create(b, store.getLoc(), elements, store.getMemRef(),
                              getScalar(index, point));
    } else {
      for (int64_t lane = 0; lane < getWidth(point); ++lane)
        storeScalar(getLane(point, lane));
    }
  }
}

//===----------------------------------------------------------------------===//
// Two iterations in neighbouring lanes
//===----------------------------------------------------------------------===//

Value Emitter::getPaired(Value value, const Point &point, Scope &even,
                         Scope &odd) {
  Copy copy = getVectorKey(value, point);
  if (Value known = even.pairs.lookup(copy))
    return known;
  Value built = buildPaired(value, point, even, odd);
  return even.pairs[copy] = built;
}

/// The lanes are paired as early as can be, while they are narrow.
Value Emitter::buildPaired(Value value, const Point &point, Scope &even,
                           Scope &odd) {
  OpBuilder &b = odd.builder;
  Block *body = even.body;
  Location loc = value.getLoc();
  auto type = VectorType::get(2 * getWidth(point), value.getType());
  Operation *op = value.getDefiningOp();
  if (value == panel.widened) {
    scopes[body] = &even;
    Value pair =
        vector::LoadOp::create(b, loc, VectorType::get(2, b.getI16Type()),
                               panel.buffer, getPanelIndex(point));
    return arith::ExtSIOp::create(b, loc, type,
                                  repeat(b, loc, pair, getWidth(point)));
  }
  if (op->getBlock() != body && !isVector(value))
    return vector::BroadcastOp::create(b, loc, type, getScalar(value, point));
  auto load = dyn_cast<memref::LoadOp>(op);
  if (!load && op->getBlock() == body) {
    SmallVector<Value> operands =
        llvm::map_to_vector(op->getOperands(), [&](Value operand) {
          return getPaired(operand, point, even, odd);
        });
    return clone(b, op, TypeRange(type), operands)->getResult(0);
  }
  scopes[body] = &even;
  if (!isVector(value) && packsLikeArray(value.getType()) &&
      nest.getStep(getIndexOf(load), body->getArgument(0)) == 1)
    return repeat(b, loc, read(b, load, 2, getScalar(getIndexOf(load), point)),
                  getWidth(point));
  Value first = getVector(value, point);
  scopes[body] = &odd;
  return interleave(b, loc, first, getVector(value, point));
}
