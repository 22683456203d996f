//===- Plan.h - The shape of a register tile ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_PLAN_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_PLAN_H

#include "Nest.h"

namespace mlir::md::outer {

/// What the cost model knows of the processor.
struct Machine {
  unsigned vectorBits, registers;
  /// It multiplies 16-bit lanes and adds neighbouring products, as one op.
  bool addsProductPairs;
  /// It has one op each for IEEE's maximum and minimum.
  bool hasExtrema;
};

/// The size of the stack buffer that an operand is copied to.
constexpr int64_t kPanelBytes = 32 * 1024;

/// LLVM may unroll a loop of up to so many trips, such as a window's.
constexpr int64_t kMaxUnrolledTrips = 4;

/// Neighbouring iterations that run together.
struct Tile {
  /// How many along each dimension.
  SmallVector<int64_t, 4> extents;
  /// The dimension that lies along vectors of up to `width` lanes.
  std::optional<unsigned> lane;
  int64_t width = 1;
  /// Whether narrow products are summed two iterations at a time.
  bool pairsProducts = false;
  /// Whether LLVM is to vectorize the inner loops.
  bool leavesLoopsToLLVM = false;

  /// The same tile with another extent in `dim`.
  Tile resized(unsigned dim, int64_t extent) const;
};

struct Plan {
  Tile tile;
  /// An input whose elements are first copied in the order that tiles read
  /// them.
  memref::LoadOp packed;
  /// If not 0, every tile gets this many iterations of the outermost reduction
  /// before any gets the next.
  int64_t block = 0;
  /// If not null, a factor of a narrow product that is the same in all lanes
  /// and comes from `packed`. The copy then holds its values, widened to 16
  /// bits.
  Value widened = nullptr;
};

/// How many elements of a widened factor the panel has for each of the jammed
/// iterations that `load` varies with.
int64_t getWidenedStride(Nest &nest, const Tile &tile, memref::LoadOp load);

/// The extents that cover a dimension: each as often as it fits into what the
/// ones before have left.
SmallVector<int64_t, 3> getCascade(Nest &nest, const Tile &tile, unsigned dim);

/// The best plan that obeys the band's hints. Nothing, with a reason, if there
/// is none, or none that was asked for or beats LLVM.
std::optional<Plan> choosePlan(Nest &nest, const Machine &machine,
                               bool mayUsePanel, std::string &reason);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_PLAN_H
