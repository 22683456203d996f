//===- RuntimeChecks.cpp - Checks that compiled code makes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RuntimeChecks.h"

#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Support/Capabilities.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::md;

static std::string describeFailure(Operation *op, StringRef problem) {
  std::string message;
  llvm::raw_string_ostream os(message);
  if (auto loc = op->getLoc()->findInstanceOf<FileLineColLoc>())
    os << loc.getFilename().getValue() << ':' << loc.getLine() << ':'
       << loc.getColumn() << ": ";
  os << '\'' << op->getName() << "': " << problem;
  return message;
}

namespace {
/// Upstream's `generate-runtime-verification`, which cannot be kept to the
/// checks that cost nothing inside a loop. It leaves every op in place, and the
/// checks touch no buffer.
struct AddRuntimeChecks
    : MetadataPass<PassWrapper<AddRuntimeChecks, OperationPass<>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AddRuntimeChecks)

  explicit AddRuntimeChecks(RuntimeChecks checks) : checks(checks) {}

  StringRef getArgument() const override { return "md-add-runtime-checks"; }

  void runOnOperation() override {
    SmallVector<RuntimeVerifiableOpInterface> ops;
    getOperation()->walk([&](RuntimeVerifiableOpInterface op) {
      if (checks == RuntimeChecks::Bounds ||
          op->getName().getDialectNamespace() == "linalg")
        ops.push_back(op);
    });
    for (RuntimeVerifiableOpInterface op : ops) {
      OpBuilder builder(op);
      compat::generateRuntimeVerification(op, builder, describeFailure);
    }
  }

  RuntimeChecks checks;
};
} // namespace

void md::detail::addRuntimeChecks(PassManager &passes, RuntimeChecks checks) {
  if (checks == RuntimeChecks::None)
    return;
  // Affine accesses have no checks of their own.
  if (checks == RuntimeChecks::Bounds)
    passes.addPass(createLowerAffinePass());
  passes.addPass(std::make_unique<AddRuntimeChecks>(checks));
}
