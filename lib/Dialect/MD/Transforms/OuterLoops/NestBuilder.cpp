//===- NestBuilder.cpp - Loops in the plain form --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NestBuilder.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

FailureOr<SmallVector<Bounds>> NestBuilder::getBounds(Operation *loop) {
  SmallVector<Bounds> bounds;
  auto addAffine = [&](AffineMap lower, ValueRange lowerOperands,
                       AffineMap upper, ValueRange upperOperands,
                       int64_t step) {
    bounds.push_back(
        {combine<arith::MaxSIOp>(apply(lower, lookup(lowerOperands))),
         combine<arith::MinSIOp>(apply(upper, lookup(upperOperands))),
         constant(step)});
  };
  if (auto op = dyn_cast<affine::AffineForOp>(loop)) {
    addAffine(op.getLowerBoundMap(), op.getLowerBoundOperands(),
              op.getUpperBoundMap(), op.getUpperBoundOperands(),
              op.getStepAsInt());
    return bounds;
  }
  auto counted = dyn_cast<scf::ForOp>(loop);
  if (counted ? compat::comparesUnsigned(counted) ||
                    !counted.getInductionVar().getType().isIndex()
              : loop->getNumResults() != 0)
    return refuse(loop, "reduces, or does not count with a signed index");
  if (auto op = dyn_cast<affine::AffineParallelOp>(loop)) {
    for (auto [dim, step] : llvm::enumerate(op.getSteps()))
      addAffine(op.getLowerBoundMap(dim), op.getLowerBoundsOperands(),
                op.getUpperBoundMap(dim), op.getUpperBoundsOperands(), step);
    return bounds;
  }
  if (!isa<scf::ForOp, scf::ParallelOp, scf::ForallOp>(loop))
    return refuse(loop, "is no counted loop on buffers");
  auto op = cast<LoopLikeOpInterface>(loop);
  SmallVector<OpFoldResult> lower = *op.getLoopLowerBounds(),
                            upper = *op.getLoopUpperBounds(),
                            steps = *op.getLoopSteps();
  for (auto [from, to, step] : llvm::zip_equal(lower, upper, steps))
    bounds.push_back({lookup(from), lookup(to), lookup(step)});
  return bounds;
}

/// The size of a whole tile, if `size` is the lesser of that and what is left.
static std::optional<uint64_t> getTileSize(Value size) {
  if (auto least = size.getDefiningOp<affine::AffineMinOp>())
    for (AffineExpr result : least.getMap().getResults())
      if (auto bound = dyn_cast<AffineConstantExpr>(result);
          bound && bound.getValue() > 0)
        return bound.getValue();
  return std::nullopt;
}

void NestBuilder::expectTrips(Value inductionVar, Value size, LoopAttr bag) {
  std::optional<uint64_t> trips = bag.getCount(keys::kTripCount);
  if (trips || (trips = getTileSize(size)))
    nest.expectedTrips[inductionVar] = *trips;
}

void NestBuilder::openBand(ArrayRef<Value> sizes) {
  SmallVector<Value> zeros(sizes.size(), constant(0));
  SmallVector<Value> ones(sizes.size(), constant(1));
  nest.op = scf::ParallelOp::create(b, zeros, sizes, ones);
  b.setInsertionPointToStart(nest.getBody());
  for (auto [dim, number, size] :
       llvm::zip_equal(band.dims, nest.getBody()->getArguments(), sizes))
    expectTrips(number, size, getBag(dim.loop, dim.index));
}

/// Leaves the builder in the body, which has no terminator yet.
scf::ForOp NestBuilder::openLoop(Operation *loop, unsigned dim, Bounds bounds,
                                 ValueRange inits) {
  auto copy =
      scf::ForOp::create(b, bounds.lower, bounds.upper, bounds.step, inits,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  setMetadata(copy, Family::Loop, getInheritedBag(band, loop, dim));
  expectTrips(copy.getInductionVar(), bounds.upper, getBag(loop, dim));
  b.setInsertionPointToEnd(copy.getBody());
  return copy;
}

LogicalResult NestBuilder::copyInnerLoop(Operation *loop) {
  FailureOr<SmallVector<Bounds>> bounds = getBounds(loop);
  if (failed(bounds))
    return failure();
  auto looping = cast<LoopLikeOpInterface>(loop);
  Block &body = loop->getRegion(0).front();
  SmallVector<scf::ForOp, 2> copies;
  for (auto [dim, range] : llvm::enumerate(*bounds)) {
    copies.push_back(openLoop(loop, dim, range, lookup(looping.getInits())));
    mapping.map(body.getArgument(dim), copies.back().getInductionVar());
    if (isTrustedParallel(loop, dim, band.derivesClaims))
      nest.parallelLoops.insert(copies.back().getInductionVar());
  }
  if (copies.empty())
    return refuse(loop, "has no dimension");
  mapping.map(looping.getRegionIterArgs(), copies.back().getRegionIterArgs());
  if (failed(copyBlock(body)))
    return failure();
  for (scf::ForOp copy : llvm::reverse(copies)) {
    scf::YieldOp::create(b, lookup(body.getTerminator()->getOperands()));
    b.setInsertionPointAfter(copy);
  }
  mapping.map(loop->getResults(), copies.front().getResults());
  return success();
}

LogicalResult NestBuilder::copyLoops() {
  SmallVector<Bounds> all;
  SmallVector<Value> sizes;
  for (Operation *loop : band.loops) {
    FailureOr<SmallVector<Bounds>> bounds = getBounds(loop);
    if (failed(bounds))
      return failure();
    llvm::append_range(all, *bounds);
    if (loop != band.loops.back())
      for (Operation &op : loop->getRegion(0).front().without_terminator())
        hoistIfInvariant(&op);
  }
  for (auto [lower, upper, step] : all) {
    Value length = b.createOrFold<arith::MaxSIOp>(
        b.createOrFold<arith::SubIOp>(upper, lower), constant(0));
    // A loop that does not run may have any step.
    sizes.push_back(b.createOrFold<arith::CeilDivSIOp>(
        length, b.createOrFold<arith::MaxSIOp>(step, constant(1))));
  }
  openBand(sizes);
  for (auto [dim, bounds, number] :
       llvm::zip_equal(band.dims, all, nest.getBody()->getArguments()))
    mapping.map(
        dim.loop->getRegion(0).getArgument(dim.index),
        b.createOrFold<arith::AddIOp>(
            b.createOrFold<arith::MulIOp>(number, bounds.step), bounds.lower));
  for (Operation *loop : band.loops)
    for (Operation &op : loop->getRegion(0).front().without_terminator())
      if (!llvm::is_contained(band.loops, &op) && failed(copyOp(&op)))
        return failure();
  return success();
}

LogicalResult NestBuilder::copyStructured(linalg::LinalgOp op) {
  if (!op.hasPureBufferSemantics() ||
      llvm::any_of(op.getIndexingMapsArray(),
                   [](AffineMap map) { return map.getNumSymbols() != 0; }))
    return refuse(op, "is not on buffers, or has symbols in its maps");
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  SmallVector<Value> sizes, bandSizes;
  for (auto [dim, range] :
       llvm::zip_equal(dims, op.createLoopRanges(b, b.getLoc()))) {
    sizes.push_back(dim.tripCount ? constant(*dim.tripCount)
                                  : getValueOrCreateConstantIndexOp(
                                        b, b.getLoc(), range.size));
    if (dim.assertsParallel)
      bandSizes.push_back(sizes.back());
  }
  Value zero = constant(0), one = constant(1);
  openBand(bandSizes);
  unsigned numParallel = 0;
  SmallVector<scf::ForOp> reductions;
  for (auto [index, dim] : llvm::enumerate(dims)) {
    if (!dim.assertsParallel)
      reductions.push_back(openLoop(op, index, {zero, sizes[index], one}, {}));
    iteration.push_back(dim.assertsParallel
                            ? nest.getBody()->getArgument(numParallel++)
                            : reductions.back().getInductionVar());
  }

  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    BlockArgument argument = op.getMatchingBlockArgument(operand);
    FailureOr<Value> element = operand->get();
    if (!op.isScalar(operand) && !argument.use_empty()) {
      element = load(op, operand->get(),
                     apply(op.getMatchingIndexingMap(operand), iteration));
      if (failed(element))
        return failure();
    }
    mapping.map(argument, *element);
  }
  if (failed(copyBlock(*op.getBlock())))
    return failure();
  b.setLoc(op.getLoc());
  for (OpOperand &output : op.getDpsInitsMutable())
    if (failed(store(
            op,
            mapping.lookupOrDefault(op.getMatchingYieldValue(&output)->get()),
            output.get(),
            apply(op.getMatchingIndexingMap(&output), iteration))))
      return failure();
  for (scf::ForOp loop : reductions) {
    b.setInsertionPointToEnd(loop.getBody());
    scf::YieldOp::create(b);
  }
  return success();
}

std::unique_ptr<Nest> Nest::create(Band &band) {
  std::unique_ptr<Nest> nest(new Nest(band));
  OpBuilder builder(band.getRoot());
  nest->holder = scf::ExecuteRegionOp::create(builder, band.getRoot()->getLoc(),
                                              TypeRange());
  NestBuilder copier(*nest, band, &nest->holder.getRegion().emplaceBlock());
  auto structured = dyn_cast<linalg::LinalgOp>(band.getRoot());
  if (failed(structured ? copier.copyStructured(structured)
                        : copier.copyLoops()))
    return nullptr;
  return nest;
}
