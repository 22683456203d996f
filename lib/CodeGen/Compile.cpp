//===- Compile.cpp - From MLIR to machine code ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Compile.h"

#include "Target/LLVMIR/Export.h"
#include "TargetSetup.h"
#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::md;

struct Compiler::State {
  ModuleOp module;
  CompileOptions options;
  std::unique_ptr<llvm::TargetMachine> target;
};

Compiler::Compiler(std::unique_ptr<State> state) : state(std::move(state)) {}
Compiler::~Compiler() = default;

std::unique_ptr<Compiler> Compiler::create(ModuleOp module,
                                           CompileOptions options) {
  auto state = std::make_unique<State>();
  state->target = detail::createTargetMachine(module, options);
  if (!state->target)
    return nullptr;
  state->module = module;
  state->options = std::move(options);
  return std::unique_ptr<Compiler>(new Compiler(std::move(state)));
}

llvm::TargetMachine &Compiler::getTargetMachine() const {
  return *state->target;
}

LogicalResult Compiler::lower() {
  detail::describeTarget(state->module, *state->target);
  PassManager passes(state->module.getContext());
  for (const auto &addPasses : state->options.beforeLowering)
    addPasses(passes);
  passes.addPass(createConvertLinalgToLoopsPass());
  passes.addPass(memref::createExpandStridedMetadataPass());
  passes.addPass(createLowerAffinePass());
  passes.addPass(createSCFToControlFlowPass());
  passes.addPass(createConvertToLLVMPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
  return passes.run(state->module);
}

std::unique_ptr<llvm::Module>
Compiler::translate(llvm::LLVMContext &llvmContext) {
  std::unique_ptr<llvm::Module> result =
      exportToLLVMIR(state->module, llvmContext);
  if (result)
    detail::describeProcessor(*result, *state->target);
  return result;
}

LogicalResult Compiler::optimize(llvm::Module &llvmModule) {
  const CompileOptions &options = state->options;
  // As clang sets them.
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = tuning.LoopInterleaving = tuning.LoopVectorization =
      tuning.SLPVectorization = options.optLevel > 1;

  llvm::PassInstrumentationCallbacks callbacks;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::StandardInstrumentations standard(llvmModule.getContext(),
                                          /*DebugLogging=*/false);
  standard.registerCallbacks(callbacks, &modules);

  llvm::PassBuilder builder(state->target.get(), tuning, std::nullopt,
                            &callbacks);
  for (const auto &configure : options.configurePassBuilder)
    configure(builder);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  const std::array levels = {
      llvm::OptimizationLevel::O0, llvm::OptimizationLevel::O1,
      llvm::OptimizationLevel::O2, llvm::OptimizationLevel::O3};
  llvm::ModulePassManager passes;
  for (const auto &addPasses : options.beforeOptimization)
    addPasses(passes);
  passes.addPass(
      builder.buildPerModuleDefaultPipeline(levels[options.optLevel]));
  for (const auto &addPasses : options.afterOptimization)
    addPasses(passes);
  passes.run(llvmModule, modules);
  return success();
}

LogicalResult Compiler::emit(llvm::Module &llvmModule, OutputKind kind,
                             llvm::raw_pwrite_stream &os) {
  if (kind == OutputKind::LLVMIR) {
    llvmModule.print(os, /*AAW=*/nullptr);
    return success();
  }
  llvm::legacy::PassManager passes;
  passes.add(
      new llvm::TargetLibraryInfoWrapperPass(llvmModule.getTargetTriple()));
  if (state->target->addPassesToEmitFile(
          passes, os, /*DwoOut=*/nullptr,
          kind == OutputKind::Object ? llvm::CodeGenFileType::ObjectFile
                                     : llvm::CodeGenFileType::AssemblyFile))
    return emitError(state->module.getLoc())
           << "LLVM cannot write this kind of file for '"
           << llvmModule.getTargetTriple().str() << "'";
  passes.run(llvmModule);
  return success();
}

std::vector<Verdict> Compiler::getVerdicts() const { return {}; }

LogicalResult Compiler::compile(OutputKind kind, llvm::raw_pwrite_stream &os) {
  if (failed(lower()))
    return failure();
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> llvmModule = translate(llvmContext);
  return success(llvmModule && succeeded(optimize(*llvmModule)) &&
                 succeeded(emit(*llvmModule, kind, os)));
}
