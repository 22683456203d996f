//===- Nest.h - A band and its body, in one plain form --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_NEST_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_NEST_H

#include "Band.h"
#include "Buffer.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::md::outer {

/// A set of a band's dimensions, one bit for each.
using DimSet = unsigned;

/// How the lanes of a vector lie in memory.
enum class Spacing { Same, Adjacent, EveryOther, Scattered };

/// A trial copy of a band, which stands before it until it is kept or
/// destroyed. Whatever dialect the band was in, the copy is one `scf.parallel`
/// that counts from 0 by 1. It holds `scf.for`, `scf.if`, pure scalar ops, and
/// loads and stores of flat buffers. What does not vary is computed before it.
class Nest {
public:
  /// Null, with the reason in `band.obstacle`, if the band has no such form.
  static std::unique_ptr<Nest> create(Band &band);
  ~Nest();

  /// Erases the copy, and leaves what was built around it in its place.
  void keepSurroundings();

  const Band &band;
  scf::ParallelOp op;
  /// By the source.
  llvm::MapVector<Value, Buffer> buffers;
  /// What must hold at run time, for the copy to do what the band does.
  SmallVector<Value> assumptions;
  /// Whether a written buffer must also overlap no other.
  bool needsDistinctBuffers = false;
  /// The loops inside, outermost first, if they are perfectly nested and count
  /// from 0 by 1 to fixed bounds, as the reductions of a linalg op do. And the
  /// loads in the innermost whose addresses depend on no data.
  SmallVector<scf::ForOp> reductions;
  SmallVector<memref::LoadOp> inputLoads;
  /// The loops inside that have a claim of their own, by induction variable.
  DenseSet<Value> parallelLoops;
  /// What a profile or a bound says of the trips, by induction variable.
  DenseMap<Value, int64_t> expectedTrips;

  Block *getBody() { return op.getBody(); }
  unsigned getNumDims() const { return band.dims.size(); }
  Value getSize(unsigned dim) { return op.getUpperBound()[dim]; }
  bool isStructured() const;
  bool contains(Value value) const;

  /// The pairs of a written buffer and another that may overlap it.
  SmallVector<std::pair<const Buffer *, const Buffer *>> getOverlaps() const;

  /// Keeps in a register each element that an inner loop updates in memory.
  /// Fails if the copy needs more checks for overlap than are worth making.
  LogicalResult promoteAccumulators();

  /// If `reductions` find only a floating-point maximum or minimum, has them
  /// compare its bits as integers. Returns whether they do.
  bool compareExtremumAsIntegers();

  /// Whether the body only updates memory in `reductions`, so that it can be
  /// run once for each part of the outermost.
  bool canRunInBlocks() const { return hasOnlyReductions; }

  /// Finds what the queries below answer. Call it after changing the body.
  void analyze();

  /// The dimensions along which `value` may change.
  DimSet getDims(Value value) const { return dimsOf.lookup(value); }
  bool variesWith(Value value, unsigned dim) const {
    return getDims(value) >> dim & 1;
  }
  /// The dimensions whose iterations do not all take the same path.
  DimSet getDivergentDims() const { return divergent; }
  /// Whether it is computed from induction variables and outside values alone.
  bool isIndexArithmetic(Value value) const;
  /// By how much `value` grows with an induction variable, if by a constant.
  std::optional<int64_t> getStep(Value value, Value inductionVar);
  std::optional<int64_t> getStep(Value value, unsigned dim) {
    return getStep(value, getBody()->getArgument(dim));
  }
  Spacing getSpacing(Value index, Type element, unsigned lane);

private:
  explicit Nest(const Band &band) : band(band) {}
  scf::ForOp promoteIn(scf::ForOp loop, Value flat);
  scf::ForOp addCarried(scf::ForOp loop, ValueRange inits,
                        const NewYieldValuesFn &getNext);
  void findReductions();

  scf::ExecuteRegionOp holder;
  bool hasOnlyReductions = false;
  DenseMap<Value, DimSet> dimsOf;
  DenseSet<Value> data;
  DimSet divergent = 0;
  DenseMap<std::pair<Value, Value>, std::optional<int64_t>> steps;
};

/// The trips of `loop`, if they are constant.
std::optional<int64_t> getConstantTrips(scf::ForOp loop);

/// The width that a value of `type` has in a vector, or 0 if it has none.
unsigned getLaneBits(Type type);

/// Whether a vector of these lies in memory as an array of them does.
bool packsLikeArray(Type element);

/// The subscript of a load or a store of a flat buffer.
inline Value getIndexOf(Operation *access) {
  return access->getOperands().back();
}

/// Whether an op that is given vectors does to each lane what it does to
/// scalars.
bool takesVectors(Operation *op);

/// Whether `block` or a block in it has a store.
bool hasStores(Block *block);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_NEST_H
