//===- DeriveParallel.cpp - Claims from parallel ops ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Withhold.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"

namespace mlir::md {
#define GEN_PASS_DEF_DERIVEPARALLEL
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct DeriveParallel
    : MetadataPass<md::impl::DeriveParallelBase<DeriveParallel>> {
  using WithPassTraits::WithPassTraits;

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
      std::optional<Claim> claim = getClaim(loop, dim);
      bool isDerived = derive && claim && !bag.getParallel().has_value() &&
                       claim->origin == ClaimOrigin::Derived;
      if (!isDerived && bag.getParallel() != true)
        continue;
      if (!claim->isTrusted())
        bag = md::detail::withhold(*claim, bag, getArgument(), log);
      else if (isDerived)
        bag = bag.set(keys::kParallel,
                      StringAttr::get(&getContext(), kDerivedClaim));
    }
    setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
  }
};
} // namespace
