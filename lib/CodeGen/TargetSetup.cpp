//===- TargetSetup.cpp - Choosing the machine to compile for --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TargetSetup.h"

#include "md/Support/Capabilities.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

#include <mutex>

using namespace mlir;
using namespace mlir::md;

static void initializeTargets() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmPrinters();
    llvm::InitializeAllAsmParsers();
  });
}

static llvm::Triple chooseTriple(ModuleOp module, StringRef requested) {
  auto own = module->getAttrOfType<StringAttr>(
      LLVM::LLVMDialect::getTargetTripleAttrName());
  if (requested.empty() && own)
    requested = own;
  return llvm::Triple(llvm::Triple::normalize(
      requested.empty() ? llvm::sys::getDefaultTargetTriple()
                        : requested.str()));
}

static llvm::SubtargetFeatures getHostFeatures() {
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  SmallVector<StringRef> names(host.keys());
  llvm::sort(names);
  llvm::SubtargetFeatures features;
  for (StringRef name : names)
    features.AddFeature(name, host.lookup(name));
  return features;
}

std::unique_ptr<llvm::TargetMachine>
md::detail::createTargetMachine(ModuleOp module,
                                const CompileOptions &options) {
  auto reject = [&](const Twine &message) {
    emitError(UnknownLoc::get(module.getContext()), message);
    return nullptr;
  };
  std::optional<llvm::CodeGenOptLevel> level =
      llvm::CodeGenOpt::getLevel(options.optLevel);
  if (!level)
    return reject("the optimization level is from 0 to 3, not " +
                  Twine(options.optLevel));

  initializeTargets();
  llvm::Triple triple = chooseTriple(module, options.triple);
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target || !target->hasTargetMachine())
    return reject("LLVM has no code generator for the triple '" + triple.str() +
                  "'");

  std::string cpu = options.cpu;
  llvm::SubtargetFeatures features;
  if (cpu == "native") {
    if (triple.getArch() !=
        llvm::Triple(llvm::sys::getProcessTriple()).getArch())
      return reject("the processor 'native' cannot run '" + triple.str() + "'");
    cpu = llvm::sys::getHostCPUName();
    features = getHostFeatures();
  }
  // LLVM itself only prints a note, and goes on without what it does not know.
  std::unique_ptr<llvm::MCSubtargetInfo> known(
      md::compat::createSubtargetInfo(*target, triple, ""));
  if (!cpu.empty() && !known->isCPUStringValid(cpu))
    return reject("'" + cpu + "' is not a processor of '" + triple.str() + "'");
  llvm::SubtargetFeatures requested(options.features);
  for (StringRef feature : requested.getFeatures()) {
    StringRef name = feature.ltrim("+-");
    if (llvm::none_of(known->getAllProcessorFeatures(),
                      [&](const auto &entry) { return name == entry.Key; }))
      return reject("'" + name + "' is not a feature of '" + triple.str() +
                    "'");
    features.AddFeature(feature);
  }

  llvm::TargetOptions targetOptions;
  targetOptions.UseInitArray = true;
  if (options.getTargetOptions)
    targetOptions = options.getTargetOptions(triple);
  std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
      triple, cpu, features.getString(), targetOptions, options.relocationModel,
      options.codeModel, *level));
  if (!machine)
    return reject("LLVM cannot generate code for '" + triple.str() + "'");
  return machine;
}

void md::detail::describeTarget(ModuleOp module,
                                const llvm::TargetMachine &target) {
  Builder builder(module.getContext());
  builder.getContext()->loadDialect<LLVM::LLVMDialect>();
  llvm::DataLayout layout = target.createDataLayout();
  module->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                  builder.getStringAttr(target.getTargetTriple().str()));
  module->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(),
                  builder.getStringAttr(layout.getStringRepresentation()));
}

LogicalResult md::detail::checkAllocators(ModuleOp module,
                                          const llvm::TargetMachine &target) {
  unsigned width = target.getPointerSizeInBits(/*AS=*/0);
  for (StringRef name : {"malloc", "aligned_alloc"}) {
    auto function = module.lookupSymbol<LLVM::LLVMFuncOp>(name);
    if (function && function.isExternal() && width < 64 &&
        llvm::any_of(
            function.getArgumentTypes(),
            [](Type type) { return type.isInteger(64); }))
      return emitError(function.getLoc())
             << "'" << name << "' takes a " << width
             << "-bit size on this target, but is given 64 bits; compile with "
                "--index-bitwidth="
             << width;
  }
  return success();
}

LogicalResult md::detail::checkLowered(ModuleOp module) {
  LLVMTranslationInterface translations(module.getContext());
  Operation *left = nullptr, *cast = nullptr;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<UnrealizedConversionCastOp>(op))
      cast = cast ? cast : op;
    else if (op != module && !translations.getInterfaceFor(op))
      left = op;
    else if (op != module && op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    return left ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (left) {
    InFlightDiagnostic error = emitError(left->getLoc())
                               << "cannot lower '" << left->getName() << "'";
    if (auto function = dyn_cast<FunctionOpInterface>(left))
      error << " of type " << function.getFunctionType();
    return error << " to LLVM; lower it first, as with --pipeline";
  }
  if (cast)
    return emitError(cast->getLoc())
           << "cannot lower a conversion from (" << cast->getOperandTypes()
           << ") to (" << cast->getResultTypes()
           << "), since LLVM represents them differently";
  return success();
}

VectorizeOuterLoopsOptions
md::detail::describeVectors(const llvm::TargetMachine &target) {
  // LLVM answers only for a function.
  llvm::LLVMContext context;
  llvm::Module module("", context);
  module.setDataLayout(target.createDataLayout());
  llvm::TargetTransformInfo info =
      target.getTargetTransformInfo(*llvm::Function::Create(
          llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
          llvm::GlobalValue::ExternalLinkage, "", module));
  auto countRegisters = [&](bool isVector) {
    return info.getNumberOfRegisters(info.getRegisterClassForType(isVector));
  };
  VectorizeOuterLoopsOptions options;
  options.vectorBits =
      countRegisters(/*isVector=*/true) == 0
          ? 0
          : info.getRegisterBitWidth(
                    llvm::TargetTransformInfo::RGK_FixedWidthVector)
                .getFixedValue();
  options.vectorRegisters = countRegisters(options.vectorBits != 0);
  options.addsProductPairs = target.getTargetTriple().isX86();
  options.hasExtrema = !target.getTargetTriple().isX86();
  return options;
}

void md::detail::describeProcessor(llvm::Module &module,
                                   const llvm::TargetMachine &target) {
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    auto setDefault = [&](StringRef name, StringRef value) {
      if (!value.empty() && !function.hasFnAttribute(name))
        function.addFnAttr(name, value);
    };
    setDefault("target-cpu", target.getTargetCPU());
    setDefault("target-features", target.getTargetFeatureString());
  }
}
