//===- ParallelLoops.cpp - Loops that must not be claimed -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ParallelLoops.h"

#include "md/Analysis/Buffers.h"
#include "md/Analysis/Claims.h"
#include "md/Analysis/Independence.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Support/Capabilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

#define DEBUG_TYPE "md-keeper"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

bool ParallelLoopTracker::isParallelLoop(Operation *op) {
  return op->getNumRegions() != 0 && isa<LoopOpInterface>(op) &&
         llvm::any_of(getLoopDims(op), [](const LoopDim &dim) {
           return dim.assertsParallel && dim.inductionVar;
         });
}

/// The origins of the buffers from outside `loop` that it may write.
static SetVector<Value> findWrittenBuffers(Operation *loop) {
  SetVector<Value> written, origins;
  loop->walk([&](Operation *op) {
    auto effects = dyn_cast<MemoryEffectOpInterface>(op);
    if (!effects && op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
      return;
    for (Value operand : op->getOperands())
      if (isa<BaseMemRefType, PtrLikeTypeInterface>(operand.getType()) &&
          (!effects || effects.getEffectOnValue<MemoryEffects::Write>(operand)))
        written.insert(operand);
  });
  for (Value buffer : written)
    for (Value origin : getBufferOrigins(buffer))
      if (!loop->isAncestor(origin.getParentRegion()->getParentOp()))
        origins.insert(origin);
  return origins;
}

void ParallelLoopTracker::watch(Operation *loop, Watcher &watcher) {
  auto &buffers = writtenBuffers[watcher.watch(loop)];
  if (auto op = dyn_cast<DestinationStyleOpInterface>(loop);
      op && op.getNumDpsInits() != 0)
    return;
  buffers.emplace();
  for (Value origin : findWrittenBuffers(loop))
    buffers->push_back(watcher.watch(origin));
}

bool ParallelLoopTracker::writesNewBuffer(Operation *loop,
                                          ArrayRef<Token> known,
                                          const PassAccount &pass) const {
  return llvm::any_of(findWrittenBuffers(loop), [&](Value origin) {
    // The address of a global is the same wherever it is taken.
    Operation *op = origin.getDefiningOp();
    if (op && op->getNumOperands() == 0 && isMemoryEffectFree(op))
      return false;
    return llvm::none_of(pass.tokens.getTokensOn(origin), [&](Token token) {
      return llvm::is_contained(known, token);
    });
  });
}

void ParallelLoopTracker::refuseUnproven(const PassAccount &pass) const {
  for (Operation *loop : pass.snapshot.getCurrentOps()) {
    if (loop == pass.root || !isParallelLoop(loop))
      continue;
    bool isSuspect = pass.traits.assumesDistinctBuffers;
    for (Token token : pass.tokens.getTokensOn(loop))
      if (auto former = writtenBuffers.find(token);
          former != writtenBuffers.end())
        isSuspect =
            former->second && writesNewBuffer(loop, *former->second, pass);
    // Each dimension is proved with those around it fixed, which a later pass
    // may reorder, so one doubt refuses them all.
    auto dims = llvm::seq<unsigned>(getLoopDims(loop).size());
    if (!isSuspect || llvm::all_of(dims, [&](unsigned dim) {
          return isProvablyIndependent(loop, dim);
        }))
      continue;
    LDBG() << "refusing the loop at " << loop->getLoc() << " a claim";
    for (unsigned dim : dims)
      refuseDerivedClaim(loop, dim);
  }
}

void md::detail::refuseVisibleDependences(Operation *root) {
  root->walk([&](LoopOpInterface loop) {
    // A loop that reduces says so itself, whatever becomes of it.
    for (auto [index, dim] : llvm::enumerate(loop.getLoopDims()))
      if (dim.assertsParallel && !dim.inductionVar &&
          !loop.getDependence(index).empty())
        refuseDerivedClaim(loop, index);
  });
}
