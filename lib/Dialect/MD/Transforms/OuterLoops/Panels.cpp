//===- Panels.cpp - Packing inputs, and reductions in blocks --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CostModel.h"

#include "Rows.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

static constexpr int64_t kCacheBytes = 1 << 20;

/// Completes a plan whose panel has room for `capacity` iterations of the
/// reductions.
std::optional<Plan> CostModel::fitIntoPanel(Plan plan, int64_t capacity) {
  for (scf::ForOp loop : llvm::drop_begin(nest.reductions)) {
    std::optional<int64_t> trips = getConstantTrips(loop);
    if (!trips || *trips == 0)
      return std::nullopt;
    capacity /= *trips;
  }
  if (getConstantTrips(nest.reductions.front()).value_or(INT64_MAX) <= capacity)
    return plan;
  if (capacity < 1 || !nest.canRunInBlocks())
    return std::nullopt;
  // Half the panel leaves room in the first cache for the other operands.
  plan.block = llvm::bit_floor<uint64_t>(std::max<int64_t>(capacity / 2, 1));
  return plan;
}

std::optional<Plan> CostModel::withPanel(const Tile &tile,
                                         memref::LoadOp load) {
  if (!tile.lane || nest.reductions.empty() ||
      !packsLikeArray(load.getType()) ||
      llvm::any_of(nest.buffers, [&](const auto &entry) {
        return entry.second.flat == load.getMemRef() && entry.second.isWritten;
      }))
    return std::nullopt;
  unsigned numJammed = 0;
  for (auto [dim, extent] : llvm::enumerate(tile.extents))
    numJammed += extent > 1 && dim != *tile.lane && nest.variesWith(load, dim);
  int64_t bits = getLaneBits(load.getType());
  if (nest.variesWith(load, *tile.lane))
    return numJammed != 0
               ? std::nullopt
               : fitIntoPanel({tile, load}, kPanelBytes * 8 / bits /
                                                tile.extents[*tile.lane]);

  Operation *product = findNarrowProduct(nest.reductions.back());
  Value factor = product ? findFactorOf(product, load) : nullptr;
  if (!machine.addsProductPairs || !factor || bits != 8 || numJammed > 1)
    return std::nullopt;
  return fitIntoPanel({tile, load, /*block=*/0, factor},
                      getWidenedStride(nest, tile, load));
}

/// A tile that ran down all the rows of a large input would defeat the
/// prefetchers.
int64_t CostModel::getStreamingBlock(const Tile &tile) {
  if (!tile.lane || nest.reductions.size() != 1 || !nest.canRunInBlocks())
    return 0;
  scf::ForOp loop = nest.reductions.front();
  for (memref::LoadOp load : nest.inputLoads) {
    if (!isFar(load) || nest.getSpacing(getIndexOf(load), load.getType(),
                                        *tile.lane) != Spacing::Adjacent)
      continue;
    std::optional<int64_t> trips = getConstantTrips(loop),
                           step = nest.getStep(getIndexOf(load),
                                               loop.getInductionVar());
    if (!trips || !step ||
        getTrips(loop) * std::abs(*step) * getLaneBits(load.getType()) >
            8 * kCacheBytes)
      return kStreams;
  }
  return 0;
}
