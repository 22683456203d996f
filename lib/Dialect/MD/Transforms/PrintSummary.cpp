//===- PrintSummary.cpp - Counting items by kind --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Facts.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace mlir::md {
#define GEN_PASS_DEF_PRINTSUMMARY
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct PrintSummary : MetadataPass<md::impl::PrintSummaryBase<PrintSummary>> {
  void runOnOperation() override {
    std::map<std::tuple<Family, std::string, Nature>, unsigned> counts;
    unsigned numItems = 0, numOps = 0;
    getOperation()->walk([&](Operation *op) {
      unsigned numBefore = numItems;
      auto count = [&](Family family, NamedAttribute item) {
        ++numItems;
        ++counts[{family, spellKey(family, item.getName()),
                  KindTable(op).getNature(family, item)}];
      };
      Metadata::of(op).forEach(count);
      forEachSignatureFact(op, [&](FactAttr facts) {
        for (NamedAttribute item : facts)
          count(Family::Fact, item);
        return facts;
      });
      numOps += numItems != numBefore;
    });

    // One write, so that passes on other threads cannot get in between.
    std::string text =
        llvm::formatv("md summary: {0} items on {1} ops\n", numItems, numOps);
    for (const auto &[kind, count] : counts) {
      const auto &[family, key, nature] = kind;
      text += llvm::formatv("{0,8} {1} {2} ({3})\n", count, getAttrName(family),
                            key, stringifyNature(nature));
    }
    llvm::errs() << text;
    markAllAnalysesPreserved();
  }
};
} // namespace
