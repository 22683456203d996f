//===- Translations.cpp - For a tool like mlir-translate ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Target/LLVMIR/Translations.h"

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Support/Input.h"
#include "md/Support/Recovery.h"
#include "md/Target/LLVMIR/Export.h"
#include "md/Target/LLVMIR/Import.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Tools/ParseUtilities.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::md;

namespace {
struct ImportFlags {
  using Flag = llvm::cl::opt<bool, /*ExternalStorage=*/true>;

  ImportOptions options;
  Flag warnings{"emit-expensive-warnings",
                llvm::cl::desc("Emit expensive warnings during LLVM IR import"),
                llvm::cl::location(options.emitExpensiveWarnings)};
  Flag records{"convert-debug-rec-to-intrinsics",
               llvm::cl::desc("Import debug records by way of intrinsics"),
               llvm::cl::location(options.convertDebugRecordsToIntrinsics)};
  Flag elements{"drop-di-composite-type-elements",
                llvm::cl::desc("Import composite debug types without elements"),
                llvm::cl::location(options.dropDICompositeTypeElements)};
  Flag intrinsics{"prefer-unregistered-intrinsics",
                  llvm::cl::desc("Import intrinsics as llvm.call_intrinsic"),
                  llvm::cl::location(options.preferUnregisteredIntrinsics)};
  Flag structs{"import-structs-as-literals",
               llvm::cl::desc("Import named structs as literal structs"),
               llvm::cl::location(options.importStructsAsLiterals)};
};
} // namespace

static LogicalResult importAndPrint(llvm::SourceMgr &sources, raw_ostream &os,
                                    MLIRContext *context,
                                    const ImportOptions &options) {
  OwningOpRef<ModuleOp> module = importLLVMIR(
      *sources.getMemoryBuffer(sources.getMainFileID()), context, options);
  if (!module)
    return failure();
  OpPrintingFlags flags;
  if (!flags.shouldPrintDebugInfo() && hasDebugInfo(*module))
    flags.enableDebugInfo();
  module->print(os, flags.assumeVerified());
  return success();
}

/// Upstream keeps this option to itself.
static bool wantsImplicitModule() {
  llvm::cl::Option *option =
      llvm::cl::getRegisteredOptions().lookup("no-implicit-module");
  return !option || !*static_cast<llvm::cl::opt<bool> *>(option);
}

/// The MLIR in `sources`, without a byte-order mark. Null after an error.
static OwningOpRef<Operation *>
parseMLIR(std::shared_ptr<llvm::SourceMgr> sources, MLIRContext *context) {
  llvm::MemoryBufferRef raw =
      *sources->getMemoryBuffer(sources->getMainFileID());
  std::unique_ptr<llvm::MemoryBuffer> input =
      removeByteOrderMark(llvm::MemoryBuffer::getMemBuffer(raw));
  StringRef text = input->getBuffer();
  Location loc = FileLineColLoc::get(context, raw.getBufferIdentifier(), 0, 0);
  if (text.trim().empty()) {
    emitError(loc) << "the input is empty; if it comes from another command, "
                      "that one has failed";
    return {};
  }
  if (looksLikeLLVMIR(text)) {
    emitError(loc) << "this is LLVM IR, not MLIR; translate it with "
                      "'md-translate --import-llvm'";
    return {};
  }
  if (text.data() != raw.getBufferStart()) {
    sources = std::make_shared<llvm::SourceMgr>();
    sources->AddNewSourceBuffer(std::move(input), SMLoc());
  }
  return parseSourceFileForTool(sources, context, wantsImplicitModule());
}

static LogicalResult
exportAndPrint(const std::shared_ptr<llvm::SourceMgr> &sources, raw_ostream &os,
               MLIRContext *context) {
  OwningOpRef<Operation *> op = parseMLIR(sources, context);
  if (!op)
    return failure();
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> module = exportToLLVMIR(*op, llvmContext);
  if (!module)
    return failure();
  module->removeDebugIntrinsicDeclarations();
  module->print(os, nullptr);
  return success();
}

void md::registerLLVMIRTranslations(
    const std::function<void(DialectRegistry &)> &addDialects) {
  static ImportFlags flags;
  auto common = std::make_shared<DialectRegistry>();
  registerMDDialectTranslation(*common);
  registerAuditCLOptions(*common);

  // Printing recurses over chains of metadata as well.
  auto add = [&](StringRef name, StringRef description, auto translate) {
    TranslateRegistration registration(
        name, description,
        [=](const std::shared_ptr<llvm::SourceMgr> &sources, raw_ostream &os,
            MLIRContext *context) {
          context->appendDialectRegistry(*common);
          LogicalResult result = failure();
          runOnDeepStack([&] { result = translate(sources, os, context); });
          return result;
        });
  };
  add("import-llvm", "Translate LLVMIR to MLIR",
      [](const auto &sources, raw_ostream &os, MLIRContext *context) {
        return importAndPrint(*sources, os, context, flags.options);
      });
  add("mlir-to-llvmir", "Translate MLIR to LLVMIR",
      [=](const auto &sources, raw_ostream &os, MLIRContext *context) {
        DialectRegistry registry;
        addDialects(registry);
        context->appendDialectRegistry(registry);
        return exportAndPrint(sources, os, context);
      });
}
