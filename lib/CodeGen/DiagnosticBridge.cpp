//===- DiagnosticBridge.cpp - LLVM's diagnostics as MLIR's ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DiagnosticBridge.h"

#include "Explain/LoopObserver.h"
#include "md/CodeGen/Marks/Tracking.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::DiagnosticBridge;
using md::detail::LoopObserver;

namespace {
/// The base class answers for `-pass-remarks` and its kin.
struct Handler : llvm::DiagnosticHandler {
  Handler(MLIRContext *context, LoopObserver *observer, bool &hasFailed)
      : context(context), observer(observer), hasFailed(hasFailed) {}

  bool observes(StringRef pass) const {
    return observer && LoopObserver::wantsRemarksOf(pass);
  }
  bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return observes(pass) || DiagnosticHandler::isAnalysisRemarkEnabled(pass);
  }
  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return observes(pass) || DiagnosticHandler::isMissedOptRemarkEnabled(pass);
  }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return observes(pass) || DiagnosticHandler::isPassedOptRemarkEnabled(pass);
  }
  bool isAnyRemarkEnabled() const override {
    return observer || DiagnosticHandler::isAnyRemarkEnabled();
  }

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override;
  void handleRemark(const llvm::DiagnosticInfoOptimizationBase &remark);
  void emit(Location loc, llvm::DiagnosticSeverity severity,
            const Twine &message);
  Location getLocation(StringRef file, unsigned line, unsigned column) const {
    if (line == 0)
      return UnknownLoc::get(context);
    return FileLineColLoc::get(context, file, line, column);
  }
  Location getLocation(const llvm::DILocation *position);

  MLIRContext *context;
  LoopObserver *observer;
  bool &hasFailed;
  DenseMap<const llvm::DIFile *, StringAttr> paths;
};
} // namespace

Location Handler::getLocation(const llvm::DILocation *position) {
  if (!position || position->getLine() == 0)
    return UnknownLoc::get(context);
  StringAttr &path = paths[position->getFile()];
  if (!path)
    path = StringAttr::get(context, getSourcePath(*position));
  return FileLineColLoc::get(path, position->getLine(), position->getColumn());
}

void Handler::emit(Location loc, llvm::DiagnosticSeverity severity,
                   const Twine &message) {
  hasFailed |= severity == llvm::DS_Error;
  if (severity == llvm::DS_Error)
    emitError(loc, message);
  else if (severity == llvm::DS_Warning)
    emitWarning(loc, message);
  else
    emitRemark(loc, message);
}

void Handler::handleRemark(const llvm::DiagnosticInfoOptimizationBase &remark) {
  if (observer)
    observer->noteRemark(remark);
  StringRef pass = remark.getPassName();
  bool isWanted =
      remark.isPassed()   ? DiagnosticHandler::isPassedOptRemarkEnabled(pass)
      : remark.isMissed() ? DiagnosticHandler::isMissedOptRemarkEnabled(pass)
                          : DiagnosticHandler::isAnalysisRemarkEnabled(pass);
  llvm::DiagnosticLocation position = remark.getLocation();
  Location loc = position.isValid()
                     ? getLocation(position.getRelativePath(),
                                   position.getLine(), position.getColumn())
                     : UnknownLoc::get(context);
  if (remark.getSeverity() == llvm::DS_Remark) {
    if (isWanted)
      emit(loc, llvm::DS_Remark, remark.getMsg());
  } else if (pass != "transform-warning") {
    emit(loc, remark.getSeverity(), remark.getMsg());
  } else if (!observer) {
    emit(loc, llvm::DS_Warning,
         StringRef(remark.getMsg()).split(':').first + " in @" +
             remark.getFunction().getName() +
             " despite a hint; --explain says why");
  }
}

bool Handler::handleDiagnostics(const llvm::DiagnosticInfo &info) {
  if (const auto *loss = dyn_cast<MarkLoss>(&info)) {
    emit(getLocation(loss->location),
         AuditOptions::get(context).strict ? llvm::DS_Error : llvm::DS_Warning,
         loss->getMessage());
  } else if (const auto *remark =
                 dyn_cast<llvm::DiagnosticInfoIROptimization>(&info)) {
    handleRemark(*remark);
  } else if (const auto *remark =
                 dyn_cast<llvm::DiagnosticInfoMIROptimization>(&info)) {
    handleRemark(*remark);
  } else {
    std::string message;
    llvm::raw_string_ostream os(message);
    llvm::DiagnosticPrinterRawOStream printer(os);
    info.print(printer);
    emit(UnknownLoc::get(context), info.getSeverity(),
         StringRef(message).rtrim());
  }
  return true;
}

DiagnosticBridge::DiagnosticBridge(llvm::LLVMContext &from, MLIRContext *to,
                                   LoopObserver *observer)
    : llvmContext(from), previous(from.getDiagnosticHandler()) {
  from.setDiagnosticHandler(std::make_unique<Handler>(to, observer, hasFailed));
}

DiagnosticBridge::~DiagnosticBridge() {
  llvmContext.setDiagnosticHandler(std::move(previous));
}
