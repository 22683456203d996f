//===- PrintPassTraits.cpp - What the keeper assumes of each pass ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Registration.h"
#include "md/Dialect/MD/Transforms/Passes.h"

namespace mlir::md {
#define GEN_PASS_DEF_PRINTPASSTRAITS
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

static void print(raw_ostream &os, const PassTraits &traits) {
  Preserved preserved = traits.getPreserved();
  const std::pair<bool, StringRef> words[] = {
      {covers(preserved, Preserved::Values), "values"},
      {covers(preserved, Preserved::Addresses), "addresses"},
      {covers(preserved, Preserved::IterationOrder), "iteration-order"},
      {covers(preserved, Preserved::Scopes), "scopes"},
      {traits.keepsTripCounts, "trip-counts"},
      {traits.keepsGuards || traits.isLowering, "guards"},
      {traits.keepsDimensions || traits.isLowering, "dimensions"},
      {traits.isLowering, "lowering"},
      {traits.mergesEqualOps, "merges-equal-ops"},
      {traits.assumesDistinctBuffers, "parallelizes"},
      {traits.makesParallelLoops, "makes-parallel-loops"},
      {traits.distributesLoops, "distributes-loops"},
      {traits.hidesAssertions, "hides-assertions"},
      {!traits.deadEnd.empty(), "dead-end"},
      {traits.managesMetadata, "manages-metadata"}};
  for (auto [holds, word] : words)
    if (holds)
      os << ' ' << word;
}

namespace {
struct PrintPassTraits
    : MetadataPass<md::impl::PrintPassTraitsBase<PrintPassTraits>> {
  void runOnOperation() override {
    PassTraitsRegistry upstream;
    addUpstreamPassTraits(upstream);
    auto passes = upstream.list();
    llvm::sort(passes, llvm::less_first());
    for (const auto &[argument, traits] : passes) {
      print(llvm::outs() << argument << ':', traits);
      llvm::outs() << '\n';
    }
    llvm::outs().flush();
    markAllAnalysesPreserved();
  }
};
} // namespace
