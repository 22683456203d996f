//===- DeriveParallel.cpp - Claims from parallel ops ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "Withhold.h"

namespace mlir::md {
#define GEN_PASS_DEF_DERIVEPARALLEL
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct DeriveParallel : md::impl::DeriveParallelBase<DeriveParallel> {
  using Base::Base;

  void runOnOperation() override {
    AuditLog log(&getContext());
    getOperation()->walk<WalkOrder::PreOrder>(
        [&](LoopOpInterface loop) { visit(loop, log); });
    if (failed(log.emit()))
      signalPassFailure();
  }

  void visit(LoopOpInterface loop, AuditLog &log) {
    SmallVector<LoopDim, 2> dims = loop.getLoopDims();
    if (dims.empty())
      return;
    SmallVector<LoopAttr, 2> bags = getLoop(loop).splitByDimension(dims.size());
    for (auto [dim, bag] : llvm::enumerate(bags)) {
      bool isDerived = derive && dims[dim].assertsParallel &&
                       !bag.getParallel().has_value() &&
                       !bag.lookup(keys::kParallelAccesses);
      if (!isDerived && bag.getParallel() != true)
        continue;
      if (StringRef reason = loop.getDependence(dim); !reason.empty())
        bag = md::detail::withhold(loop.getLoc(), dim, dims.size(), bag,
                                   {reason.str()}, getArgument(), log);
      else if (isDerived)
        bag = bag.set(keys::kParallel,
                      StringAttr::get(&getContext(), kDerivedClaim));
    }
    setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
  }
};
} // namespace
