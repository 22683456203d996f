//===- CostModel.cpp - Choosing a register tile ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

// Costs are in simple instructions; docs/tensors.md explains them.
static constexpr double kDivision = 12, kCall = 60, kLoopStep = 2;
/// How many instructions could issue while one waits for a floating-point
/// result, or for a value that has just been stored.
static constexpr double kFloatLatency = 14, kMemoryLatency = 24;
/// A processor overlaps the chains of dependent ops that are shorter than this.
static constexpr double kReorderedTrips = 32;
/// What a vector costs in addition, when each comes from `kFarBytes` further
/// on.
static constexpr double kFarLoad = 3;
static constexpr int64_t kFarBytes = 512, kCacheBytes = 1 << 20;
/// How many far-apart rows the hardware can prefetch along at once.
static constexpr int64_t kStreams = 16;
static constexpr double kAssumedTrips = 128;
/// A plan must beat LLVM by the first factor, and a smaller plan by the second.
static constexpr double kMinGain = 1.2, kMinImprovement = 1.03;
/// The most ops that one tile may have.
static constexpr double kMaxTileOps = 600;

Tile Tile::resized(unsigned dim, int64_t extent) const {
  Tile tile = *this;
  tile.extents[dim] = extent;
  if (lane == dim && extent == 1)
    tile.lane = std::nullopt;
  return tile;
}

SmallVector<int64_t, 3> outer::getCascade(Nest &nest, const Tile &tile,
                                          unsigned dim) {
  int64_t extent = tile.extents[dim];
  SmallVector<int64_t, 3> extents;
  if (std::optional<int64_t> size = getConstantIntValue(nest.getSize(dim))) {
    if (*size >= extent)
      extents.push_back(extent);
    if (*size % extent > 0)
      extents.push_back(*size % extent);
    return extents;
  }
  extents.push_back(extent);
  if (tile.lane == dim && tile.width < extent)
    extents.push_back(tile.width);
  if (extent > 1)
    extents.push_back(1);
  return extents;
}

namespace {
class CostModel {
public:
  CostModel(Nest &nest, const Machine &machine) : nest(nest), machine(machine) {
    nest.getBody()->walk([&](Operation *op) {
      for (Value result : op->getResults()) {
        canUseLanes &= getLaneBits(result.getType()) != 0;
        if (!nest.isIndexArithmetic(result) || isa<FloatType>(result.getType()))
          noteData(result);
      }
      if (auto store = dyn_cast<memref::StoreOp>(op)) {
        canUseLanes &= getLaneBits(store.getValue().getType()) != 0;
        noteData(store.getValue());
      }
    });
  }

  /// How many of the widest values fit into a register.
  int64_t getNaturalWidth() const {
    return llvm::bit_floor(std::max(machine.vectorBits / widestBits, 1U));
  }

  double getTrips(unsigned dim);
  double getCostWithLLVM();
  double getCost(const Plan &plan);
  bool fits(const Plan &plan);
  std::optional<Plan> withPanel(const Tile &tile, memref::LoadOp load);
  int64_t getStreamingBlock(const Tile &tile);

  bool canUseLanes = true;

private:
  void noteData(Value value) {
    if (!value.getType().isIndex())
      widestBits = std::max(widestBits, getLaneBits(value.getType()));
  }
  double getTrips(scf::ForOp loop);
  double getCopies(Value value, const Tile &tile);
  double getLanes(Value value, const Tile &tile);
  bool isFar(memref::LoadOp load);
  double getAccessCost(Operation *op, Type element, const Tile &tile);
  double getOpCost(Operation *op, const Tile &tile);
  double getLatency(scf::ForOp loop);
  double getLLVMWidth(scf::ForOp loop);
  double getBlockCost(Block *block, const Tile &tile);
  double getCoverCost(const Tile &tile, unsigned dim,
                      function_ref<double(const Tile &)> getTileCost,
                      DimSet dims);

  Nest &nest;
  const Machine &machine;
  unsigned widestBits = 8;
  /// What is being costed: a plan with this input packed, or LLVM's own code.
  memref::LoadOp packed;
  bool isLLVM = false;
};
} // namespace

static Value getIndex(Operation *access) {
  return access->getOperands().back();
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

double CostModel::getLanes(Value value, const Tile &tile) {
  return tile.lane && nest.variesWith(value, *tile.lane)
             ? std::min(tile.width, tile.extents[*tile.lane])
             : 1;
}

bool CostModel::isFar(memref::LoadOp load) {
  auto loop = dyn_cast<scf::ForOp>(load->getParentOp());
  if (!loop || getTrips(loop) <= kStreams)
    return false;
  std::optional<int64_t> step =
      nest.getStep(getIndex(load), loop.getInductionVar());
  return !step ||
         std::abs(*step) * getLaneBits(load.getType()) / 8 >= kFarBytes;
}

/// For one scalar or vector.
double CostModel::getAccessCost(Operation *op, Type element, const Tile &tile) {
  double lanes = getLanes(getIndex(op), tile);
  auto load = dyn_cast<memref::LoadOp>(op);
  if (load && load == packed)
    return 1;
  double far = load && !isLLVM && isFar(load) ? kFarLoad : 0;
  if (lanes == 1)
    return 1 + far / getNaturalWidth();
  Spacing spacing = nest.getSpacing(getIndex(op), element, *tile.lane);
  if (spacing == Spacing::Adjacent)
    return 1 + far;
  if (load && spacing == Spacing::EveryOther)
    return 4 + far;
  if (auto loop = dyn_cast<scf::ForOp>(op->getParentOp()); load && loop) {
    int64_t length = nest.getRowLength(loop, *tile.lane, tile.width);
    if (nest.readsRows(load, *tile.lane, lanes, length))
      return 2 * lanes / length + llvm::Log2_64_Ceil(length);
  }
  return lanes * (nest.isIndexArithmetic(getIndex(op)) ? 2 : 3);
}

/// For all its copies in the tile.
double CostModel::getOpCost(Operation *op, const Tile &tile) {
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return getCopies(getIndex(op), tile) *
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
    if (loop.isDefinedOutsideOfLoop(getIndex(store)))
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
         std::abs(
             nest.getStep(getIndex(&op), loop.getInductionVar()).value_or(2)) >
             1))
      return 1;
  return getNaturalWidth();
}

double CostModel::getBlockCost(Block *block, const Tile &tile) {
  double cost = 0;
  for (Operation &op : *block) {
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      double trip = getBlockCost(loop.getBody(), tile) + kLoopStep;
      double width = isLLVM ? getLLVMWidth(loop) : 1;
      if (width > 1)
        cost += getTrips(loop) * trip / width +
                loop.getNumResults() * kFloatLatency;
      else if (isLLVM && tile.lane && nest.isStructured())
        // The reduction is outside, so each trip reads and writes memory.
        cost += getTrips(loop) * (trip + 2 * loop.getNumResults() - kLoopStep);
      else
        cost += getTrips(loop) * std::max(trip, getLatency(loop));
    } else if (auto choice = dyn_cast<scf::IfOp>(op)) {
      cost += kLoopStep + getBlockCost(choice.thenBlock(), tile) +
              (choice.elseBlock() ? getBlockCost(choice.elseBlock(), tile) : 0);
    } else {
      cost += getOpCost(&op, tile);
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
  double trips = 1;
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

double CostModel::getCostWithLLVM() {
  Plan plan;
  plan.tile.extents.assign(nest.getNumDims(), 1);
  isLLVM = true;
  double cost = getCost(plan);
  // LLVM drops loops of one trip, and vectorizes the innermost that is left.
  unsigned last = nest.getNumDims() - 1;
  while (last > 0 && getTrips(last) == 1)
    --last;
  if (nest.band.dims.back().isInnermost && canUseLanes) {
    plan.tile.lane = last;
    plan.tile.extents[last] = plan.tile.width = getNaturalWidth();
    cost = std::min(cost, getCost(plan));
  }
  isLLVM = false;
  return cost;
}

/// Whether the innermost loops have their values in registers.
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
      int64_t length = nest.getRowLength(loop, *tile.lane, tile.width);
      if (nest.readsRows(load, *tile.lane, tile.width, length))
        rows += copies * length;
    }
    registers = std::max(registers, carried + shared - most + rows + 2);
  });
  return ops <= kMaxTileOps && registers <= machine.registers;
}

std::optional<Plan> CostModel::withPanel(const Tile &tile,
                                         memref::LoadOp load) {
  if (!tile.lane || nest.reductions.empty() || !nest.needsDistinctBuffers ||
      !nest.variesWith(load, *tile.lane) || getLaneBits(load.getType()) < 8 ||
      !llvm::isPowerOf2_32(getLaneBits(load.getType())) ||
      llvm::any_of(nest.buffers, [&](const auto &entry) {
        return entry.second.flat == load.getMemRef() && entry.second.isWritten;
      }))
    return std::nullopt;
  for (auto [dim, extent] : llvm::enumerate(tile.extents))
    if (extent > 1 && dim != *tile.lane && nest.variesWith(load, dim))
      return std::nullopt;
  int64_t bytes = tile.extents[*tile.lane] * getLaneBits(load.getType()) / 8;
  for (scf::ForOp loop : llvm::drop_begin(nest.reductions)) {
    std::optional<int64_t> trips = getConstantTrips(loop);
    if (trips.value_or(0) == 0 || (bytes *= *trips) > kPanelBytes)
      return std::nullopt;
  }
  std::optional<int64_t> trips = getConstantTrips(nest.reductions.front());
  if (trips && *trips * bytes <= kPanelBytes)
    return Plan{tile, load};
  // Half the panel leaves room in the first cache for the other operands.
  return Plan{tile, load,
              static_cast<int64_t>(llvm::bit_floor<uint64_t>(
                  std::max<int64_t>(kPanelBytes / 2 / bytes, 1)))};
}

/// A tile that ran down all the rows of a large input would defeat the
/// prefetchers.
int64_t CostModel::getStreamingBlock(const Tile &tile) {
  if (!tile.lane || nest.reductions.size() != 1)
    return 0;
  scf::ForOp loop = nest.reductions.front();
  for (memref::LoadOp load : nest.inputLoads) {
    if (!isFar(load) || nest.getSpacing(getIndex(load), load.getType(),
                                        *tile.lane) != Spacing::Adjacent)
      continue;
    std::optional<int64_t> trips = getConstantTrips(loop),
                           step = nest.getStep(getIndex(load),
                                               loop.getInductionVar());
    if (!trips || !step ||
        getTrips(loop) * std::abs(*step) * getLaneBits(load.getType()) >
            8 * kCacheBytes)
      return kStreams;
  }
  return 0;
}

//===----------------------------------------------------------------------===//
// The search
//===----------------------------------------------------------------------===//

/// Calls `visit` on each tile that the hints allow, small ones first.
static void forEachTile(Nest &nest, CostModel &model,
                        function_ref<void(const Tile &, bool isLeast)> visit) {
  const Band &band = nest.band;
  Tile least;
  SmallVector<unsigned> free;
  SmallVector<std::optional<unsigned>> lanes = {std::nullopt};
  std::optional<unsigned> requestedLane;
  for (auto [dim, member] : llvm::enumerate(band.dims)) {
    const Request &request = member.request;
    least.extents.push_back(request.jam        ? request.jam
                            : request.wantsJam ? 4
                                               : 1);
    if (request.wantsLanes)
      requestedLane = dim;
    else if (!request.wantsJam && model.getTrips(dim) > 1 &&
             !(nest.getDivergentDims() >> dim & 1))
      free.push_back(dim);
  }
  if (requestedLane)
    lanes = {requestedLane};
  else if (model.canUseLanes && !band.forbidsLanes &&
           model.getNaturalWidth() > 1)
    llvm::append_range(lanes, llvm::reverse(free));
  bool hasInnerLoops = !nest.getBody()->getOps<scf::ForOp>().empty();
  bool mayJam = hasInnerLoops && !band.forbidsJam &&
                llvm::none_of(band.dims, [](const BandDim &dim) {
                  return dim.request.wantsJam;
                });

  for (std::optional<unsigned> lane : lanes) {
    Request request = lane ? band.dims[*lane].request : Request();
    for (int64_t vectors : {1, 2, 3, 4, 8}) {
      if (vectors > 1 && (!lane || !mayJam || request.vectors))
        break;
      Tile tile = least;
      if ((tile.lane = lane)) {
        tile.width = request.width
                         ? request.width
                         : std::max<int64_t>(model.getNaturalWidth(), 2);
        tile.extents[*lane] *= tile.width * std::max(vectors, request.vectors);
      }
      visit(tile, vectors == 1 && lane == lanes.front());
      for (int64_t rows : {2, 3, 4, 6, 8})
        for (unsigned dim : llvm::reverse(free))
          if (mayJam && dim != lane && rows <= model.getTrips(dim))
            visit(tile.resized(dim, rows), false);
    }
  }
}

static StringRef findConflict(Nest &nest, const CostModel &model) {
  for (auto [dim, member] : llvm::enumerate(nest.band.dims)) {
    if (!member.requestItems.empty() && nest.getDivergentDims() >> dim & 1)
      return "its iterations do not all take the same path through the body";
    if (member.request.wantsLanes && !model.canUseLanes)
      return "the body has a type that no vector can hold";
  }
  return "";
}

std::optional<Plan> outer::choosePlan(Nest &nest, const Machine &machine,
                                      bool mayUsePanel, std::string &reason) {
  CostModel model(nest, machine);
  if (reason = findConflict(nest, model); !reason.empty())
    return std::nullopt;
  std::optional<Plan> best;
  double bestCost = 0;
  auto consider = [&](const Plan &plan, bool isLeast) {
    double cost = model.getCost(plan);
    if ((!best || cost * kMinImprovement < bestCost) &&
        (isLeast || model.fits(plan)))
      std::tie(best, bestCost) = std::pair(plan, cost);
  };
  forEachTile(nest, model, [&](const Tile &tile, bool isLeast) {
    consider({tile, nullptr, model.getStreamingBlock(tile)}, isLeast);
    for (memref::LoadOp load : nest.inputLoads)
      if (std::optional<Plan> plan = model.withPanel(tile, load);
          plan && mayUsePanel)
        consider(*plan, /*isLeast=*/false);
  });
  if (bestCost > 0)
    best->gain = model.getCostWithLLVM() / bestCost;
  if (nest.band.hasRequests() ||
      (best->gain >= kMinGain && *llvm::max_element(best->tile.extents) > 1))
    return best;
  reason = "no tile would beat what LLVM makes of it";
  return std::nullopt;
}
