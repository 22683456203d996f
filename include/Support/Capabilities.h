//===- Capabilities.h - What differs between LLVM versions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_SUPPORT_CAPABILITIES_H
#define MD_SUPPORT_CAPABILITIES_H

// The one place that asks which LLVM this is. md is written for the newest
// version that it supports. For each difference there is a named capability,
// and where code has to call what an older version lacks, a function that works
// with each, or a stand-in under upstream's name. Which kinds of metadata a
// version reads is in their records, as `firstLLVM` and `lastLLVM`.
//
// The tests have a feature for each capability: `kHasRemarkEngine` gives
// `has-remark-engine`.

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/abi-breaking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Debug.h"

namespace mlir::md::compat {

constexpr unsigned kLLVMVersion = LLVM_VERSION_MAJOR;

/// A switch of a loop is `STEM.enable` or `STEM.disable`, without an operand.
constexpr bool kHasPairedLoopSwitches = kLLVMVersion >= 23;
/// A `Target` takes a `Triple` where it took a string.
constexpr bool kHasTripleArguments = kLLVMVersion >= 22;
/// A pass fails if an instrumentation says so after the pass has run.
constexpr bool kHasLatePassFailure = kLLVMVersion >= 22;
/// A pass plugin can take the place of the code generator.
constexpr bool kHasPreCodeGenCallback = kLLVMVersion >= 22;
/// MLIR streams optimization remarks.
constexpr bool kHasRemarkEngine = kLLVMVersion >= 22;
/// The LLVM dialect has `llvm.mlir.ifunc`.
constexpr bool kHasIfuncOp = kLLVMVersion >= 22;
/// The LLVM dialect has `#llvm.mmra_tag`.
constexpr bool kHasMmraAttr = kLLVMVersion >= 22;
/// Bytecode keeps apart the `distinct` parts of the LLVM dialect's attributes.
constexpr bool kHasDistinctBytecode = kLLVMVersion >= 22;
/// MLIR imports debug records, and not only debug intrinsics.
constexpr bool kHasDebugRecordImport = kLLVMVersion >= 22;
/// LLVM reads `llvm.loop.estimated_trip_count`, and not only weights.
constexpr bool kHasTripCountProperty = kLLVMVersion >= 22;
/// An unknown profile names the pass that had none.
constexpr bool kHasNamedUnknownProfile = kLLVMVersion >= 22;
/// Whoever asks an op for run-time checks words their messages.
constexpr bool kHasCheckMessages = kLLVMVersion >= 22;
/// `scf.for` may compare its bounds as unsigned numbers.
constexpr bool kHasUnsignedLoops = kLLVMVersion >= 22;
/// `omp.loop_nest` may tile, and leave some of its dimensions uncollapsed.
constexpr bool kHasOmpNestClauses = kLLVMVersion >= 22;
/// An object streamer tells how much of its current fragment it has written.
constexpr bool kHasFragmentSize = kLLVMVersion >= 22;

} // namespace mlir::md::compat

//===----------------------------------------------------------------------===//
// LLVM 22 and later
//===----------------------------------------------------------------------===//

#if LLVM_VERSION_MAJOR >= 22

#include "mlir/IR/Remarks.h"
#include "llvm/Support/DebugLog.h"

// Headers that have moved, and are too large to be included here.
#define MD_AFFINE_PASSES_HEADER "mlir/Dialect/Affine/Transforms/Passes.h"
#define MD_LLVM_TARGET_PASSES_HEADER "mlir/Target/LLVMIR/Transforms/Passes.h"
#define MD_LIBRARY_CALLS_HEADER "llvm/Analysis/RuntimeLibcallInfo.h"
#define MD_PASS_PLUGIN_HEADER "llvm/Plugins/PassPlugin.h"

namespace llvm {
class DISourceLanguageName;
class RuntimeLibraryAnalysis;
class RuntimeLibraryInfoWrapper;
} // namespace llvm

namespace mlir::LLVM {
class MMRATagAttr;
} // namespace mlir::LLVM

namespace mlir::md::compat {

using SourceLanguage = llvm::DISourceLanguageName;
using MetadataKindList = SmallVector<unsigned>;

/// The operands that `holder` and its terminators pass on as `value`.
inline SmallVector<Value> getForwardedValues(RegionBranchOpInterface holder,
                                             Value value) {
  RegionBranchInverseSuccessorMapping operands;
  holder.getSuccessorInputOperandMapping(operands);
  SmallVector<Value> sources;
  for (OpOperand *operand : operands.lookup(value))
    sources.push_back(operand->get());
  return sources;
}

inline bool hasRemarkEngine(MLIRContext *context) {
  return context->getRemarkEngine();
}

inline void emitRemark(Location loc, bool isMissed, StringRef name,
                       StringRef category, StringRef subCategory,
                       StringRef item, StringRef reason) {
  auto options = remark::RemarkOpts::name(name).category(category).subCategory(
      subCategory);
  if (auto remark = (isMissed ? remark::missed : remark::passed)(loc, options))
    remark << remark::metric("Item", item) << remark::reason("{0}", reason);
}

template <typename Tag = LLVM::MMRATagAttr>
Attribute getMMRATag(MLIRContext *context, StringRef prefix, StringRef suffix) {
  return Tag::get(context, prefix, suffix);
}

template <typename ForOp>
std::optional<APInt> getStaticTripCount(ForOp loop) {
  return loop.getStaticTripCount();
}

/// The library functions of `target`, with those of its vector library.
template <typename LibraryInfo, typename TargetMachine>
LibraryInfo getLibraryInfo(const TargetMachine &target) {
  return LibraryInfo(target.getTargetTriple(), target.Options.VecLib);
}

/// The same for the calls that code generation makes, as an analysis or a pass.
template <typename Info, typename TargetMachine>
std::unique_ptr<Info> createRuntimeInfo(const TargetMachine &target) {
  const auto &options = target.Options;
  return std::make_unique<Info>(
      target.getTargetTriple(), options.ExceptionModel, options.FloatABIType,
      options.EABIVersion, options.MCOptions.ABIName, options.VecLib);
}

template <typename AnalysisManager, typename TargetMachine>
void registerRuntimeInfo(AnalysisManager &modules,
                         const TargetMachine &target) {
  modules.registerPass([info = createRuntimeInfo<llvm::RuntimeLibraryAnalysis>(
                            target)] { return std::move(*info); });
}

template <typename LegacyPassManager, typename TargetMachine>
void addRuntimeInfo(LegacyPassManager &passes, const TargetMachine &target) {
  passes.add(
      createRuntimeInfo<llvm::RuntimeLibraryInfoWrapper>(target).release());
}

} // namespace mlir::md::compat

//===----------------------------------------------------------------------===//
// LLVM 21
//===----------------------------------------------------------------------===//

#else

#define MD_AFFINE_PASSES_HEADER "mlir/Dialect/Affine/Passes.h"
#define MD_LLVM_TARGET_PASSES_HEADER "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#define MD_LIBRARY_CALLS_HEADER "llvm/Analysis/TargetLibraryInfo.h"
#define MD_PASS_PLUGIN_HEADER "llvm/Passes/PassPlugin.h"

// Passes that have other names.
#define createConvertGpuOpsToROCDLOps                                          \
  ::mlir::md::compat::adaptToOptions(createLowerGpuOpsToROCDLOpsPass)
#define createSCFForLoopPeeling createForLoopPeelingPass

#define LDBG()                                                                 \
  for (bool isOn = ::mlir::md::compat::isLogged(DEBUG_TYPE); isOn;             \
       isOn = false, ::llvm::dbgs() << '\n')                                   \
  ::llvm::dbgs() << "[" DEBUG_TYPE "] "

namespace mlir {

class RewritePatternSet;

// Translations, patterns and passes that do not exist yet.
inline void registerFromWasmTranslation() {}
namespace vector {
inline void populateVectorFromElementsUnrollPatterns(RewritePatternSet &) {}
inline void populateVectorToElementsUnrollPatterns(RewritePatternSet &) {}
} // namespace vector
inline std::nullptr_t createParallelForToNestedForsPass() { return {}; }
namespace affine {
inline std::nullptr_t createAffineFoldMemRefAliasOps() { return {}; }
} // namespace affine
namespace math {
inline std::nullptr_t createMathExpandOpsPass() { return {}; }
} // namespace math
namespace LLVM {
inline std::nullptr_t createLLVMTargetToDataLayout() { return {}; }
inline std::nullptr_t createLLVMTargetToTargetFeatures() { return {}; }
inline std::nullptr_t createLLVMUseDefaultVisibilityPass() { return {}; }

/// No op is one.
struct IFuncOp : OpState {
  explicit IFuncOp(Operation *op = nullptr) : OpState(op) {}
  static bool classof(Operation *) { return false; }
  unsigned getAddressSpace() { return 0; }
};
} // namespace LLVM

namespace OpTrait {
/// No op has it.
template <typename ConcreteType>
class DistinctObjectsTrait {};
} // namespace OpTrait

} // namespace mlir

namespace mlir::md::compat {

using SourceLanguage = unsigned;
using MetadataKindList = ArrayRef<unsigned>;

inline bool isLogged(const char *type) {
  bool isOn = false;
  DEBUG_WITH_TYPE(type, isOn = true);
  return isOn;
}

inline SmallVector<Value> getForwardedValues(RegionBranchOpInterface holder,
                                             Value value) {
  SmallVector<Value> sources;
  auto follow = [&](RegionBranchPoint from, auto getOperands) {
    SmallVector<RegionSuccessor> successors;
    holder.getSuccessorRegions(from, successors);
    for (RegionSuccessor successor : successors)
      for (auto [input, operand] :
           llvm::zip(successor.getSuccessorInputs(), getOperands(successor)))
        if (input == value)
          sources.push_back(operand);
  };
  follow(RegionBranchPoint::parent(), [&](RegionSuccessor to) {
    return holder.getEntrySuccessorOperands(to);
  });
  for (Region &region : holder->getRegions())
    for (Block &block : region)
      if (auto end = dyn_cast_if_present<RegionBranchTerminatorOpInterface>(
              block.empty() ? nullptr : &block.back()))
        follow(region, [&](RegionSuccessor to) {
          return end.getSuccessorOperands(to);
        });
  return sources;
}

/// Lets the function that creates `convert-gpu-to-rocdl` take its options.
template <typename Create>
auto adaptToOptions(Create *create) {
  return [=](const auto &...options) -> std::unique_ptr<Pass> {
    if constexpr (sizeof...(options) == 0) {
      return create("gfx900", /*indexBitwidth=*/0, false, {});
    } else {
      const auto &given = (options, ...);
      auto pass = create(given.chipset, given.indexBitwidth,
                         given.useBarePtrCallConv, given.runtime);
      (void)pass->initializeOptions("allowed-dialects=" +
                                        llvm::join(given.allowedDialects, ","),
                                    [](const Twine &) { return failure(); });
      return pass;
    }
  };
}

inline bool hasRemarkEngine(MLIRContext *) { return false; }
inline void emitRemark(Location, bool, StringRef, StringRef, StringRef,
                       StringRef, StringRef) {}

inline Attribute getMMRATag(MLIRContext *, StringRef, StringRef) { return {}; }

template <typename ForOp>
std::optional<APInt> getStaticTripCount(ForOp loop) {
  std::optional<int64_t> lower = getConstantIntValue(loop.getLowerBound());
  std::optional<int64_t> upper = getConstantIntValue(loop.getUpperBound());
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (!lower || !upper || step.value_or(0) <= 0)
    return std::nullopt;
  uint64_t span = *upper > *lower ? uint64_t(*upper) - uint64_t(*lower) : 0;
  return APInt(64, llvm::divideCeil(span, uint64_t(*step)));
}

/// The constructor reads `-vector-library` itself.
template <typename LibraryInfo, typename TargetMachine>
LibraryInfo getLibraryInfo(const TargetMachine &target) {
  return LibraryInfo(target.getTargetTriple());
}

template <typename AnalysisManager, typename TargetMachine>
void registerRuntimeInfo(AnalysisManager &, const TargetMachine &) {}
template <typename LegacyPassManager, typename TargetMachine>
void addRuntimeInfo(LegacyPassManager &, const TargetMachine &) {}

} // namespace mlir::md::compat

#endif

//===----------------------------------------------------------------------===//
// Assertions in md, and none in MLIR
//===----------------------------------------------------------------------===//

#if !defined(NDEBUG) && !LLVM_ENABLE_ABI_BREAKING_CHECKS
namespace mlir::transform::detail {
/// Upstream's header calls this, but only an MLIR with assertions defines it.
inline void checkImplementsTransformOpInterface(StringRef, MLIRContext *) {}
} // namespace mlir::transform::detail
#endif

//===----------------------------------------------------------------------===//
// Members that a capability brings
//===----------------------------------------------------------------------===//

namespace mlir::md::compat {

/// Makes `pass` fail. Without `kHasLatePassFailure`, that is noticed only if
/// the pass has yet to finish.
inline void failPass(Pass &pass) {
  struct Access : Pass {
    using Pass::signalPassFailure;
  };
  (pass.*&Access::signalPassFailure)();
}

template <typename Target, typename Triple>
auto *createSubtargetInfo(const Target &target, const Triple &triple,
                          StringRef processor) {
  if constexpr (kHasTripleArguments)
    return target.createMCSubtargetInfo(triple, processor, "");
  else
    return target.createMCSubtargetInfo(triple.str(), processor, "");
}

template <typename ForOp>
bool comparesUnsigned(ForOp loop) {
  if constexpr (kHasUnsignedLoops)
    return loop.getUnsignedCmp();
  return false;
}

template <typename LoopNestOp>
size_t getNumCollapsedLoops(LoopNestOp nest) {
  if constexpr (kHasOmpNestClauses)
    return nest.getCollapseNumLoops();
  return nest.getNumLoops();
}

template <typename LoopNestOp>
bool isTiled(LoopNestOp nest) {
  if constexpr (kHasOmpNestClauses)
    return nest.getTileSizes().has_value();
  return false;
}

template <typename ModuleTranslation>
auto *lookupIFunc(ModuleTranslation &translation, Operation *op) {
  if constexpr (kHasIfuncOp)
    return translation.lookupIFunc(op);
  else
    return translation.lookupGlobal(op);
}

template <typename VerifiableOp, typename Builder, typename Describe>
void generateRuntimeVerification(VerifiableOp op, Builder &builder,
                                 Describe describeFailure) {
  if constexpr (kHasCheckMessages)
    op.generateRuntimeVerification(builder, op.getLoc(), describeFailure);
  else
    op.generateRuntimeVerification(builder, op.getLoc());
}

template <typename MlirOptMainConfig>
bool shouldEmitRemarks(const MlirOptMainConfig &config) {
  if constexpr (kHasRemarkEngine)
    return config.shouldEmitRemarks();
  return false;
}

/// The bytes that `streamer` has written since `label`, if neither the
/// assembler nor the linker can change their number.
template <typename MCStreamer, typename MCSymbol>
std::optional<uint64_t> getFixedDistance(const MCStreamer &streamer,
                                         const MCSymbol &label) {
  if constexpr (kHasFragmentSize)
    if (streamer.isObj() &&
        label.getFragment() == streamer.getCurrentFragment() &&
        !label.getFragment()->isLinkerRelaxable())
      return streamer.getCurFragSize() - label.getOffset();
  return std::nullopt;
}

/// Whether `plugin` has generated the code.
template <typename PassPlugin, typename... Arguments>
bool invokePreCodeGenCallback(const PassPlugin &plugin,
                              Arguments &&...arguments) {
  if constexpr (kHasPreCodeGenCallback)
    return plugin.invokePreCodeGenCallback(arguments...);
  return false;
}

} // namespace mlir::md::compat

#endif // MD_SUPPORT_CAPABILITIES_H
