//===- Refusals.cpp - Noting loops that must not be claimed ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ParallelLoops.h"

#include "md/Dialect/MD/IR/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::md;

static bool assertsParallel(Operation *op) {
  return isa<LoopOpInterface>(op) &&
         llvm::any_of(getLoopDims(op),
                      [](const LoopDim &dim) { return dim.assertsParallel; });
}

/// Refuses the dimensions that `isSuspect` picks, unless the user has decided.
static void refuse(Operation *op, function_ref<bool(unsigned)> isSuspect) {
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  SmallVector<LoopAttr, 2> bags = getLoop(op).splitByDimension(dims.size());
  bool changed = false;
  for (auto [index, bag] : llvm::enumerate(bags)) {
    if (!dims[index].assertsParallel || bag.getParallel().has_value() ||
        bag.lookup(keys::kParallelAccesses) || !isSuspect(index))
      continue;
    bag = bag.set(keys::kParallel, BoolAttr::get(op->getContext(), false));
    changed = true;
  }
  if (changed)
    setMetadata(op, Family::Loop, LoopAttr::joinDimensions(bags));
}

DenseSet<Operation *> md::detail::findParallelLoops(Operation *root) {
  DenseSet<Operation *> loops;
  root->walk([&](Operation *op) {
    if (assertsParallel(op))
      loops.insert(op);
  });
  return loops;
}

static bool mayOverlap(Operation *loop) {
  llvm::MapVector<Value, bool> isWritten;
  loop->walk([&](AccessOpInterface op) {
    Access access = op.getAccess();
    isWritten[access.base] |= access.writes;
  });
  for (auto [buffer, written] : isWritten)
    for (Value other : llvm::make_first_range(isWritten))
      if (written && other != buffer && !areDistinctBuffers(buffer, other))
        return true;
  return false;
}

void md::detail::refuseIfBuffersMayOverlap(
    Operation *root, const DenseSet<Operation *> &trusted) {
  root->walk([&](Operation *op) {
    if (!trusted.contains(op) && assertsParallel(op) && mayOverlap(op))
      refuse(op, [](unsigned) { return true; });
  });
}

void md::detail::refuseVisibleDependences(Operation *root) {
  root->walk([&](LoopOpInterface loop) {
    // A loop that reduces says so itself, whatever becomes of it.
    if (assertsParallel(loop) && !getLoopDims(loop).front().inductionVar)
      refuse(loop,
             [&](unsigned dim) { return !loop.getDependence(dim).empty(); });
  });
}
