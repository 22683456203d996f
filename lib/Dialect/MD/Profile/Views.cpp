//===- Views.cpp - The passes that show a profile -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/Profile/Views.h"

#include "ProfilePass.h"
#include "llvm/Support/Error.h"

namespace mlir::md {
#define GEN_PASS_DEF_PROFILEGRAPH
#define GEN_PASS_DEF_PROFILEREPORT
#include "Dialect/MD/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

/// Writes what `print` gives, or after a failure nothing.
static LogicalResult
writeView(Location loc, StringRef path,
          function_ref<LogicalResult(raw_ostream &)> print) {
  std::string text;
  llvm::raw_string_ostream buffer(text);
  if (failed(print(buffer)))
    return failure();
  if (llvm::Error error = llvm::writeToOutput(path, [&](raw_ostream &os) {
        os << text;
        os.flush();
        return llvm::Error::success();
      }))
    return emitError(loc) << "cannot write "
                          << llvm::toString(std::move(error));
  return success();
}

namespace {
struct ProfileReportPass : profile::ProfilePass<md::impl::ProfileReportBase<ProfileReportPass>> {
  using ProfilePass::ProfilePass;

  void runOnOperation() override {
    if (failed(writeView(getOperation().getLoc(), output, [&](raw_ostream &os) {
          return printProfileReport(getOperation(), top, os);
        })))
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};

struct ProfileGraphPass : profile::ProfilePass<md::impl::ProfileGraphBase<ProfileGraphPass>> {
  using ProfilePass::ProfilePass;

  void runOnOperation() override {
    if (failed(writeView(getOperation().getLoc(), output, [&](raw_ostream &os) {
          return printProfileGraph(getOperation(), function, os);
        })))
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace
