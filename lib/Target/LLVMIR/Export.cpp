//===- Export.cpp - Export, with LLVM's verdict located -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Target/LLVMIR/Export.h"

#include "CompileUnits.h"
#include "Guards.h"
#include "HiddenMarks.h"
#include "Workarounds.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::md;

static std::unique_ptr<llvm::Module>
translateUnverified(Operation *module, llvm::LLVMContext &llvmContext,
                    StringRef name) {
  // An attribute on the module has our hook run before any other dialect's. One
  // on a function has it run when the ifuncs are there.
  MLIRContext *context = module->getContext();
  SmallVector<Operation *, 2> hooked = {module};
  for (Region &region : module->getRegions())
    if (!region.getOps<LLVM::IFuncOp>().empty())
      for (auto function : region.getOps<LLVM::LLVMFuncOp>())
        if (!function.isExternal() && hooked.size() == 1)
          hooked.push_back(function);
  StringRef attach = getAttrName(Family::Attach);
  llvm::erase_if(hooked, [&](Operation *op) {
    return !context->getLoadedDialect<MDDialect>() || op->hasAttr(attach);
  });
  for (Operation *op : hooked)
    op->setDiscardableAttr(attach, AttachAttr::getEmpty(context));
  md::detail::IFuncStandIns ifuncs(module);
  md::detail::HiddenMarks marks(module);
  std::unique_ptr<llvm::Module> result = translateModuleToLLVMIR(
      module, llvmContext, name, /*disableVerification=*/true);
  for (Operation *op : hooked)
    op->removeDiscardableAttr(attach);
  if (result) {
    ifuncs.resolve(*result);
    md::detail::mendConstructors(module, *result);
    md::detail::restoreCompileUnits(*result);
  }
  return result;
}

/// What LLVM's verifier has against `module`, once known faults of upstream's
/// exporter are mended.
static std::string mendAndVerify(llvm::Module &module) {
  // Putting a complaint into words is slow, so ask for it only when it stands.
  bool broken = true;
  md::detail::survives([&] { broken = llvm::verifyModule(module); });
  if (!broken)
    return {};
  md::detail::mendStaticMembers(module);
  return md::detail::getComplaint(module);
}

/// An op that computes on tensors, or null.
static Operation *findTensorOp(Operation *module) {
  Operation *found = nullptr;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != module && op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    if (llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>) &&
        llvm::none_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
      return WalkResult::advance();
    found = op;
    return WalkResult::interrupt();
  });
  return found;
}

/// Says what is left to do, given that `op` cannot be translated.
static void reportNotLowered(Operation *op, Operation *module) {
  if (Operation *user = findTensorOp(module))
    emitError(user->getLoc())
        << "'" << user->getName()
        << "' works on tensors, which LLVM IR lacks; bufferize first, as with "
           "'md-opt --convert-elementwise-to-linalg "
           "--one-shot-bufferize=bufferize-function-boundaries', and then run "
           "--md-lower-to-llvm";
  else
    emitError(op->getLoc())
        << "'" << op->getName()
        << "' is not lowered far enough to become LLVM IR; run "
           "'md-opt --md-lower-to-llvm' first, and before that lower any "
           "dialect that it leaves";
}

/// LLVM would take such a name, but could not read it back or link it.
static LogicalResult checkSymbolNames(Operation *module) {
  for (Region &region : module->getRegions())
    for (auto symbol : region.getOps<SymbolOpInterface>())
      if (symbol.getName().contains('\0'))
        return emitError(symbol.getLoc())
               << "the name " << symbol.getNameAttr()
               << " has a NUL character, which no symbol of LLVM can have";
  return success();
}

/// Upstream would stop at an op that is not lowered without saying what to do,
/// and pass over metadata in a call's signature.
static LogicalResult checkOps(Operation *module) {
  AuditLog log(module->getContext());
  LLVMTranslationInterface translations(module->getContext());
  WalkResult result = module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == module)
      return WalkResult::advance();
    reportCallSignatureMetadata(op, "mlir-to-llvmir", log);
    if (translations.getInterfaceFor(op) &&
        !isa<UnrealizedConversionCastOp>(op))
      return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::skip()
                                                  : WalkResult::advance();
    reportNotLowered(op, module);
    return WalkResult::interrupt();
  });
  return failure(result.wasInterrupted() || failed(log.emit()));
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
    return translated && mendAndVerify(*translated).empty();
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
  if (failed(checkOps(module)) || failed(checkSymbolNames(module)))
    return nullptr;
  std::unique_ptr<llvm::Module> result =
      translateUnverified(module, llvmContext, name);
  if (!result)
    return nullptr;
  std::string complaint = mendAndVerify(*result);
  if (complaint.empty()) {
    md::detail::unnameSymbols(*result);
    return result;
  }

  OwningOpRef<Operation *> copy = module->clone();
  if (std::optional<Item> culprit = findRejectedItem(*copy))
    emitError(culprit->op->getLoc())
        << "LLVM rejects " << describeItem(culprit->family, culprit->item)
        << " on '" << culprit->op->getName() << "': " << complaint;
  else
    emitError(module->getLoc()) << "LLVM rejects this module: " << complaint;
  return nullptr;
}
