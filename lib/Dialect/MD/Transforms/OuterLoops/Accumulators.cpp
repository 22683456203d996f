//===- Accumulators.cpp - Elements that stay in registers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

/// The most pairs of buffers that are compared at run time.
static constexpr size_t kMaxOverlapChecks = 16;

/// Whether two pure computations give the same value.
static bool areEqual(Value a, Value b, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 16;
  if (a == b)
    return true;
  Operation *x = a.getDefiningOp(), *y = b.getDefiningOp();
  return x && y && depth < kMaxDepth && x->getNumResults() == 1 &&
         x->getNumRegions() == 0 && isMemoryEffectFree(x) &&
         OperationEquivalence::isEquivalentTo(
             x, y,
             [&](Value p, Value q) {
               return success(areEqual(p, q, depth + 1));
             },
             nullptr, OperationEquivalence::IgnoreLocations);
}

scf::ForOp Nest::addCarried(scf::ForOp loop, ValueRange inits,
                            const NewYieldValuesFn &getNext) {
  DictionaryAttr attributes = loop->getDiscardableAttrDictionary();
  Value counter = loop.getInductionVar();
  parallelLoops.erase(counter);
  int64_t trips = expectedTrips.lookup(counter);
  expectedTrips.erase(counter);
  IRRewriter rewriter(loop);
  loop = cast<scf::ForOp>(*loop.replaceWithAdditionalYields(
      rewriter, inits, /*replaceInitOperandUsesInLoop=*/false, getNext));
  loop->setDiscardableAttrs(attributes);
  if (trips)
    expectedTrips[loop.getInductionVar()] = trips;
  return loop;
}

/// Carries the one element of `flat` that `loop` updates, if there is one, as a
/// value. Returns the loop that takes its place.
scf::ForOp Nest::promoteIn(scf::ForOp loop, Value flat) {
  SmallVector<Operation *> accesses;
  loop.walk([&](Operation *access) {
    if (llvm::is_contained(access->getOperands(), flat))
      accesses.push_back(access);
  });
  if (llvm::none_of(accesses, llvm::IsaPred<memref::StoreOp>))
    return loop;
  Value index = getIndexOf(accesses.front());
  if (!loop.isDefinedOutsideOfLoop(index) ||
      !llvm::all_of(accesses, [&](Operation *access) {
        return access->getParentOp() == loop &&
               areEqual(getIndexOf(access), index);
      }))
    return loop;

  // The element may not exist if the loop does not run, unless it is an output
  // of a linalg op.
  IRRewriter rewriter(op);
  auto structured = dyn_cast<linalg::LinalgOp>(band.getRoot());
  if (getConstantTrips(loop).value_or(0) == 0 &&
      !(structured &&
        llvm::all_of(structured.getDpsInitsMutable(), [&](OpOperand &output) {
          return structured.getMatchingIndexingMap(&output)
              .isProjectedPermutation();
        }))) {
    if (contains(loop.getLowerBound()) || contains(loop.getUpperBound()))
      return loop;
    assumptions.push_back(arith::CmpIOp::create(
        rewriter, loop.getLoc(), arith::CmpIPredicate::slt,
        loop.getLowerBound(), loop.getUpperBound()));
  }

  needsDistinctBuffers = true;
  Location loc = accesses.back()->getLoc();
  rewriter.setInsertionPoint(loop);
  Value first = memref::LoadOp::create(rewriter, loc, flat, index);
  auto forward = [&](OpBuilder &, Location, ArrayRef<BlockArgument> carried) {
    Value current = carried.front();
    for (Operation *access : accesses) {
      if (auto store = dyn_cast<memref::StoreOp>(access))
        current = store.getValue();
      else
        access->getResult(0).replaceAllUsesWith(current);
      access->erase();
    }
    return SmallVector<Value>{current};
  };
  loop = addCarried(loop, first, forward);
  rewriter.setInsertionPointAfter(loop);
  memref::StoreOp::create(rewriter, loc, loop.getResults().back(), flat, index);
  return loop;
}

LogicalResult Nest::promoteAccumulators() {
  SmallVector<scf::ForOp> loops;
  op.walk([&](scf::ForOp loop) { loops.push_back(loop); });
  for (scf::ForOp loop : loops)
    moveLoopInvariantCode(loop);
  moveLoopInvariantCode(op);
  // The copy of a linalg op has its reductions innermost, wherever they were.
  needsDistinctBuffers = isStructured() && !loops.empty();
  if (getOverlaps().size() > kMaxOverlapChecks)
    return failure(needsDistinctBuffers);
  hasOnlyReductions =
      !loops.empty() && llvm::all_of(*getBody(), [&](Operation &inner) {
        return &inner == loops.back() ? inner.getNumResults() == 0
                                      : isMemoryEffectFree(&inner);
      });
  for (scf::ForOp loop : loops)
    for (const Buffer &buffer : llvm::make_second_range(buffers))
      loop = promoteIn(loop, buffer.flat);
  findReductions();
  return success();
}

void Nest::findReductions() {
  SmallVector<scf::ForOp> chain;
  for (Block *block = getBody(); block;) {
    scf::ForOp only;
    for (Operation &inner : *block) {
      if (block != getBody() && isa<memref::StoreOp>(inner))
        return;
      if (inner.getNumRegions() == 0)
        continue;
      if (std::exchange(only, dyn_cast<scf::ForOp>(inner)) || !only ||
          !isZeroInteger(only.getLowerBound()) ||
          !isOneInteger(only.getStep()) || contains(only.getUpperBound()))
        return;
      chain.push_back(only);
    }
    block = only ? only.getBody() : nullptr;
  }
  reductions = std::move(chain);
}
