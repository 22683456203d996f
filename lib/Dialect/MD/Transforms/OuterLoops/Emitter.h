//===- Emitter.h - Copies of a body for the iterations of a tile ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_EMITTER_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_EMITTER_H

#include "TileEmitter.h"

namespace mlir::md::outer {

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
  /// Vectors with the values of this iteration and the next in turn.
  DenseMap<Copy, Value> pairs;
  /// Where several iterations of a loop run together: how many, which one this
  /// is, and what each load gives in each of them.
  int64_t rowLength = 1, column = 0;
  Block *body = nullptr;
  DenseMap<Copy, SmallVector<Value>> *columns = nullptr;
};

/// Builds the code of one tile, or that which fills its panel.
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
  /// The key of the vector that starts at `point`. A scalar is spread once for
  /// each width.
  Copy getVectorKey(Value value, const Point &point) const {
    return {value,
            getNumber(value, point) * (tile.width + 1) + getWidth(point)};
  }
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
  SmallVector<Value> loadRows(memref::LoadOp load, const Point &point,
                              int64_t length);
  Value getPanelIndex(const Point &point);
  Value getPaired(Value value, const Point &point, Scope &even, Scope &odd);
  Value buildPaired(Value value, const Point &point, Scope &even, Scope &odd);

  SmallVector<Value> flatten(ValueRange like, ValueRange values);
  void bind(ValueRange values, ValueRange copies);
  void fillPanel();
  void emitStore(memref::StoreOp store);
  void emitLoop(scf::ForOp loop);
  ValueRange emitLoopPart(scf::ForOp loop, Value lower, Value upper,
                          ValueRange inits, int64_t rowLength);
  Operation *getPairedProduct(scf::ForOp loop) const;
  void addProductPairs(scf::ForOp loop, MutableArrayRef<Value> sums,
                       Scope &even, Scope &odd);
  void emitIf(scf::IfOp choice);

  Nest &nest;
  const Tile &tile;
  Panel panel;
  bool isPacking;
  Scope top;
  const Point zero;
  DenseMap<Block *, Scope *> scopes;
};

Value addConstant(OpBuilder &b, Location loc, Value value, int64_t number);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_EMITTER_H
