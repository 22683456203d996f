//===- Export.cpp - Export, with LLVM's verdict located -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/LLVMIR/Export.h"

#include "Dialect/MD/IR/Audit.h"
#include "Dialect/MD/IR/Metadata.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::md;

static std::unique_ptr<llvm::Module>
translateUnverified(Operation *module, llvm::LLVMContext &llvmContext,
                    StringRef name) {
  // An attribute on the module has our hook run before any other dialect's.
  MLIRContext *context = module->getContext();
  StringRef attach = getAttrName(Family::Attach);
  bool addsAttr =
      context->getLoadedDialect<MDDialect>() && !module->hasAttr(attach);
  if (addsAttr)
    module->setDiscardableAttr(attach, AttachAttr::getEmpty(context));
  std::unique_ptr<llvm::Module> result = translateModuleToLLVMIR(
      module, llvmContext, name, /*disableVerification=*/true);
  if (addsAttr)
    module->removeDiscardableAttr(attach);
  return result;
}

/// What LLVM's verifier has against `module`; empty if nothing.
static std::string getComplaint(const llvm::Module &module) {
  std::string complaint;
  llvm::raw_string_ostream os(complaint);
  // The verifier takes the layout of some kinds on trust, and crashes on
  // others.
  llvm::CrashRecoveryContext::Enable();
  bool survived = llvm::CrashRecoveryContext().RunSafely(
      [&] { llvm::verifyModule(module, &os); });
  llvm::CrashRecoveryContext::Disable();
  if (!survived && complaint.empty())
    return "the node does not have the layout that its kind needs";
  return StringRef(complaint).rtrim().str();
}

namespace {
struct Item {
  Operation *op;
  Family family;
  NamedAttribute item;
};
} // namespace

/// The first item that makes LLVM reject `module`, a copy that this may change.
static std::optional<Item> findRejectedItem(Operation *module) {
  std::vector<Item> items;
  module->walk([&](Operation *op) {
    Metadata::of(op).forEach([&](Family family, NamedAttribute item) {
      items.push_back({op, family, item});
    });
  });
  if (items.empty())
    return std::nullopt;

  // The first translation has said all that these would.
  MLIRContext *context = module->getContext();
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  llvm::SaveAndRestore quiet(AuditOptions::get(context), AuditOptions());
  auto isAcceptedUpTo = [&](size_t count) {
    for (const Item &item : items)
      Metadata().applyTo(item.op);
    for (const Item &item : ArrayRef(items).take_front(count)) {
      Metadata metadata = Metadata::of(item.op);
      metadata.setItem(item.family, item.item.getName(), item.item.getValue());
      metadata.applyTo(item.op);
    }
    llvm::LLVMContext llvmContext;
    auto translated = translateUnverified(module, llvmContext, "");
    return translated && getComplaint(*translated).empty();
  };
  size_t rejected = *llvm::partition_point(llvm::seq<size_t>(0, items.size()),
                                           isAcceptedUpTo);
  if (rejected == 0)
    return std::nullopt;
  return items[rejected - 1];
}

std::unique_ptr<llvm::Module> md::exportToLLVMIR(Operation *module,
                                                 llvm::LLVMContext &llvmContext,
                                                 StringRef name) {
  std::unique_ptr<llvm::Module> result =
      translateUnverified(module, llvmContext, name);
  if (!result)
    return nullptr;
  std::string complaint = getComplaint(*result);
  if (complaint.empty())
    return result;

  OwningOpRef<Operation *> copy = module->clone();
  if (std::optional<Item> culprit = findRejectedItem(*copy))
    emitError(culprit->op->getLoc())
        << "LLVM rejects " << describeItem(culprit->family, culprit->item)
        << " on '" << culprit->op->getName() << "': " << complaint;
  else
    emitError(module->getLoc()) << "LLVM rejects this module: " << complaint;
  return nullptr;
}
