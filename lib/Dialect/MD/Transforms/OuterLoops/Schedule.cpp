//===- Schedule.cpp - The loops around the tiles --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Schedule.h"

#include "TileEmitter.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

void outer::finishLoop(scf::ForOp loop, LoopAttr bag) {
  auto asksFor = [&](StringRef prefix) {
    return llvm::any_of(bag, [&](NamedAttribute item) {
      return item.getName().getValue().starts_with(prefix);
    });
  };
  Builder builder(loop.getContext());
  if (!asksFor("llvm.loop.vectorize") && !asksFor("llvm.loop.interleave"))
    bag = bag.set("isvectorized", builder.getBoolAttr(true));
  if (!asksFor("llvm.loop.unroll.") &&
      getConstantTrips(loop).value_or(INT64_MAX) > kMaxUnrolledTrips)
    bag = bag.set("unroll.disable", builder.getUnitAttr());
  setMetadata(loop, Family::Loop, bag);
}

namespace {
class Scheduler {
public:
  Scheduler(OpBuilder &builder, Nest &nest, const Plan &plan, Value buffer)
      : b(nest.op.getLoc(), builder), nest(nest), plan(plan),
        panel{plan.packed, buffer, nullptr, plan.widened, 0},
        origin(nest.getNumDims()) {}

  void run();

private:
  Value constant(int64_t number) {
    return arith::ConstantOp::create(b, b.getIndexAttr(number));
  }
  void openBlockLoop();
  void numberPanelRows();
  void emitLoops(ArrayRef<unsigned> dims, const Tile &tile);

  ImplicitLocOpBuilder b;
  Nest &nest;
  const Plan &plan;
  Panel panel;
  SmallVector<Value> origin;
  /// The innermost dimensions, whose tiles read the same panel.
  unsigned numSharingDims = 0;
};
} // namespace

/// Narrows the outermost reduction to one block, and leaves the builder in the
/// loop over the blocks.
void Scheduler::openBlockLoop() {
  scf::ForOp reduction = nest.reductions.front();
  std::optional<int64_t> trips = getConstantTrips(reduction);
  Value size = reduction.getUpperBound(), block = constant(plan.block);
  auto blocks = scf::ForOp::create(b, reduction.getLowerBound(), size, block);
  setMetadata(blocks, Family::Loop,
              getLoop(blocks)
                  .set("isvectorized", b.getBoolAttr(true))
                  .set("unroll.disable", b.getUnitAttr()));
  b.setInsertionPointToStart(blocks.getBody());
  Value end = arith::AddIOp::create(b, blocks.getInductionVar(), block);
  if (!trips || *trips % plan.block != 0)
    end = arith::MinSIOp::create(b, end, size);
  reduction.setLowerBound(blocks.getInductionVar());
  reduction.setUpperBound(end);
}

void Scheduler::numberPanelRows() {
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(panel.load);
  scf::ForOp first = nest.reductions.front();
  panel.row =
      arith::SubIOp::create(b, first.getInductionVar(), first.getLowerBound());
  for (scf::ForOp loop : llvm::drop_begin(nest.reductions))
    panel.row = arith::AddIOp::create(
        b, arith::MulIOp::create(b, panel.row, loop.getUpperBound()),
        loop.getInductionVar());
}

void Scheduler::emitLoops(ArrayRef<unsigned> dims, const Tile &tile) {
  if (panel.load && tile.lane && dims.size() == numSharingDims)
    emitPacking(b, nest, tile, origin, panel);
  if (dims.empty())
    return emitTile(b, nest, tile, origin, panel);
  unsigned dim = dims.front();
  const BandDim &source = nest.band.dims[dim];
  Value size = nest.getSize(dim), start = constant(0);
  SmallVector<int64_t, 3> extents = getCascade(nest, tile, dim);
  for (int64_t extent : extents) {
    Value step = constant(extent);
    Value end = b.createOrFold<arith::SubIOp>(
        size, b.createOrFold<arith::RemUIOp>(
                  b.createOrFold<arith::SubIOp>(size, start), step));
    auto loop = scf::ForOp::create(b, source.loop->getLoc(), start, end, step);
    LoopAttr bag = getInheritedBag(nest.band, source.loop, source.index);
    finishLoop(loop, bag);
    // Copies of a whole tile gain nothing.
    if (bag.empty())
      setMetadata(loop, Family::Loop,
                  getLoop(loop).set("unroll.disable", b.getUnitAttr()));

    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(loop.getBody());
    origin[dim] = loop.getInductionVar();
    emitLoops(dims.drop_front(), tile.resized(dim, extent));
    start = end;
  }
}

void Scheduler::run() {
  if (plan.block)
    openBlockLoop();
  if (panel.load)
    numberPanelRows();
  if (panel.widened)
    panel.stride = getWidenedStride(nest, plan.tile, panel.load);
  // Tiles that share a panel follow each other. Without one, neighbours along
  // the lanes do, since they share cache lines.
  auto sharesPanel = [&](unsigned dim) {
    return panel.load && !nest.variesWith(panel.load, dim);
  };
  auto getRank = [&](unsigned dim) {
    return std::pair(sharesPanel(dim), dim == plan.tile.lane);
  };
  auto dims = llvm::to_vector(llvm::seq(nest.getNumDims()));
  llvm::stable_sort(
      dims, [&](unsigned x, unsigned y) { return getRank(x) < getRank(y); });
  numSharingDims = llvm::count_if(dims, sharesPanel);
  emitLoops(dims, plan.tile);
}

void outer::emitSchedule(OpBuilder &builder, Nest &nest, const Plan &plan,
                         Value panel) {
  Scheduler(builder, nest, plan, panel).run();
}

Value outer::emitGuard(OpBuilder &builder, Nest &nest, const Plan &plan) {
  ImplicitLocOpBuilder b(nest.op.getLoc(), builder);
  SmallVector<Value> conditions = nest.assumptions;
  auto getAddress = [&](const Buffer *buffer, Value index) -> Value {
    Type element = cast<MemRefType>(buffer->flat.getType()).getElementType();
    // No target pads an element beyond the next power of two.
    Value bytes = arith::ConstantOp::create(
        b, b.getIndexAttr(llvm::PowerOf2Ceil(
               DataLayout::closest(nest.op).getTypeSize(element))));
    return arith::AddIOp::create(
        b, memref::ExtractAlignedPointerAsIndexOp::create(b, buffer->source),
        arith::MulIOp::create(b, index, bytes));
  };
  auto precedes = [&](const Buffer *first, const Buffer *second) -> Value {
    Value end = getAddress(first, first->end);
    return arith::CmpIOp::create(b, arith::CmpIPredicate::ule, end,
                                 getAddress(second, second->begin));
  };
  // A panel is filled even if no tile reads it. Only a linalg op has shapes to
  // show that its elements exist.
  if (plan.packed && !nest.isStructured())
    for (unsigned dim : llvm::seq(nest.getNumDims()))
      if (Value size = nest.getSize(dim); !getConstantIntValue(size))
        conditions.push_back(arith::CmpIOp::create(
            b, arith::CmpIPredicate::ne, size,
            arith::ConstantOp::create(b, b.getIndexAttr(0))));
  if (nest.needsDistinctBuffers || plan.packed || plan.block)
    for (auto [first, second] : nest.getOverlaps()) {
      Value isBefore = precedes(first, second);
      conditions.push_back(
          arith::OrIOp::create(b, isBefore, precedes(second, first)));
    }
  Value all;
  for (Value condition : conditions)
    all = all ? arith::AndIOp::create(b, all, condition) : condition;
  return all;
}

Operation *outer::absorbFill(Nest &nest) {
  auto op = dyn_cast<linalg::LinalgOp>(nest.band.getRoot());
  if (!op || op.getNumDpsInits() != 1 || nest.reductions.empty() ||
      !op.getMatchingIndexingMap(op.getDpsInitOperand(0))
           .isProjectedPermutation())
    return nullptr;
  // The trial copy stands just before the op.
  Operation *before = op->getPrevNode()->getPrevNode();
  while (before && (isMemoryEffectFree(before) || isAllocation(before)))
    before = before->getPrevNode();
  auto fill = dyn_cast_if_present<linalg::FillOp>(before);
  Value output = op.getDpsInits().front();
  if (!fill || fill.output() != output || !Metadata::of(fill).empty() ||
      fill.value().getType() != getElementTypeOrSelf(output))
    return nullptr;
  Value flat = nest.buffers.find(output)->second.flat;
  // The accumulator is read once and written once, outside the reductions.
  memref::LoadOp first;
  for (auto load : nest.getBody()->getOps<memref::LoadOp>())
    if (load.getMemRef() == flat)
      first = load;
  if (!first || !flat.hasNUses(2))
    return nullptr;
  first.replaceAllUsesWith(fill.value());
  first.erase();
  return fill;
}
