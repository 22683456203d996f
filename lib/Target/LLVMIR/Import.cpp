//===- Import.cpp - From LLVM IR to MLIR with md --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Target/LLVMIR/Import.h"

#include "Guards.h"
#include "LoopUpgrade.h"
#include "MetadataImporter.h"
#include "Reader.h"
#include "Workarounds.h"
#include "md/Support/Capabilities.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Target/LLVMIR/LLVMImportInterface.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::MetadataImporter;

/// The import that this thread is running. Upstream's hook has no other way to
/// find it.
static thread_local MetadataImporter *currentImporter = nullptr;

namespace {
struct ImportInterface : LLVMImportDialectInterface {
  using LLVMImportDialectInterface::LLVMImportDialectInterface;

  compat::MetadataKindList
  getSupportedMetadata(llvm::LLVMContext &llvmContext) const override {
    if (!currentImporter)
      return {};
    // The list may be a view.
    static thread_local unsigned marker;
    marker = llvmContext.getMDKindID(MetadataImporter::kMarkerKind);
    return compat::MetadataKindList(ArrayRef<unsigned>(marker));
  }

  LogicalResult setMetadataAttrs(OpBuilder &, unsigned, llvm::MDNode *node,
                                 Operation *op,
                                 LLVM::ModuleImport &upstream) const override {
    currentImporter->onMarker(node, op, upstream);
    return success();
  }
};
} // namespace

static void loadDialects(MLIRContext *context) {
  DialectRegistry registry;
  registry.insert<DLTIDialect>();
  registerAllFromLLVMIRTranslations(registry);
  // To see what comes back, import exports samples.
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerNVVMDialectTranslation(registry);
  registerMDDialectTranslation(registry);
  registry.addExtension(+[](MLIRContext *, MDDialect *dialect) {
    dialect->addInterfaces<ImportInterface>();
  });
  context->appendDialectRegistry(registry);
  context->loadAllAvailableDialects();
}

static OwningOpRef<ModuleOp> translate(std::unique_ptr<llvm::Module> module,
                                       MLIRContext *context,
                                       const ImportOptions &options) {
  md::detail::nameSymbols(*module);
  md::detail::Losses losses;
  losses.scan(*module);
  md::detail::Residue residue(context);
  residue.scan(*module, options.preferUnregisteredIntrinsics, losses);
  if (options.convertDebugRecordsToIntrinsics ||
      !md::compat::kHasDebugRecordImport)
    module->convertFromNewDbgValues();
  md::detail::upgradeLoopMetadata(*module);

  LLVMImportInterface upstream(context);
  if (failed(upstream.initializeImport(module->getContext())))
    return {};
  MetadataImporter importer(context, residue, losses);
  importer.detach(*module, [&](unsigned intrinsic) {
    return !options.preferUnregisteredIntrinsics &&
           upstream.isConvertibleIntrinsic(intrinsic);
  });

  StringAttr layout;
  if (md::detail::needsLayoutString(*module) || !residue.keepsDataLayout())
    layout = StringAttr::get(context, module->getDataLayoutStr());

  currentImporter = &importer;
  OwningOpRef<ModuleOp> result = translateLLVMIRToModule(
      std::move(module), context, options.emitExpensiveWarnings,
      options.dropDICompositeTypeElements, /*loadAllDialects=*/false,
      options.preferUnregisteredIntrinsics, options.importStructsAsLiterals);
  if (!result || failed(importer.attach(*result)) || failed(verify(*result)))
    return {};
  if (layout)
    (*result)->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(), layout);
  return result;
}

/// Sets `crashed` if the module's context must not be destroyed.
static OwningOpRef<ModuleOp>
checkAndTranslate(std::unique_ptr<llvm::Module> module, MLIRContext *context,
                  const ImportOptions &options, bool &crashed) {
  Location loc =
      FileLineColLoc::get(context, module->getModuleIdentifier(), 0, 0);
  OwningOpRef<ModuleOp> result;
  crashed = !md::detail::survives([&] {
    if (succeeded(md::detail::checkLLVMIR(*module, loc)))
      result = translate(std::move(module), context, options);
  });
  currentImporter = nullptr;
  if (crashed)
    emitError(loc) << "MLIR's importer cannot handle this module";
  return result;
}

OwningOpRef<ModuleOp> md::importLLVMIR(std::unique_ptr<llvm::Module> module,
                                       MLIRContext *context,
                                       const ImportOptions &options) {
  loadDialects(context);
  bool crashed = false;
  return checkAndTranslate(std::move(module), context, options, crashed);
}

OwningOpRef<ModuleOp> md::importLLVMIR(llvm::MemoryBufferRef buffer,
                                       MLIRContext *context,
                                       const ImportOptions &options) {
  loadDialects(context);
  auto llvmContext = std::make_unique<llvm::LLVMContext>();
  bool crashed = false;
  OwningOpRef<ModuleOp> result;
  if (auto module =
          md::detail::readLLVMIR(buffer, *llvmContext, context, crashed))
    result = checkAndTranslate(std::move(module), context, options, crashed);
  // LLVM cannot free a context that has a token in metadata either.
  if (crashed || llvm::ConstantTokenNone::get(*llvmContext)->isUsedByMetadata())
    llvm::BuryPointer(std::move(llvmContext));
  return result;
}

bool md::hasDebugInfo(Operation *module) {
  for (Region &region : module->getRegions())
    for (auto function : region.getOps<LLVM::LLVMFuncOp>())
      if (function.getLoc()
              ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
        return true;
  return false;
}
