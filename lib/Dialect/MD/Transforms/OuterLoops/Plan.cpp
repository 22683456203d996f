//===- Plan.cpp - Choosing a register tile --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

#include "CostModel.h"
#include "Rows.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

/// A plan must beat LLVM by the first factor, and a smaller plan by the second.
static constexpr double kMinGain = 1.2, kMinImprovement = 1.03;
/// A narrower vector gains too little for its code.
static constexpr int64_t kMinRemainderWidth = 4;

Tile Tile::resized(unsigned dim, int64_t extent) const {
  Tile tile = *this;
  tile.extents[dim] = extent;
  if (lane == dim && extent == 1)
    tile.lane = std::nullopt;
  return tile;
}

int64_t outer::getWidenedStride(Nest &nest, const Tile &tile,
                                memref::LoadOp load) {
  // Rows a power of two apart would evict each other.
  constexpr int64_t kSkew = 32;
  int64_t elements = kPanelBytes / 2;
  for (auto [dim, extent] : llvm::enumerate(tile.extents))
    if (nest.variesWith(load, dim))
      elements /= extent;
  return (elements / kSkew - 1) * kSkew;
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
  if (tile.lane == dim && tile.width / 2 >= kMinRemainderWidth)
    extents.push_back(tile.width / 2);
  // Scalar tiles are small enough for one more step.
  if (!tile.lane && extent > 4)
    extents.push_back(2);
  if (extent > 1)
    extents.push_back(1);
  return extents;
}

static bool hasJammedRows(Nest &nest, const Tile &tile) {
  return llvm::any_of(nest.getBody()->getOps<memref::LoadOp>(),
                      [&](memref::LoadOp load) {
                        return findJammedRows(nest, load, tile, tile.width);
                      });
}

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
  else if (model.canUseLanes() && !band.forbidsLanes &&
           model.getNaturalWidth() > 1)
    llvm::append_range(lanes, llvm::reverse(free));
  bool hasInnerLoops = !nest.getBody()->getOps<scf::ForOp>().empty();
  bool mayJam =
      !band.forbidsJam && llvm::none_of(band.dims, [](const BandDim &dim) {
        return dim.request.wantsJam;
      });

  for (std::optional<unsigned> lane : lanes) {
    Request request = lane ? band.dims[*lane].request : Request();
    for (int64_t vectors : {1, 2, 3, 4, 8}) {
      if (vectors > 1 &&
          (!lane || !mayJam || !hasInnerLoops || request.vectors))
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
          if (mayJam && dim != lane && rows <= model.getTrips(dim) &&
              (hasInnerLoops || hasJammedRows(nest, tile.resized(dim, rows))))
            visit(tile.resized(dim, rows), false);
    }
  }
}

static StringRef findConflict(Nest &nest, const CostModel &model) {
  for (auto [dim, member] : llvm::enumerate(nest.band.dims)) {
    if (!member.requestItems.empty() && nest.getDivergentDims() >> dim & 1)
      return "its iterations do not all take the same path through the body";
    if (member.request.wantsLanes && !model.canUseLanes())
      return "the body has a type that no vector can hold";
  }
  return "";
}

std::optional<Plan> outer::choosePlan(Nest &nest, const Machine &machine,
                                      bool mayUsePanel, std::string &reason) {
  double costAsWritten = CostModel(nest, machine).getCostWithLLVM();
  bool comparesIntegers =
      !machine.hasExtrema && nest.compareExtremumAsIntegers();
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
  best->tile.pairsProducts = machine.addsProductPairs;
  if (nest.band.hasRequests())
    return best;
  if (comparesIntegers && model.getCostOfScalarNestWithLLVM() < bestCost) {
    bestCost = model.getCostOfScalarNestWithLLVM();
    best = Plan();
    best->tile.extents.assign(nest.getNumDims(), 1);
    best->tile.leavesLoopsToLLVM = true;
  }
  if (bestCost > 0 && bestCost * kMinGain <= costAsWritten &&
      (comparesIntegers || *llvm::max_element(best->tile.extents) > 1))
    return best;
  reason = "no tile would beat what LLVM makes of it";
  return std::nullopt;
}
