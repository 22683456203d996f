//===- Counts.h - How often code ran, judging by md.prof ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_COUNTS_H
#define MD_LIB_PROFILE_COUNTS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::md::profile {

using OptionalCount = std::optional<uint64_t>;

/// The measured weights of `op`; none if it has none, or only a guess.
ArrayRef<uint64_t> getMeasuredWeights(Operation *op);

/// The count of each block of a function, from its entry count and weights.
class BlockCounts {
public:
  explicit BlockCounts(FunctionOpInterface function);

  OptionalCount get(Block *block) const;

  /// How often `terminator` went to its successor `index`.
  OptionalCount getEdge(Operation *terminator, unsigned index) const;

  /// How often the body of the structured `loop` ran.
  OptionalCount getIterations(Operation *loop) const;

  /// The ops that ran in the function, each as often as its block.
  uint64_t getOpsRun() const { return opsRun; }

private:
  void computeRegions(Operation *op);
  void compute(Region &region, OptionalCount entries);

  DenseMap<Block *, uint64_t> counts;
  uint64_t opsRun = 0;
};

/// A loop, structured or made of blocks, with its counts.
struct CountedLoop {
  /// The loop op, or the terminator of the header.
  Operation *op;
  /// For a loop of blocks.
  SmallVector<Operation *, 2> latches;
  uint64_t entries, iterations;
};

/// The loops of `function` whose counts are known, outer before inner.
SmallVector<CountedLoop> getCountedLoops(FunctionOpInterface function,
                                         const BlockCounts &counts);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_COUNTS_H
