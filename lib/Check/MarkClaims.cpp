//===- MarkClaims.cpp - Writing down the claims of loops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A claim travels to the latch as it always does, in the bag. So does the index
// of its description, since a latch no longer knows its op or its dimension.

#include "Plan.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

Statement check::describeClaim(Operation *loop, unsigned dim, StringRef key) {
  SmallVector<LoopDim, 2> dims = getLoopDims(loop);
  Statement statement = {loop->getLoc(), key.str(), "two iterations",
                         "to withdraw the claim, "};
  std::string refusal = "parallel = false";
  if (dims.size() > 1) {
    statement.problem += " of dimension " + std::to_string(dim);
    refusal = "dim." + std::to_string(dim) + " = <" + refusal + ">";
  }
  statement.problem += " access the same memory, and one writes it";
  if (key == "parallel" &&
      (dims.size() > 1 || (!dims.empty() && dims[dim].assertsParallel)))
    statement.withdrawal += "write md.loop = #md.loop<" + refusal + ">";
  else
    statement.withdrawal += "remove " + key.str() + " from its md.loop";
  return statement;
}

/// Unlike `--md-derive-parallel`, this withholds no claim that looks false.
static void markLoop(Operation *loop, Plan &plan) {
  SmallVector<LoopDim, 2> dims = getLoopDims(loop);
  if (dims.empty())
    return;
  Builder builder(loop->getContext());
  auto forLoop = dyn_cast<scf::ForOp>(loop);
  SmallVector<LoopAttr, 2> bags = getLoop(loop).splitByDimension(dims.size());
  for (auto [index, dim, bag] : llvm::enumerate(dims, bags)) {
    bool hasGroups = static_cast<bool>(bag.lookup(keys::kParallelAccesses));
    bool isClaimed = bag.getParallel().value_or(
        plan.derivesClaims && dim.assertsParallel && !hasGroups);
    auto model = dyn_cast<LoopOpInterface>(loop);
    if (isClaimed && !dim.assertsParallel && model &&
        !model.getDependence(index).empty()) {
      plan.listUnchecked(loop->getLoc(), "parallel",
                         "md ignores it on dimension " + Twine(index) +
                             ", since " + model.getDependence(index));
      bag = bag.erase(keys::kParallel);
      continue;
    }
    if (!isClaimed && !hasGroups)
      continue;
    if (isClaimed && !bag.getParallel())
      bag = bag.set(keys::kParallel, builder.getStringAttr(kDerivedClaim));
    bag = bag.set(kClaimKey, builder.getI32IntegerAttr(plan.claims.size()));
    plan.claims.push_back(
        {describeClaim(loop, index,
                       isClaimed ? "parallel" : "parallel_accesses"),
         dim.inductionVar || dim.step,
         forLoop && compat::comparesUnsigned(forLoop)});
  }
  setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
}

void check::markClaims(ModuleOp module, Plan &plan) {
  module.walk([&](Operation *op) {
    if (auto function =
            dyn_cast_if_present<FunctionOpInterface>(op->getParentOp());
        function && function.getName().starts_with(kProvenNestPrefix))
      return;
    // A wrapped loop is still there after lowering.
    if (op != module && isLoop(op) && !isa<LoopWrapperOpInterface>(op) &&
        !isa<LoopWrapperOpInterface>(op->getParentOp()))
      markLoop(op, plan);
  });
}
