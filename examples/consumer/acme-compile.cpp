//===- acme-compile.cpp - A compiler that adopts md -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acme.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Dialect/MD/Registration.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace {

/// Tells md that `acme.repeat` is a loop, so that it may carry `#md.loop`.
struct RepeatModel
    : md::LoopOpInterface::ExternalModel<RepeatModel, acme::RepeatOp> {
  SmallVector<md::LoopDim, 2> getLoopDims(Operation *op) const {
    auto loop = cast<acme::RepeatOp>(op);
    Builder builder(op->getContext());
    return {md::LoopDim::get(loop.getBodyRegion().getArgument(0),
                             builder.getIndexAttr(0), loop.getCount(),
                             builder.getIndexAttr(1))};
  }
};

} // namespace

#include "AcmeKinds.cpp.inc"

static void describeAcmeToMD(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, acme::AcmeDialect *) {
    acme::RepeatOp::attachInterface<RepeatModel>(*context);
  });
  registry.addExtension(+[](MLIRContext *context, md::MDDialect *dialect) {
    addKinds(dialect->getKinds());
    // Without this, hints would survive the pass and facts would not.
    md::PassTraitsRegistry::get(context).add(*acme::createLowerPass(),
                                             md::PassTraits::lowering());
  });
}

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: acme-compile FILE\n";
    return EXIT_FAILURE;
  }

  DialectRegistry registry;
  registry.insert<acme::AcmeDialect>();
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  md::registerMDDialect(registry);            // 1. The dialect.
  md::registerMDDialectTranslation(registry); // 2. Its translation.
  describeAcmeToMD(registry);

  MLIRContext context(registry);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[1], sources, &context);
  if (!module)
    return EXIT_FAILURE;

  PassManager passes(&context);
  md::installKeeper(passes); // 3. The keeper.
  passes.addPass(acme::createLowerPass());
  passes.addPass(md::createLowerToLLVM());
  if (failed(passes.run(*module)))
    return EXIT_FAILURE;

  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> llvmModule =
      translateModuleToLLVMIR(*module, llvmContext);
  if (!llvmModule)
    return EXIT_FAILURE;
  llvm::outs() << *llvmModule;
  return EXIT_SUCCESS;
}
