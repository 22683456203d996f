//===- CostModel.cpp - Choosing a register tile ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CostModel.h"

#include "Rows.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

// Costs are in simple instructions; docs/outer-loops.md explains them.
static constexpr double kExtremum = 8, kDivision = 12, kCall = 60,
                        kLoopStep = 2;
/// How many instructions could issue while one waits for a floating-point
/// result, or for a value that has just been stored.
static constexpr double kFloatLatency = 14, kMemoryLatency = 24;
/// A processor overlaps the chains of dependent ops that are shorter than this.
static constexpr double kReorderedTrips = 32;
/// What a load costs in addition, for all its vectors in one row, when each row
/// is `kFarBytes` further on.
static constexpr double kFarRow = 6;
/// Addresses that are `kCacheWayBytes` apart compete for this many lines.
static constexpr int64_t kCacheWays = 8, kCacheWayBytes = 4096;
static constexpr double kAssumedTrips = 128;
/// The most ops that one tile may have.
static constexpr double kMaxTileOps = 600;

CostModel::CostModel(Nest &nest, const Machine &machine)
    : nest(nest), machine(machine) {
  auto noteData = [&](Value value) {
    if (!value.getType().isIndex())
      widestBits = std::max(widestBits, getLaneBits(value.getType()));
  };
  nest.getBody()->walk([&](Operation *op) {
    for (Value result : op->getResults()) {
      hasLaneTypes &= getLaneBits(result.getType()) != 0;
      if (!nest.isIndexArithmetic(result) || isa<FloatType>(result.getType()))
        noteData(result);
    }
    if (auto store = dyn_cast<memref::StoreOp>(op)) {
      hasLaneTypes &= getLaneBits(store.getValue().getType()) != 0;
      noteData(store.getValue());
    }
  });
  nest.getBody()->walk([&](scf::ForOp loop) {
    auto isFixed = [&](Value value) {
      return loop.isDefinedOutsideOfLoop(value) ||
             hoisted.contains(value.getDefiningOp());
    };
    if (!hasStores(loop.getBody()))
      for (Operation &op : loop.getBody()->without_terminator())
        if (op.getNumRegions() == 0 && llvm::all_of(op.getOperands(), isFixed))
          hoisted.insert(&op);
  });
  hasOverlaps = !nest.getOverlaps().empty();
}

double CostModel::getTrips(unsigned dim) {
  if (std::optional<int64_t> size = getConstantIntValue(nest.getSize(dim)))
    return *size;
  int64_t expected =
      nest.expectedTrips.lookup(nest.getBody()->getArgument(dim));
  return expected ? expected : kAssumedTrips;
}

double CostModel::getTrips(scf::ForOp loop) {
  if (std::optional<int64_t> trips = getConstantTrips(loop))
    return *trips;
  int64_t expected = nest.expectedTrips.lookup(loop.getInductionVar());
  return expected ? expected : kAssumedTrips;
}

/// How many scalars or vectors a tile has for `value`.
double CostModel::getCopies(Value value, const Tile &tile) {
  double copies = 1;
  for (auto [dim, extent] : llvm::enumerate(tile.extents))
    if (nest.variesWith(value, dim))
      copies *=
          tile.lane == dim ? llvm::divideCeil(extent, tile.width) : extent;
  return copies;
}

int64_t CostModel::getLanes(Value value, const Tile &tile) {
  return tile.lane && nest.variesWith(value, *tile.lane)
             ? std::min(tile.width, tile.extents[*tile.lane])
             : 1;
}

bool CostModel::isFar(memref::LoadOp load) {
  auto loop = dyn_cast<scf::ForOp>(load->getParentOp());
  if (!loop || getTrips(loop) <= kStreams)
    return false;
  std::optional<int64_t> step =
      nest.getStep(getIndexOf(load), loop.getInductionVar());
  return !step ||
         std::abs(*step) * getLaneBits(load.getType()) / 8 >= kFarBytes;
}

/// For one vector of a load whose lanes are scattered, if it reads rows.
std::optional<double> CostModel::getRowCost(memref::LoadOp load,
                                            const Tile &tile, int64_t lanes) {
  auto loop = dyn_cast<scf::ForOp>(load->getParentOp());
  int64_t length = loop ? getRowLength(nest, loop, *tile.lane, tile.width) : 1;
  double misses = 0;
  if (readsRows(nest, load, *tile.lane, lanes, length)) {
    // Rows that evict each other are fetched again for each read.
    int64_t bytes = nest.getStep(getIndexOf(load), *tile.lane).value_or(1) *
                    getLaneBits(load.getType()) / 8;
    if (tile.extents[*tile.lane] * std::gcd(bytes, kCacheWayBytes) >
        kCacheWays * kCacheWayBytes)
      misses = kFarRow * lanes / length;
  } else if (auto rows = findJammedRows(nest, load, tile, lanes)) {
    length = rows->length;
    misses = static_cast<double>(lanes) / tile.extents[rows->dim];
  } else {
    return std::nullopt;
  }
  return 2.0 * lanes / length + llvm::Log2_64_Ceil(length) + misses;
}

/// For one scalar or vector.
double CostModel::getAccessCost(Operation *op, Type element, const Tile &tile) {
  int64_t lanes = getLanes(getIndexOf(op), tile);
  auto load = dyn_cast<memref::LoadOp>(op);
  if (load && load == packed)
    return 1;
  double far = load && !isLLVM && isFar(load) ? kFarRow : 0;
  if (lanes == 1)
    return 1 + far / 2 / getNaturalWidth();
  far /= std::max<int64_t>(tile.extents[*tile.lane] / lanes, 2);
  Spacing spacing = nest.getSpacing(getIndexOf(op), element, *tile.lane);
  if (spacing == Spacing::Adjacent)
    return 1 + far;
  if (load && spacing == Spacing::EveryOther)
    return 4 + far;
  if (std::optional<double> cost =
          load ? getRowCost(load, tile, lanes) : std::nullopt)
    return *cost;
  return (nest.isIndexArithmetic(getIndexOf(op)) ? 2.0 : 3.0) * lanes;
}

/// For all its copies in the tile.
double CostModel::getOpCost(Operation *op, const Tile &tile) {
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return getCopies(getIndexOf(op), tile) *
           getAccessCost(op, store.getValue().getType(), tile);
  if (op->getNumResults() == 0)
    return 0;
  Value result = op->getResult(0);
  double copies = getCopies(result, tile), lanes = getLanes(result, tile);
  if (isa<memref::LoadOp>(op))
    return copies * getAccessCost(op, result.getType(), tile);
  // Addresses become pointers that the loop steps.
  if (nest.isIndexArithmetic(result) &&
      isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return 0;
  // A byte cannot go from memory to all the lanes of a wider type in one step.
  if (auto narrow = isa<arith::ExtSIOp, arith::ExtUIOp>(op)
                        ? op->getOperand(0).getDefiningOp<memref::LoadOp>()
                        : nullptr;
      narrow && tile.lane && lanes == 1 && getLaneBits(narrow.getType()) == 8)
    return narrow == packed ? 0 : 3 * copies;
  if (isa<arith::MaximumFOp, arith::MinimumFOp>(op))
    return copies * (machine.hasExtrema ? 1 : kExtremum);
  if (isa<arith::DivFOp, math::SqrtOp, math::RsqrtOp>(op))
    return copies * kDivision;
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op))
    return copies * lanes * kDivision;
  if (isa<arith::RemFOp>(op) ||
      (isa<math::MathDialect>(op->getDialect()) &&
       !isa<math::AbsFOp, math::AbsIOp, math::FmaOp, math::CopySignOp,
            math::FloorOp, math::CeilOp, math::RoundEvenOp, math::TruncOp,
            math::FPowIOp>(op)))
    return copies * lanes * kCall;
  return copies * (lanes == 1 || takesVectors(op) ? 1 : 3 * lanes);
}

/// The least that one iteration of `loop` can take.
double CostModel::getLatency(scf::ForOp loop) {
  double latency = 0;
  if (llvm::any_of(loop.getResultTypes(), llvm::IsaPred<FloatType>))
    latency = kFloatLatency;
  for (auto store : loop.getOps<memref::StoreOp>())
    if (loop.isDefinedOutsideOfLoop(getIndexOf(store)))
      latency = kMemoryLatency;
  return latency * std::min(1.0, getTrips(loop) / kReorderedTrips);
}

/// How many times faster LLVM's vectorizer makes an inner loop. It needs
/// adjacent elements, and may not reorder floating-point operations.
double CostModel::getLLVMWidth(scf::ForOp loop) {
  if (getTrips(loop) < 2 * getNaturalWidth() ||
      (nest.isStructured() && nest.band.dims.back().isInnermost))
    return 1;
  for (Value yielded : loop.getYieldedValues()) {
    auto update = yielded.getDefiningOp<arith::ArithFastMathInterface>();
    if (isa<FloatType>(yielded.getType()) &&
        !isa_and_present<arith::MaximumFOp, arith::MinimumFOp>(
            yielded.getDefiningOp()) &&
        !(update && update.getFastMathFlagsAttr() &&
          bitEnumContainsAll(update.getFastMathFlagsAttr().getValue(),
                             arith::FastMathFlags::reassoc)))
      return 1;
  }
  for (Operation &op : *loop.getBody())
    if (op.getNumRegions() != 0 ||
        (isa<memref::LoadOp, memref::StoreOp>(op) &&
         std::abs(nest.getStep(getIndexOf(&op), loop.getInductionVar())
                      .value_or(2)) > 1))
      return 1;
  return getNaturalWidth();
}

/// What it takes to combine the lanes of each result after the loop.
static double getLaneMergingCost(scf::ForOp loop) {
  constexpr double kRounds = 3;
  double cost = 0;
  for (Type type : loop.getResultTypes())
    cost += kRounds * (isa<FloatType>(type) ? kFloatLatency : 3);
  return cost;
}

/// The last dimension, but for those of one trip, whose loops LLVM drops.
unsigned CostModel::getLastDim() {
  unsigned last = nest.getNumDims() - 1;
  while (last > 0 && getTrips(last) == 1)
    --last;
  return last;
}

/// How often `op` runs for each time that its block does. LLVM hoists what is
/// the same throughout an innermost loop.
double CostModel::getFrequency(Operation *op, const Tile &tile) {
  if (hoisted.contains(op))
    return 1 / std::max(getTrips(cast<scf::ForOp>(op->getParentOp())), 1.0);
  unsigned inner = tile.lane.value_or(getLastDim());
  if (hasOverlaps || op->getBlock() != nest.getBody() ||
      op->getNumResults() == 0 || nest.variesWith(op->getResult(0), inner))
    return 1;
  return std::min(1.0, tile.extents[inner] / std::max(getTrips(inner), 1.0));
}

double CostModel::getBlockCost(Block *block, const Tile &tile) {
  double cost = 0;
  for (Operation &op : *block) {
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      double trip = getBlockCost(loop.getBody(), tile);
      double width = isLLVM ? getLLVMWidth(loop) : 1;
      if (machine.addsProductPairs && (tile.lane || width > 1) &&
          findNarrowProduct(loop))
        trip /= 2;
      double step = getTrips(loop) > kMaxUnrolledTrips ? kLoopStep : 0;
      if (width > 1)
        cost +=
            getTrips(loop) * (trip + step) / width + getLaneMergingCost(loop);
      else if (isLLVM && tile.lane && nest.isStructured())
        // The reduction is outside, so each trip reads and writes memory.
        cost += getTrips(loop) * (trip + 3 * loop.getNumResults());
      else
        cost += getTrips(loop) * std::max(trip + step, getLatency(loop));
    } else if (auto choice = dyn_cast<scf::IfOp>(op)) {
      cost += kLoopStep + getBlockCost(choice.thenBlock(), tile) +
              (choice.elseBlock() ? getBlockCost(choice.elseBlock(), tile) : 0);
    } else {
      cost += getFrequency(&op, tile) * getOpCost(&op, tile);
    }
  }
  return cost;
}

/// The cost of all the tiles that cover `dims`, from `dim` on.
double CostModel::getCoverCost(const Tile &tile, unsigned dim,
                               function_ref<double(const Tile &)> getTileCost,
                               DimSet dims) {
  if (dim == nest.getNumDims())
    return getTileCost(tile);
  if (!(dims >> dim & 1))
    return getCoverCost(tile, dim + 1, getTileCost, dims);
  bool isKnown = getConstantIntValue(nest.getSize(dim)) ||
                 nest.expectedTrips.lookup(nest.getBody()->getArgument(dim));
  double cost = 0, left = getTrips(dim);
  for (int64_t extent : getCascade(nest, tile, dim)) {
    // An unknown size leaves half a tile, on average.
    double count = isKnown ? std::floor(left / extent)
                           : std::max(0.0, left - (extent - 1) / 2.0) / extent;
    left -= count * extent;
    cost += count *
            getCoverCost(tile.resized(dim, extent), dim + 1, getTileCost, dims);
  }
  return cost;
}

double CostModel::getCost(const Plan &plan) {
  packed = plan.packed;
  double cost = getCoverCost(
      plan.tile, 0,
      [&](const Tile &tile) {
        return getBlockCost(nest.getBody(), tile) + kLoopStep;
      },
      ~0U);
  memref::LoadOp load = std::exchange(packed, nullptr);
  if (!load)
    return cost;
  // LLVM vectorizes the loop that widens a factor.
  double trips = plan.widened ? 1.0 / getNaturalWidth() : 1;
  for (scf::ForOp loop : nest.reductions)
    trips *= getTrips(loop);
  return cost + trips * getCoverCost(
                            plan.tile, 0,
                            [&](const Tile &tile) {
                              return getOpCost(load, tile) +
                                     getCopies(load, tile) + kLoopStep;
                            },
                            nest.getDims(load));
}

double CostModel::getCostOfScalarNestWithLLVM() {
  Plan plan;
  plan.tile.extents.assign(nest.getNumDims(), 1);
  llvm::SaveAndRestore asLLVM(isLLVM, true);
  return getCost(plan);
}

double CostModel::getCostWithLLVM() {
  double cost = getCostOfScalarNestWithLLVM();
  if (!nest.band.dims.back().isInnermost || !hasLaneTypes)
    return cost;
  Plan plan;
  plan.tile.extents.assign(nest.getNumDims(), 1);
  plan.tile.lane = getLastDim();
  plan.tile.extents[getLastDim()] = plan.tile.width = getNaturalWidth();
  llvm::SaveAndRestore asLLVM(isLLVM, true);
  return std::min(cost, getCost(plan));
}

bool CostModel::fits(const Plan &plan) {
  const Tile &tile = plan.tile;
  double ops = 0, registers = 0;
  nest.getBody()->walk([&](Operation *op) {
    if (op->getNumResults() && !nest.isIndexArithmetic(op->getResult(0)))
      ops += getCopies(op->getResult(0), tile);
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loop)
      return;
    double carried = 0, shared = 0, most = 0, rows = 0;
    for (Value value : loop.getResults())
      carried += getCopies(value, tile);
    for (auto load : loop.getOps<memref::LoadOp>()) {
      double copies = getCopies(load, tile);
      // An operand that several accumulators use has to be held, but for one,
      // whose elements can come in turn.
      if (copies * loop.getNumResults() < carried) {
        shared += copies;
        most = std::max(most, copies);
      }
      if (!tile.lane || load == plan.packed)
        continue;
      int64_t length = getRowLength(nest, loop, *tile.lane, tile.width);
      if (readsRows(nest, load, *tile.lane, tile.width, length))
        rows += copies * length;
    }
    registers = std::max(registers, carried + shared - most + rows + 2);
  });
  return ops <= kMaxTileOps && registers <= machine.registers;
}
