//===- Keeper.cpp - C API: the keeper and its audit -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Keeper.h"

#include "Checks.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::capi;

static_assert(static_cast<Fate>(MlirMDFateMoved) == Fate::Moved &&
              static_cast<Fate>(MlirMDFateMerged) == Fate::Merged &&
              static_cast<Fate>(MlirMDFateRescaled) == Fate::Rescaled &&
              static_cast<Fate>(MlirMDFateConsumed) == Fate::Consumed &&
              static_cast<Fate>(MlirMDFateErased) == Fate::Erased &&
              static_cast<Fate>(MlirMDFateDropped) == Fate::Dropped);

MlirLogicalResult mlirMDInstallKeeper(MlirPassManager passManager) {
  if (!Check(__func__).pointer(passManager.ptr, "passManager"))
    return mlirLogicalResultFailure();
  loadDialect(unwrap(passManager)->getContext());
  installKeeper(*unwrap(passManager));
  return mlirLogicalResultSuccess();
}

/// `text` without a `builtin.module(...)` that encloses all of it.
static StringRef removeAnchor(StringRef text) {
  StringRef inner = text.trim();
  if (!inner.consume_front(ModuleOp::getOperationName()) ||
      !(inner = inner.ltrim()).consume_front("(") || !inner.consume_back(")"))
    return text;
  int depth = 0;
  for (char c : inner)
    if ((depth += (c == '(') - (c == ')')) < 0)
      return text;
  return inner;
}

MlirLogicalResult mlirMDRunPipeline(MlirModule module, MlirStringRef pipeline) {
  if (!Check(__func__).handle(module, "module").string(pipeline, "pipeline") ||
      failed(verify(unwrap(module))))
    return mlirLogicalResultFailure();
  MLIRContext *context = unwrap(module).getContext();
  loadDialect(context);
  auto passes =
      PassManager::on<ModuleOp>(context, OpPassManager::Nesting::Implicit);
  installKeeper(passes);

  std::string problem;
  llvm::raw_string_ostream errors(problem);
  std::string text = removeAnchor(unwrap(pipeline)).trim().str();
  if (failed(parsePassPipeline(text, passes, errors)))
    return wrap(LogicalResult(emitError(UnknownLoc::get(context))
                              << "invalid pipeline: "
                              << StringRef(problem).rtrim()));
  endKeptPipeline(passes, context);
  return wrap(passes.run(unwrap(module)));
}

void mlirMDContextSetStrict(MlirContext context, bool strict) {
  if (Check(__func__).handle(context, "context"))
    loadDialect(unwrap(context))->getAuditOptions().strict = strict;
}

void mlirMDContextSetAuditCallback(MlirContext context,
                                   MlirMDAuditCallback callback,
                                   void *userData) {
  if (!Check(__func__).handle(context, "context"))
    return;
  AuditOptions &options = loadDialect(unwrap(context))->getAuditOptions();
  options.listener = nullptr;
  if (!callback)
    return;
  options.listener = [=](const AuditEvent &event) {
    MlirMDAuditEvent wrapped = {
        static_cast<MlirMDFate>(event.fate),
        wrap(event.loc),
        static_cast<MlirMDFamily>(event.family),
        wrap(getSpelling(event.family, event.item.getName())),
        wrap(event.item.getValue()),
        wrap(StringRef(event.pass)),
        wrap(StringRef(event.reason))};
    callback(&wrapped, userData);
  };
}
