//===- Compile.cpp - From MLIR to machine code ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Compile.h"

#include "DebugScopes.h"
#include "DiagnosticBridge.h"
#include "Explain/Explainer.h"
#include "Kernels.h"
#include "Legalize.h"
#include "OutlineNests.h"
#include "Streaming.h"
#include "TargetSetup.h"
#include "TripWeights.h"
#include "UserPasses.h"
#include "md/CodeGen/Marks/Tracking.h"
#include "md/Conversion/Passes.h"
#include "md/Conversion/PointerMarkForm.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Dialect/MD/Transforms/OuterLoops.h"
#include "md/Dialect/MD/Transforms/Threads.h"
#include "md/Support/Capabilities.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

#include MD_LIBRARY_CALLS_HEADER

using namespace mlir;
using namespace mlir::md;

struct Compiler::State {
  ModuleOp module;
  CompileOptions options;
  std::unique_ptr<llvm::TargetMachine> target;
  std::optional<detail::Explainer> explainer;
  detail::KernelLibraries libraries;
  std::vector<Verdict> storeVerdicts;
  bool isOptimized = false;

  detail::LoopObserver *getObserver() {
    return explainer ? &explainer->getObserver() : nullptr;
  }
};

Compiler::Compiler(std::unique_ptr<State> state) : state(std::move(state)) {}
Compiler::~Compiler() = default;

std::unique_ptr<Compiler> Compiler::create(ModuleOp module,
                                           CompileOptions options) {
  auto state = std::make_unique<State>();
  detail::adoptGPUTarget(module, options);
  state->target = detail::createTargetMachine(module, options);
  if (!state->target)
    return nullptr;
  if (options.threads != Threads::None &&
      state->target->getTargetTriple().isGPU()) {
    emitError(UnknownLoc::get(module.getContext()))
        << "OpenMP's threads are those of a CPU, not of '"
        << state->target->getTargetTriple().str() << "'";
    return nullptr;
  }
  if (const llvm::Triple &triple = state->target->getTargetTriple();
      options.checkFacts &&
      (!triple.isOSLinux() || state->target->getPointerSizeInBits(0) != 64)) {
    emitError(UnknownLoc::get(module.getContext()))
        << "facts can be checked only on a 64-bit Linux, not on '"
        << triple.str() << "'";
    return nullptr;
  }
  state->module = module;
  // A checked build follows no hint, which is nothing to be strict about.
  if (options.explain ||
      (AuditOptions::get(module.getContext()).strict && !options.checkFacts))
    state->explainer.emplace(options.explainAllLoops);
  trackMarksInCodeGen();
  state->options = std::move(options);
  return std::unique_ptr<Compiler>(new Compiler(std::move(state)));
}

llvm::TargetMachine &Compiler::getTargetMachine() const {
  return *state->target;
}

LogicalResult Compiler::lower() {
  const CompileOptions &options = state->options;
  detail::describeTarget(state->module, *state->target);
  auto passes = PassManager::on<ModuleOp>(state->module.getContext());
  installKeeper(passes);
  for (const auto &addPasses : options.beforeLowering)
    addPasses(passes);
  if (failed(detail::addUserPasses(passes, options.pipeline, state->module)))
    return failure();
  LowerToLLVMOptions lowering;
  lowering.keepMarks = true;
  unsigned pointerBits = state->target->getPointerSizeInBits(/*AS=*/0);
  lowering.indexBitwidth =
      options.indexBitwidth ? options.indexBitwidth : pointerBits;
  bool isGPU = state->target->getTargetTriple().isGPU();
  lowering.checkFacts = options.checkFacts;
  lowering.deriveParallel = options.deriveParallel;
  if (!options.checkFacts)
    passes.addPass(createLowerTensors({/*fuse=*/options.optLevel > 1}));
  passes.addPass(detail::createSelectKernels(*state->target, state->libraries));
  if (!options.checkFacts) {
    VectorizeOuterLoopsOptions vectors =
        detail::describeVectors(*state->target);
    vectors.deriveParallel = options.deriveParallel;
    if (options.threads == Threads::OpenMP)
      passes.addPass(createDistributeLoops(
          {options.minWorkForThreads},
          state->explainer ? state->explainer->getOuterLoopListener()
                           : nullptr));
    // Its checks for overlap hold addresses in an index.
    if (options.optLevel > 1 && options.vectorizeOuterLoops && !isGPU &&
        lowering.indexBitwidth >= pointerBits)
      passes.addPass(createVectorizeOuterLoops(
          vectors, state->explainer ? state->explainer->getOuterLoopListener()
                                    : nullptr));
    if (options.optLevel > 1 && !isGPU)
      passes.addPass(detail::createOutlineNests());
  }
  passes.addPass(createLowerToLLVM(lowering));
  if (isGPU)
    passes.addPass(detail::createMergeKernels());
  for (const auto &addPasses : options.afterLowering)
    addPasses(passes);
  endKeptPipeline(passes, passes.getContext());
  auto run = [&] { return passes.run(state->module); };
  return state->explainer ? state->explainer->watchLowering(state->module, run)
                          : run();
}

static bool hasMarks(ModuleOp module) {
  auto find = [](Operation *op) {
    Metadata metadata = Metadata::of(op);
    bool isMarked =
        metadata.get(Family::Mark) || metadata.get(Family::BlockMark) ||
        llvm::any_of(
            metadata.getItems(Family::Attach), [](NamedAttribute item) {
              return llvm::is_contained({kMarkAttachment, kBlockMarkAttachment,
                                         kPointerMarkAttachment},
                                        item.getName().getValue());
            });
    return isMarked ? WalkResult::interrupt() : WalkResult::advance();
  };
  return module.walk(find).wasInterrupted();
}

std::unique_ptr<llvm::Module>
Compiler::translate(llvm::LLVMContext &llvmContext) {
  if (failed(detail::checkLowered(state->module)) ||
      failed(detail::checkAllocators(state->module, *state->target)))
    return nullptr;
  const CompileOptions &options = state->options;
  auto run = [&] {
    if (options.debugInfo || state->explainer || hasMarks(state->module))
      detail::addDebugScopes(state->module, options.debugInfo,
                             options.optLevel > 0);
    return exportToLLVMIR(state->module, llvmContext);
  };
  std::unique_ptr<llvm::Module> result =
      state->explainer ? state->explainer->watchTranslation(state->module, run)
                       : run();
  if (!result || (state->target->getTargetTriple().isGPU() &&
                  failed(detail::linkKernelLibraries(*result, state->libraries,
                                                     state->module.getLoc()))))
    return nullptr;
  detail::describeProcessor(*result, *state->target);
  return result;
}

/// At level 0, LLVM only inlines what it must, and lowers intrinsics.
static bool mayRewrite(const llvm::Module &module,
                       const CompileOptions &options) {
  return options.optLevel > 0 || !options.configurePassBuilder.empty() ||
         llvm::any_of(module, [](const llvm::Function &function) {
           return function.isIntrinsic() ||
                  function.hasFnAttribute(llvm::Attribute::AlwaysInline) ||
                  llvm::any_of(function.users(), [](const llvm::User *user) {
                    const auto *call = dyn_cast<llvm::CallBase>(user);
                    return call &&
                           call->hasFnAttr(llvm::Attribute::AlwaysInline);
                  });
         });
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
  if (mayRewrite(llvmModule, options))
    trackMarksInOptimizer(builder);
  detail::StreamingAccesses streaming(llvmModule);
  streaming.hideFromVectorizer(builder);
  if (detail::LoopObserver *observer = state->getObserver())
    observer->watch(callbacks, functions);
  for (const auto &configure : options.configurePassBuilder)
    configure(builder);
  functions.registerPass([&] {
    return llvm::TargetLibraryAnalysis(
        compat::getLibraryInfo<llvm::TargetLibraryInfoImpl>(*state->target));
  });
  compat::registerRuntimeInfo(modules, *state->target);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  const std::array levels = {
      llvm::OptimizationLevel::O0, llvm::OptimizationLevel::O1,
      llvm::OptimizationLevel::O2, llvm::OptimizationLevel::O3};
  llvm::ModulePassManager passes;
  passes.addPass(detail::LegalizeMetadataPass());
  if (!compat::kHasTripCountProperty && options.optLevel > 0)
    passes.addPass(
        llvm::createModuleToFunctionPassAdaptor(detail::TripWeightsPass()));
  for (const auto &addPasses : options.beforeOptimization)
    addPasses(passes);
  passes.addPass(
      builder.buildPerModuleDefaultPipeline(levels[options.optLevel]));
  for (const auto &addPasses : options.afterOptimization)
    addPasses(passes);
  if (llvm::PrintPipelinePasses) {
    passes.printPipeline(llvm::errs(), [&](StringRef name) {
      StringRef argument = callbacks.getPassNameForClassName(name);
      return argument.empty() ? name : argument;
    });
    llvm::errs() << '\n';
  }
  detail::DiagnosticBridge diagnostics(llvmModule.getContext(),
                                       state->module.getContext(),
                                       state->getObserver());
  passes.run(llvmModule, modules);
  streaming.restore(llvmModule);
  if (state->explainer)
    state->storeVerdicts = streaming.judge(llvmModule, functions);
  state->isOptimized = true;
  return diagnostics.getResult();
}

static LogicalResult generateCode(llvm::Module &module,
                                  llvm::TargetMachine &target,
                                  const CompileOptions &options,
                                  OutputKind kind,
                                  llvm::raw_pwrite_stream &os) {
  llvm::CodeGenFileType type = kind == OutputKind::Object
                                   ? llvm::CodeGenFileType::ObjectFile
                                   : llvm::CodeGenFileType::AssemblyFile;
  for (const auto &intercept : options.beforeCodeGen)
    if (intercept(module, target, type, os))
      return success();
  md::detail::detachDebugScopes(module);
  llvm::legacy::PassManager passes;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(
      compat::getLibraryInfo<llvm::TargetLibraryInfoImpl>(target)));
  compat::addRuntimeInfo(passes, target);
  if (target.addPassesToEmitFile(passes, os, /*DwoOut=*/nullptr, type))
    return failure();
  passes.run(module);
  return success();
}

static LogicalResult rejectIgnoredHints(ArrayRef<Verdict> verdicts,
                                        MLIRContext *context) {
  LogicalResult result = success();
  for (const Verdict &verdict : verdicts)
    if (!verdict.applied && !verdict.isClaim &&
        verdict.hint != md::detail::kNonTemporal)
      result = emitError(FileLineColLoc::get(context, verdict.file,
                                             verdict.line, verdict.column))
               << "ignored " << verdict.hint << ": " << verdict.detail;
  return result;
}

LogicalResult Compiler::emit(llvm::Module &llvmModule, OutputKind kind,
                             llvm::raw_pwrite_stream &os) {
  MLIRContext *context = state->module.getContext();
  detail::DiagnosticBridge diagnostics(llvmModule.getContext(), context,
                                       state->getObserver());
  if (kind == OutputKind::LLVMIR) {
    detail::removeDebugScopes(llvmModule);
    if (state->explainer)
      detail::LoopObserver::untagLoops(llvmModule);
    llvmModule.print(os, /*AAW=*/nullptr);
  } else if (kind == OutputKind::Object &&
             llvmModule.getTargetTriple().isNVPTX()) {
    return emitError(UnknownLoc::get(context))
           << "LLVM writes no object for NVPTX; write PTX with --emit=asm, and "
              "give that to ptxas";
  } else if (failed(generateCode(llvmModule, *state->target, state->options,
                                 kind, os))) {
    return emitError(UnknownLoc::get(context))
           << "LLVM cannot write this kind of file for '"
           << llvmModule.getTargetTriple().str() << "'";
  }
  if (AuditOptions::get(context).strict &&
      failed(rejectIgnoredHints(getVerdicts(), context)))
    return failure();
  return diagnostics.getResult();
}

std::vector<Verdict> Compiler::getVerdicts() const {
  if (!state->explainer || !state->isOptimized)
    return {};
  std::vector<Verdict> verdicts = state->explainer->getVerdicts(
      state->target->getTargetTriple(), state->options.optLevel);
  llvm::append_range(verdicts, state->storeVerdicts);
  llvm::stable_sort(verdicts, [](const Verdict &a, const Verdict &b) {
    return detail::getPosition(a) < detail::getPosition(b);
  });
  return verdicts;
}

LogicalResult Compiler::compile(OutputKind kind, llvm::raw_pwrite_stream &os) {
  if (failed(lower()))
    return failure();
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> llvmModule = translate(llvmContext);
  return success(llvmModule && succeeded(optimize(*llvmModule)) &&
                 succeeded(emit(*llvmModule, kind, os)));
}
