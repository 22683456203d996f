//===- Views.cpp - The passes that show a profile -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Profile/Views.h"

#include "ProfilePass.h"
#include "md/Support/Output.h"

namespace mlir::md {
#define GEN_PASS_DEF_PROFILEGRAPH
#define GEN_PASS_DEF_PROFILEREPORT
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct ProfileReportPass
    : MetadataPass<md::impl::ProfileReportBase<ProfileReportPass>> {
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    if (failed(writeOutput(getArgument(), output, [&](raw_ostream &os) {
          return printProfileReport(getOperation(), top, os);
        })))
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};

struct ProfileGraphPass
    : MetadataPass<md::impl::ProfileGraphBase<ProfileGraphPass>> {
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    if (failed(writeOutput(getArgument(), output, [&](raw_ostream &os) {
          return printProfileGraph(getOperation(), function, os);
        })))
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace
