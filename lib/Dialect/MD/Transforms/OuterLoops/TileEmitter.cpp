//===- TileEmitter.cpp - The code of one register tile --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TileEmitter.h"

#include "Shuffles.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

namespace {
/// An iteration of the tile, or the vector that starts there, by its offsets.
using Point = SmallVector<int64_t, 4>;
/// A value of the nest, and the number of one of its copies.
using Copy = std::pair<Value, int64_t>;

/// The code for one block of the nest. Pure values are built when they are
/// first needed, which keeps their lives short.
struct Scope {
  explicit Scope(const OpBuilder &builder) : builder(builder) {}

  OpBuilder builder;
  DenseMap<Copy, Value> scalars, vectors;
  /// Where several iterations of a loop run together: how many, which one this
  /// is, and what each load gives in each of them.
  int64_t rowLength = 1, column = 0;
  DenseMap<Copy, SmallVector<Value>> *columns = nullptr;
};

class Emitter {
public:
  Emitter(OpBuilder &builder, Nest &nest, const Tile &tile,
          ArrayRef<Value> origin, const Panel &panel, bool isPacking)
      : nest(nest), tile(tile), panel(panel), isPacking(isPacking),
        top(builder), zero(tile.extents.size(), 0) {
    scopes[nest.getBody()] = &top;
    for (auto [number, value] :
         llvm::zip_equal(nest.getBody()->getArguments(), origin))
      top.scalars[{number, 0}] = value;
  }

  void emitBlock(Block *block);

private:
  bool isVector(Value value) const {
    return tile.lane && nest.variesWith(value, *tile.lane);
  }
  int64_t getWidth(const Point &point) const {
    return std::min(tile.width, tile.extents[*tile.lane] - point[*tile.lane]);
  }
  Point getLane(Point point, int64_t lane) const {
    point[*tile.lane] += lane;
    return point;
  }
  Scope &getScope(Value value) {
    return nest.contains(value) ? *scopes[value.getParentBlock()] : top;
  }
  SmallVector<Point> getPoints(Value value) const;
  int64_t getNumber(Value value, const Point &point) const;
  std::optional<int64_t> getDistance(Value value, const Point &point);

  Value getScalar(Value value, const Point &point);
  Value getVector(Value value, const Point &point);
  /// The copy of `value` that belongs where `like` has its copy for `point`.
  Value getLike(Value like, Value value, const Point &point) {
    return isVector(like) ? getVector(value, point) : getScalar(value, point);
  }
  Value buildScalar(Value value, const Point &point);
  Value buildVector(Value value, const Point &point);
  Value buildFromLanes(Value value, const Point &point,
                       function_ref<Value(const Point &)> getElement);
  Value cloneAt(Value value, const Point &point);
  Value loadVector(memref::LoadOp load, const Point &point);
  Value getPanelIndex(const Point &point);

  SmallVector<Value> flatten(ValueRange like, ValueRange values);
  void bind(ValueRange values, ValueRange copies);
  void emitStore(memref::StoreOp store);
  void emitLoop(scf::ForOp loop);
  ValueRange emitLoopPart(scf::ForOp loop, Value lower, Value upper,
                          ValueRange inits, int64_t rowLength);
  void emitIf(scf::IfOp choice);

  Nest &nest;
  const Tile &tile;
  Panel panel;
  bool isPacking;
  Scope top;
  const Point zero;
  DenseMap<Block *, Scope *> scopes;
};
} // namespace

static Value addConstant(OpBuilder &b, Location loc, Value value,
                         int64_t number) {
  if (number == 0)
    return value;
  return arith::AddIOp::create(b, loc, value,
                               arith::ConstantIndexOp::create(b, loc, number));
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
  // A scalar is spread once for each width.
  Copy copy = {value,
               getNumber(value, point) * (tile.width + 1) + getWidth(point)};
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

Value Emitter::getPanelIndex(const Point &point) {
  OpBuilder &b = getScope(panel.load).builder;
  Location loc = panel.load.getLoc();
  Value row = arith::MulIOp::create(
      b, loc, getScalar(panel.row, zero),
      arith::ConstantIndexOp::create(b, loc, tile.extents[*tile.lane]));
  return addConstant(b, loc, row, point[*tile.lane]);
}

Value Emitter::loadVector(memref::LoadOp load, const Point &point) {
  Scope &scope = getScope(load);
  OpBuilder &b = scope.builder;
  Location loc = load.getLoc();
  Value index = load.getIndices().front();
  int64_t width = getWidth(point);
  auto read = [&](int64_t length, Value buffer, Value start) -> Value {
    return vector::LoadOp::create(
        b, loc, VectorType::get(length, load.getType()), buffer, start);
  };
  auto readFrom = [&](int64_t lane, int64_t length) {
    return read(length, load.getMemRef(),
                getScalar(index, getLane(point, lane)));
  };
  if (load == panel.load && !isPacking)
    return read(width, panel.buffer, getPanelIndex(point));

  Spacing spacing = nest.getSpacing(index, load.getType(), *tile.lane);
  if (spacing == Spacing::Adjacent)
    return readFrom(0, width);
  if (spacing == Spacing::EveryOther && width > 1) {
    // The second read ends with the last lane, since the buffer may end there.
    Value first = readFrom(0, width);
    Value second =
        read(width, load.getMemRef(),
             addConstant(b, loc, getScalar(index, point), width - 1));
    return takeEveryOther(b, loc, first, second);
  }
  if (!nest.readsRows(load, *tile.lane, width, scope.rowLength))
    return buildFromLanes(
        load, point, [&](const Point &lane) { return cloneAt(load, lane); });

  Copy copy = {load, getNumber(load, point)};
  if (scope.column == 0) {
    SmallVector<Value> columns;
    if (nest.getStep(index, *tile.lane) == scope.rowLength) {
      columns = splitColumns(b, loc, readFrom(0, width * scope.rowLength),
                             scope.rowLength);
    } else {
      SmallVector<Value> rows;
      for (int64_t lane = 0; lane < width; ++lane)
        rows.push_back(readFrom(lane, scope.rowLength));
      columns = transposeRows(b, loc, rows);
    }
    (*scope.columns)[copy] = columns;
  }
  return (*scope.columns)[copy][scope.column];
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
// Control flow
//===----------------------------------------------------------------------===//

/// All the copies of `values`, as many and of such types as those of `like`.
SmallVector<Value> Emitter::flatten(ValueRange like, ValueRange values) {
  SmallVector<Value> copies;
  if (!isPacking)
    for (auto [model, value] : llvm::zip_equal(like, values))
      for (const Point &point : getPoints(model))
        copies.push_back(getLike(model, value, point));
  return copies;
}

/// The inverse of `flatten`.
void Emitter::bind(ValueRange values, ValueRange copies) {
  auto next = copies.begin();
  for (Value value : isPacking ? ValueRange() : values)
    for (const Point &point : getPoints(value)) {
      int64_t number = getNumber(value, point);
      if (isVector(value))
        getScope(value)
            .vectors[{value, number * (tile.width + 1) + getWidth(point)}] =
            *next++;
      else
        getScope(value).scalars[{value, number}] = *next++;
    }
}

ValueRange Emitter::emitLoopPart(scf::ForOp loop, Value lower, Value upper,
                                 ValueRange inits, int64_t rowLength) {
  OpBuilder &outside = scopes[loop->getBlock()]->builder;
  Location loc = loop.getLoc();
  Value step = rowLength > 1
                   ? arith::ConstantIndexOp::create(outside, loc, rowLength)
                   : getScalar(loop.getStep(), zero);
  auto part =
      scf::ForOp::create(outside, loc, lower, upper, step, inits,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  LoopAttr bag = getLoop(isPacking ? part : loop);
  if (!tile.lane && nest.parallelLoops.contains(loop.getInductionVar()))
    setMetadata(part, Family::Loop,
                bag.set(keys::kParallel, outside.getStringAttr(kDerivedClaim)));
  else
    finishLoop(part, bag);

  outside.setInsertionPoint(part);
  OpBuilder inside = OpBuilder::atBlockEnd(part.getBody());
  SmallVector<Value> carried(part.getRegionIterArgs());
  DenseMap<Copy, SmallVector<Value>> columns;
  for (int64_t column = 0; column < rowLength; ++column) {
    Scope scope(inside);
    scope.rowLength = rowLength;
    scope.column = column;
    scope.columns = &columns;
    scopes[loop.getBody()] = &scope;
    scope.scalars[{loop.getInductionVar(), 0}] =
        addConstant(inside, loc, part.getInductionVar(), column);
    bind(ValueRange(loop.getRegionIterArgs()), carried);
    emitBlock(loop.getBody());
    carried = flatten(loop.getResults(), loop.getYieldedValues());
  }
  scopes.erase(loop.getBody());
  scf::YieldOp::create(inside, loc, carried);
  outside.setInsertionPointAfter(part);
  return part.getResults();
}

void Emitter::emitLoop(scf::ForOp loop) {
  OpBuilder &b = scopes[loop->getBlock()]->builder;
  Location loc = loop.getLoc();
  Value lower = getScalar(loop.getLowerBound(), zero);
  Value upper = getScalar(loop.getUpperBound(), zero);
  SmallVector<Value> carried = flatten(loop.getResults(), loop.getInitArgs());

  int64_t length =
      tile.lane ? nest.getRowLength(loop, *tile.lane, tile.width) : 1;
  if (llvm::none_of(loop.getOps<memref::LoadOp>(), [&](memref::LoadOp load) {
        return tile.lane && (load == panel.load) == isPacking &&
               nest.readsRows(load, *tile.lane, getWidth(zero), length);
      }))
    length = 1;
  if (length > 1) {
    Value rest = b.createOrFold<arith::RemSIOp>(
        loc, b.createOrFold<arith::SubIOp>(loc, upper, lower),
        arith::ConstantIndexOp::create(b, loc, length));
    Value end = b.createOrFold<arith::SubIOp>(loc, upper, rest);
    carried = emitLoopPart(loop, lower, end, carried, length);
    lower = end;
  }
  if (!isEqualConstantIntOrValue(lower, upper))
    carried = emitLoopPart(loop, lower, upper, carried, 1);
  bind(loop.getResults(), carried);
}

void Emitter::emitIf(scf::IfOp choice) {
  OpBuilder &outside = scopes[choice->getBlock()]->builder;
  SmallVector<Type> types;
  for (Value result : choice.getResults())
    for (const Point &point : getPoints(result))
      types.push_back(isVector(result)
                          ? VectorType::get(getWidth(point), result.getType())
                          : result.getType());
  auto copy = scf::IfOp::create(
      outside, choice.getLoc(), types, getScalar(choice.getCondition(), zero),
      /*addThenBlock=*/true, /*addElseBlock=*/choice.elseBlock() != nullptr);
  outside.setInsertionPoint(copy);
  for (auto [from, to] : llvm::zip(choice->getRegions(), copy->getRegions())) {
    if (from.empty())
      continue;
    Scope scope(OpBuilder::atBlockEnd(&to.front()));
    scopes[&from.front()] = &scope;
    emitBlock(&from.front());
    SmallVector<Value> results =
        flatten(choice.getResults(), from.front().back().getOperands());
    scf::YieldOp::create(scope.builder, choice.getLoc(), results);
    scopes.erase(&from.front());
  }
  outside.setInsertionPointAfter(copy);
  bind(choice.getResults(), copy.getResults());
}

void Emitter::emitBlock(Block *block) {
  if (isPacking && block == panel.load->getBlock()) {
    for (const Point &point : getPoints(panel.load)) {
      Value elements = getVector(panel.load, point);
      vector::StoreOp::create(scopes[block]->builder, panel.load.getLoc(),
                              elements, panel.buffer, getPanelIndex(point));
    }
    return;
  }
  // A load may wait until it is needed only if no store can come between.
  bool loadsInOrder = hasStores(block);
  for (Operation &op : *block) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      emitLoop(loop);
    else if (isPacking)
      continue;
    else if (auto choice = dyn_cast<scf::IfOp>(op))
      emitIf(choice);
    else if (auto store = dyn_cast<memref::StoreOp>(op))
      emitStore(store);
    else if (isa<memref::LoadOp>(op) && loadsInOrder)
      flatten(op.getResults(), op.getResults());
  }
}

void outer::emitTile(OpBuilder &builder, Nest &nest, const Tile &tile,
                     ArrayRef<Value> origin, const Panel &panel) {
  Emitter(builder, nest, tile, origin, panel, /*isPacking=*/false)
      .emitBlock(nest.getBody());
}

void outer::emitPacking(OpBuilder &builder, Nest &nest, const Tile &tile,
                        ArrayRef<Value> origin, const Panel &panel) {
  Emitter(builder, nest, tile, origin, panel, /*isPacking=*/true)
      .emitBlock(nest.getBody());
}
