//===- Kernels.cpp - Compiling for a GPU ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernels.h"

#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVM/NVVM/Utils.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace mlir;
using namespace mlir::md;
using gpu::GPUModuleOp;
using md::detail::KernelLibraries;

static ArrayRef<Attribute> getTargets(GPUModuleOp module) {
  ArrayAttr targets = module.getTargetsAttr();
  return targets ? targets.getValue() : ArrayRef<Attribute>();
}

/// Calls `fn` on `target` as what it is, if it is NVVM's or ROCDL's.
template <typename Fn>
static void visitTarget(Attribute target, Fn fn) {
  if (auto nvvm = dyn_cast<NVVM::NVVMTargetAttr>(target))
    fn(nvvm);
  else if (auto rocdl = dyn_cast<ROCDL::ROCDLTargetAttr>(target))
    fn(rocdl);
}

void md::detail::adoptGPUTarget(ModuleOp module, CompileOptions &options) {
  SetVector<Attribute> targets;
  for (auto kernels : module.getOps<GPUModuleOp>())
    targets.insert_range(getTargets(kernels));
  if (targets.size() != 1)
    return;
  visitTarget(targets.front(), [&](auto target) {
    if (options.triple.empty() &&
        llvm::all_of(*module.getBody(), llvm::IsaPred<GPUModuleOp>))
      options.triple = target.getTriple().str();
    if (llvm::Triple(options.triple).getArch() !=
            llvm::Triple(target.getTriple()).getArch() ||
        !options.cpu.empty())
      return;
    options.cpu = target.getChip().str();
    if (options.features.empty())
      options.features = target.getFeatures().str();
  });
}

namespace {
struct SelectKernels
    : MetadataPass<PassWrapper<SelectKernels, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SelectKernels)

  SelectKernels(const llvm::TargetMachine &target, KernelLibraries &libraries)
      : target(target), libraries(libraries) {}

  StringRef getName() const override { return "SelectKernels"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    if (!target.getTargetTriple().isGPU())
      return;
    registry.insert<NVVM::NVVMDialect, ROCDL::ROCDLDialect>();
    createConvertLLVMToMD()->getDependentDialects(registry);
    createGpuKernelOutliningPass()->getDependentDialects(registry);
  }

  Attribute getTargetAttr() {
    const llvm::Triple &triple = target.getTargetTriple();
    int level = static_cast<int>(target.getOptLevel());
    StringRef chip = target.getTargetCPU();
    if (triple.isNVPTX())
      return NVVM::NVVMTargetAttr::get(&getContext(), level, triple.str(),
                                       chip.empty() ? "sm_75" : chip);
    return ROCDL::ROCDLTargetAttr::get(&getContext(), level, triple.str(),
                                       chip);
  }

  LogicalResult selectKernels(ModuleOp module) {
    const llvm::Triple &triple = target.getTargetTriple();
    auto isLaunch = [](gpu::LaunchOp) { return WalkResult::interrupt(); };
    if (module.walk(isLaunch).wasInterrupted()) {
      OpPassManager outlining(ModuleOp::getOperationName());
      outlining.addPass(createConvertLLVMToMD());
      outlining.addPass(createGpuLaunchSinkIndexComputationsPass());
      outlining.addPass(createGpuKernelOutliningPass());
      if (failed(runPipeline(outlining, module)))
        return failure();
    }
    if (module.getOps<GPUModuleOp>().empty())
      return success();
    if (triple.isAMDGCN() && !target.getTargetCPU().starts_with("gfx"))
      return emitError(module.getLoc())
             << "an AMD GPU has no baseline; name one, as with -mcpu=gfx90a";

    for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
      auto kernels = dyn_cast<GPUModuleOp>(op);
      if (!kernels) {
        op.erase();
        continue;
      }
      for (Attribute former : getTargets(kernels))
        visitTarget(former, [&](auto attr) {
          if (attr.getLink() &&
              llvm::Triple(attr.getTriple()).getArch() == triple.getArch())
            for (auto path : attr.getLink().template getAsRange<StringAttr>())
              libraries.paths.push_back(path.str());
        });
      kernels.setTargets(cast<gpu::TargetAttrInterface>(getTargetAttr()));
    }
    return success();
  }

  /// Translation passes over a nested module without a word.
  void reportNestedCode() {
    bool isStrict = AuditOptions::get(&getContext()).strict;
    for (ModuleOp nested : getOperation().getOps<ModuleOp>()) {
      auto isCode = [](FunctionOpInterface function) -> WalkResult {
        return failure(!function.isExternal() &&
                       function->getName().getDialectNamespace() !=
                           "transform");
      };
      if (!nested.walk(isCode).wasInterrupted())
        continue;
      (isStrict ? emitError(nested.getLoc()) : emitWarning(nested.getLoc()))
          << "the code of a nested module is left out; compile it by itself";
      if (isStrict)
        signalPassFailure();
    }
  }

  void runOnOperation() override {
    reportNestedCode();
    const llvm::Triple &triple = target.getTargetTriple();
    if (triple.isNVPTX() || triple.isAMDGCN()) {
      if (failed(selectKernels(getOperation())))
        signalPassFailure();
      return;
    }
    markAllAnalysesPreserved();
    if (!getContext().getLoadedDialect<gpu::GPUDialect>())
      return;
    auto rejectLaunch = [](Operation *op) -> WalkResult {
      auto call = dyn_cast<gpu::LaunchFuncOp>(op);
      if (!isa<gpu::LaunchOp>(op) &&
          !(call && SymbolTable::lookupNearestSymbolFrom<GPUModuleOp>(
                        op, call.getKernelModuleName())))
        return success();
      return emitError(op->getLoc())
             << "cannot lower '" << op->getName()
             << "': compile its kernel alone, with the -mtriple of a GPU, or "
                "the whole program with --pipeline=gpu-lower-to-nvvm-pipeline";
    };
    if (getOperation().walk(rejectLaunch).wasInterrupted())
      return signalPassFailure();
    for (auto kernels : getOperation().getOps<GPUModuleOp>())
      emitWarning(kernels.getLoc())
          << "the kernels of @" << kernels.getName() << " are left out for '"
          << triple.str()
          << "'; compile them with -mtriple=nvptx64-nvidia-cuda or "
             "-mtriple=amdgcn-amd-amdhsa";
  }

  const llvm::TargetMachine &target;
  KernelLibraries &libraries;
};

struct MergeKernels
    : MetadataPass<PassWrapper<MergeKernels, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MergeKernels)

  StringRef getName() const override { return "MergeKernels"; }

  /// A name that is taken gets that of its module in front: outlining calls
  /// all kernels of a function alike.
  LogicalResult renameClashes(GPUModuleOp kernels, llvm::StringSet<> &taken,
                              llvm::StringMap<Type> &declared) {
    SymbolTable symbols(kernels);
    for (auto symbol :
         llvm::make_early_inc_range(kernels.getOps<SymbolOpInterface>())) {
      std::string name = symbol.getName().str();
      auto function = dyn_cast<FunctionOpInterface>(*symbol);
      if (function && function.isExternal()) {
        auto [known, isNew] =
            declared.try_emplace(name, function.getFunctionType());
        if (known->second != function.getFunctionType() ||
            (isNew && !taken.insert(name).second))
          return emitError(symbol.getLoc())
                 << "another GPU module has another @" << name;
        if (!isNew)
          symbols.erase(symbol);
        continue;
      }
      if (taken.insert(name).second)
        continue;
      do
        name = (kernels.getName() + "_" + name).str();
      while (symbols.lookup(name) || !taken.insert(name).second);
      if (failed(symbols.rename(symbol, name)))
        return failure();
    }
    return success();
  }

  /// What a module says of itself, and the kinds that it declares.
  void mergeMetadata(GPUModuleOp kernels, AuditLog &log) {
    ModuleOp module = getOperation();
    SetVector<Attribute> kinds;
    for (Operation *op : {kernels.getOperation(), module.getOperation()})
      if (auto declared = op->getAttrOfType<ArrayAttr>(kKindsAttrName))
        for (Attribute attr : declared)
          if (llvm::none_of(kinds, [&](Attribute other) {
                auto a = cast<KindAttr>(attr), b = cast<KindAttr>(other);
                return a.getFamily() == b.getFamily() &&
                       a.getKey() == b.getKey();
              }))
            kinds.insert(attr);
    if (!kinds.empty())
      module->setAttr(kKindsAttrName,
                      ArrayAttr::get(&getContext(), kinds.getArrayRef()));

    Metadata own = Metadata::of(kernels);
    Metadata joined = KindTable(module).unite(Metadata::of(module), own);
    joined.applyTo(module);
    own.forEach([&](Family family, NamedAttribute item) {
      if (joined.lookup(family, item.getName()) != item.getValue())
        log.add(Fate::Dropped, kernels.getLoc(), family, item, "md-compile",
                "another module of the file has another value for it");
    });
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    llvm::StringSet<> taken;
    llvm::StringMap<Type> declared;
    AuditLog log(&getContext());
    for (auto kernels :
         llvm::make_early_inc_range(module.getOps<GPUModuleOp>())) {
      if (failed(renameClashes(kernels, taken, declared)))
        return signalPassFailure();
      mergeMetadata(kernels, log);
      module.getBody()->getOperations().splice(
          kernels->getIterator(), kernels.getBody()->getOperations());
      kernels.erase();
    }
    module->removeAttr(gpu::GPUDialect::getContainerModuleAttrName());
    if (failed(log.emit()))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass>
md::detail::createSelectKernels(const llvm::TargetMachine &target,
                                KernelLibraries &libraries) {
  return std::make_unique<SelectKernels>(target, libraries);
}

std::unique_ptr<Pass> md::detail::createMergeKernels() {
  return std::make_unique<MergeKernels>();
}

static const llvm::Function *findUndefined(const llvm::Module &module,
                                           StringRef prefix) {
  for (const llvm::Function &function : module)
    if (function.isDeclaration() && !function.use_empty() &&
        function.getName().starts_with(prefix))
      return &function;
  return nullptr;
}

static LogicalResult link(llvm::Module &module, StringRef path, Location loc) {
  llvm::SMDiagnostic complaint;
  std::unique_ptr<llvm::Module> library =
      llvm::getLazyIRFileModule(path, complaint, module.getContext());
  if (!library)
    return emitError(loc) << "cannot read the library '" << path
                          << "': " << complaint.getMessage();
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  auto hide = [](llvm::Module &linked, const llvm::StringSet<> &names) {
    llvm::internalizeModule(linked, [&](const llvm::GlobalValue &value) {
      return !names.contains(value.getName());
    });
  };
  if (llvm::Linker::linkModules(module, std::move(library),
                                llvm::Linker::LinkOnlyNeeded, hide))
    return emitError(loc) << "cannot link the library '" << path << "'";
  return success();
}

LogicalResult md::detail::linkKernelLibraries(llvm::Module &module,
                                              const KernelLibraries &libraries,
                                              Location loc) {
  for (const std::string &path : libraries.paths)
    if (failed(link(module, path, loc)))
      return failure();
  if (findUndefined(module, "__nv_")) {
    for (StringRef root :
         {NVVM::getCUDAToolkitPath(), StringRef("/usr/local/cuda")}) {
      std::string path = (root + "/nvvm/libdevice/libdevice.10.bc").str();
      if (!root.empty() && llvm::sys::fs::exists(path))
        return link(module, path, loc);
    }
  }
  for (StringRef prefix : {"__nv_", "__ocml_", "__ockl_"})
    if (const llvm::Function *function = findUndefined(module, prefix))
      emitWarning(loc) << "'" << function->getName()
                       << "' is left for the linker; "
                       << (prefix == "__nv_"
                               ? "set CUDA_ROOT, so that libdevice is found"
                               : "name ROCm's device libraries in the 'link' "
                                 "of a #rocdl.target");
  return success();
}
