//===- CostModel.h - What a register tile would cost ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_COSTMODEL_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_COSTMODEL_H

#include "Plan.h"

namespace mlir::md::outer {

/// Rows this far apart are not prefetched as one.
constexpr int64_t kFarBytes = 512;
/// How many far-apart rows the hardware can prefetch along at once.
constexpr int64_t kStreams = 16;

/// Counts the instructions that a whole nest takes.
class CostModel {
public:
  CostModel(Nest &nest, const Machine &machine);

  /// How many of the widest values fit into a register.
  int64_t getNaturalWidth() const {
    return llvm::bit_floor(std::max(machine.vectorBits / widestBits, 1U));
  }
  /// Whether vectors can hold all the types in the body.
  bool canUseLanes() const { return hasLaneTypes; }
  /// Known, or else expected.
  double getTrips(unsigned dim);

  /// If LLVM vectorizes what it can, or only the loops inside the band.
  double getCostWithLLVM();
  double getCostOfScalarNestWithLLVM();
  double getCost(const Plan &plan);
  /// Whether the innermost loops have their values in registers.
  bool fits(const Plan &plan);
  /// The plan that packs `load`, if it can be packed.
  std::optional<Plan> withPanel(const Tile &tile, memref::LoadOp load);
  /// `Plan::block` for a plan that packs nothing.
  int64_t getStreamingBlock(const Tile &tile);

private:
  std::optional<Plan> fitIntoPanel(Plan plan, int64_t capacity);
  double getTrips(scf::ForOp loop);
  double getCopies(Value value, const Tile &tile);
  int64_t getLanes(Value value, const Tile &tile);
  bool isFar(memref::LoadOp load);
  std::optional<double> getRowCost(memref::LoadOp load, const Tile &tile,
                                   int64_t lanes);
  double getAccessCost(Operation *op, Type element, const Tile &tile);
  double getOpCost(Operation *op, const Tile &tile);
  double getLatency(scf::ForOp loop);
  double getLLVMWidth(scf::ForOp loop);
  unsigned getLastDim();
  double getFrequency(Operation *op, const Tile &tile);
  double getBlockCost(Block *block, const Tile &tile);
  double getCoverCost(const Tile &tile, unsigned dim,
                      function_ref<double(const Tile &)> getTileCost,
                      DimSet dims);

  Nest &nest;
  const Machine &machine;
  unsigned widestBits = 8;
  bool hasLaneTypes = true, hasOverlaps = false;
  /// The ops that give the same throughout the inner loop that holds them.
  DenseSet<Operation *> hoisted;
  /// What is being costed: a plan with this input packed, or LLVM's own code.
  memref::LoadOp packed;
  bool isLLVM = false;
};

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_COSTMODEL_H
