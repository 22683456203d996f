//===- LoopBody.h - The accesses of one loop, described -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_ANALYSIS_LOOPBODY_H
#define MD_ANALYSIS_LOOPBODY_H

#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "llvm/ADT/SetVector.h"

#include <vector>

namespace mlir::md {

/// The map that `op` applies to its operands, or null if it does something
/// else.
inline AffineMap getAppliedMap(Operation *op) {
  return op->getName().getStringRef() == "affine.apply"
             ? op->getAttrOfType<AffineMapAttr>("map").getValue()
             : AffineMap();
}

/// How a value changes from one iteration of the loop to the next.
struct Variation {
  /// By this much, if that is a constant.
  std::optional<int64_t> step = 0;
  /// It is computed from the iteration's number, or from what LLVM may find to
  /// be such a number.
  bool followsIteration = false;
  /// It is computed from data that differs between iterations.
  bool followsData = false;
  /// It also changes within an iteration, with an inner loop.
  bool followsInnerLoop = false;

  bool isInvariant() const { return !followsIteration && !followsData; }
  static Variation unknown() { return {std::nullopt, true, true, true}; }
};

/// Where in the body an op is.
struct Place {
  /// Ops of one stage may run in any order; stages run in turn.
  unsigned stage = 0;
  /// An inner loop runs it several times.
  bool repeats = false;
  /// The outermost inner loop around it that is not parallel, or null.
  const void *sequentialLoop = nullptr;
};

/// A load or store in the body.
struct BodyAccess : Access {
  Operation *op;
  Place place;
  /// The subscripts, each as a value plus a constant.
  SmallVector<std::pair<Value, int64_t>, 2> subscripts;
  /// That of the address, with its step in elements.
  Variation variation;
  /// Its buffer is known to be allocated outside the loop.
  bool isOutside;
};

/// The memory accesses in one dimension of a loop op, or in a loop of blocks,
/// in the order of the program. Inner loops must have their access groups.
class LoopBody {
public:
  LoopBody(Operation *loop, unsigned dim);
  LoopBody(Block *header, const BackEdges &edges);

  ArrayRef<BodyAccess> getAccesses() const { return accesses; }

  /// The ops that touch memory, but are no plain load or store.
  ArrayRef<Operation *> getOtherEffects() const { return otherEffects; }

  bool contains(Operation *op) const { return ops.contains(op); }
  Variation getVariation(Value value) const;

private:
  void visit(Operation *op, Place place);
  void visitRegions(Operation *op, Place place);
  void visitAccess(AccessOpInterface op, Place place);
  void visitHeader(Block *header, const BackEdges &edges, bool isInner);
  Variation computeVariation(Operation *op) const;
  Variation computeVariation(AffineExpr expr, unsigned numDims,
                             ValueRange operands) const;
  Variation computeAddress(const Access &access) const;
  bool mayBeForwarded(const BodyAccess &load) const;

  std::vector<BodyAccess> accesses;
  SmallVector<Operation *> otherEffects;
  DenseSet<Operation *> ops;
  /// For each value that the loop defines.
  DenseMap<Value, Variation> variations;
  /// The roots of the buffers that the ops so far write.
  SetVector<Value> writtenBuffers;
};

} // namespace mlir::md

#endif // MD_ANALYSIS_LOOPBODY_H
