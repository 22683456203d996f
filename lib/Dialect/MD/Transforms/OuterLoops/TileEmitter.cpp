//===- TileEmitter.cpp - The code of one register tile --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TileEmitter.h"

#include "Emitter.h"
#include "Rows.h"
#include "Shuffles.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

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
      if (isVector(value))
        getScope(value).vectors[getVectorKey(value, point)] = *next++;
      else
        getScope(value).scalars[{value, getNumber(value, point)}] = *next++;
    }
}

Operation *Emitter::getPairedProduct(scf::ForOp loop) const {
  Operation *product =
      tile.pairsProducts && !isPacking ? findNarrowProduct(loop) : nullptr;
  return product && isVector(product->getResult(0)) ? product : nullptr;
}

void Emitter::addProductPairs(scf::ForOp loop, MutableArrayRef<Value> sums,
                              Scope &even, Scope &odd) {
  Value product = getPairedProduct(loop)->getResult(0);
  Location loc = product.getLoc();
  for (auto [sum, point] :
       llvm::zip_equal(sums, getPoints(loop.getResult(0)))) {
    SmallVector<Value> halves =
        splitColumns(odd.builder, loc, getPaired(product, point, even, odd), 2);
    Value both = arith::AddIOp::create(odd.builder, loc, halves[0], halves[1]);
    sum = arith::AddIOp::create(odd.builder, loc, sum, both);
  }
}

ValueRange Emitter::emitLoopPart(scf::ForOp loop, Value lower, Value upper,
                                 ValueRange inits, int64_t rowLength) {
  OpBuilder &outside = scopes[loop->getBlock()]->builder;
  Location loc = loop.getLoc();
  Value step = rowLength > 1
                   ? arith::ConstantOp::create(outside, loc,
                                               outside.getIndexAttr(rowLength))
                   : getScalar(loop.getStep(), zero);
  auto part =
      scf::ForOp::create(outside, loc, lower, upper, step, inits,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  LoopAttr bag = getLoop(isPacking ? part : loop);
  if (!tile.lane && nest.parallelLoops.contains(loop.getInductionVar()))
    setMetadata(part, Family::Loop,
                bag.set(keys::kParallel, outside.getStringAttr(kDerivedClaim)));
  else if (!tile.leavesLoopsToLLVM && !(isPacking && panel.widened))
    finishLoop(part, bag);
  else
    setMetadata(part, Family::Loop, bag);

  outside.setInsertionPoint(part);
  OpBuilder inside = OpBuilder::atBlockEnd(part.getBody());
  SmallVector<Value> carried(part.getRegionIterArgs());
  DenseMap<Copy, SmallVector<Value>> columns;
  auto openColumn = [&](int64_t column) {
    Scope scope(inside);
    scope.body = loop.getBody();
    scope.rowLength = rowLength;
    scope.column = column;
    scope.columns = &columns;
    scope.scalars[{loop.getInductionVar(), 0}] =
        addConstant(inside, loc, part.getInductionVar(), column);
    return scope;
  };
  for (int64_t column = 0; column < rowLength; ++column) {
    Scope scope = openColumn(column);
    if (column + 1 < rowLength && getPairedProduct(loop)) {
      Scope next = openColumn(++column);
      addProductPairs(loop, carried, scope, next);
      continue;
    }
    scopes[loop.getBody()] = &scope;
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
      tile.lane ? getRowLength(nest, loop, *tile.lane, tile.width) : 1;
  if (llvm::none_of(loop.getOps<memref::LoadOp>(), [&](memref::LoadOp load) {
        return tile.lane && (load == panel.load) == isPacking &&
               readsRows(nest, load, *tile.lane, getWidth(zero), length);
      }))
    length = getPairedProduct(loop) ? 2 : 1;
  if (length > 1) {
    Value rest = b.createOrFold<arith::RemSIOp>(
        loc, b.createOrFold<arith::SubIOp>(loc, upper, lower),
        arith::ConstantOp::create(b, loc, b.getIndexAttr(length)));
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
  if (isPacking && block == panel.load->getBlock())
    return fillPanel();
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
