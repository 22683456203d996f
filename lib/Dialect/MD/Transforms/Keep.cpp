//===- Keep.cpp - A pipeline with the keeper around it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::md {
#define GEN_PASS_DEF_KEEP
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct Keep : MetadataPass<md::impl::KeepBase<Keep>> {
  using WithPassTraits::WithPassTraits;

  LogicalResult parse(OpPassManager &pipeline, raw_ostream &errors) const {
    pipeline.setNesting(OpPassManager::Nesting::Implicit);
    return parsePassPipeline(pipelineText, pipeline, errors);
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<MDDialect>();
    // `initialize` reports a pipeline that does not parse.
    if (OpPassManager pipeline; succeeded(parse(pipeline, llvm::nulls())))
      pipeline.getDependentDialects(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    AuditOptions::get(context).audit |= audit;
    AuditOptions::get(context).strict |= strict;
    std::string message;
    llvm::raw_string_ostream errors(message);
    if (OpPassManager pipeline; failed(parse(pipeline, errors)))
      return emitError(UnknownLoc::get(context))
             << "--md-keep: " << StringRef(message).rtrim();
    return WithPassTraits::initialize(context);
  }

  void runOnOperation() override {
    Operation *op = getOperation();
    OpPassManager pipeline(op->getName());
    if (failed(parse(pipeline, llvm::errs())))
      return signalPassFailure();
    endKeptPipeline(pipeline, &getContext());
    if (failed(runWithKeeper(pipeline, op,
                             [&] { return runPipeline(pipeline, op); })))
      signalPassFailure();
  }
};
} // namespace
