//===- Compiler.cpp - C API: the compiler and the JIT ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Compiler.h"

#include "Checks.h"
#include "md-c/JIT.h"
#include "md/CodeGen/Profile/ProfileCodeGen.h"
#include "md/InitAllMD.h"
#include "md/JIT/JIT.h"
#include "md/Profile/JIT.h"
#include "md/Profile/Profile.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::capi;

namespace {
struct Options {
  CompileOptions compile;
  bool generateProfile = false;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> profiles;
  std::function<void(const Verdict &)> onVerdict;
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirMDCompileOptions, Options)
DEFINE_C_API_PTR_METHODS(MlirMDJIT, JIT)

static_assert(
    static_cast<OutputKind>(MlirMDOutputLLVMIR) == OutputKind::LLVMIR &&
    static_cast<OutputKind>(MlirMDOutputAssembly) == OutputKind::Assembly &&
    static_cast<OutputKind>(MlirMDOutputObject) == OutputKind::Object);
static_assert(static_cast<RuntimeChecks>(MlirMDRuntimeChecksShapes) ==
                  RuntimeChecks::Shapes &&
              static_cast<RuntimeChecks>(MlirMDRuntimeChecksBounds) ==
                  RuntimeChecks::Bounds);

//===----------------------------------------------------------------------===//
// Options
//===----------------------------------------------------------------------===//

MlirMDCompileOptions mlirMDCompileOptionsCreate() {
  return wrap(new Options());
}

void mlirMDCompileOptionsDestroy(MlirMDCompileOptions options) {
  delete unwrap(options);
}

void mlirMDCompileOptionsSetOptLevel(MlirMDCompileOptions options,
                                     unsigned level) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->compile.optLevel = level;
}

void mlirMDCompileOptionsSetTarget(MlirMDCompileOptions options,
                                   MlirStringRef triple, MlirStringRef cpu,
                                   MlirStringRef features) {
  if (!Check(__func__)
           .pointer(options.ptr, "options")
           .string(triple, "triple")
           .string(cpu, "cpu")
           .string(features, "features"))
    return;
  unwrap(options)->compile.triple = unwrap(triple);
  unwrap(options)->compile.cpu = unwrap(cpu);
  unwrap(options)->compile.features = unwrap(features);
}

void mlirMDCompileOptionsSetDebugInfo(MlirMDCompileOptions options,
                                      bool enable) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->compile.debugInfo = enable;
}

void mlirMDCompileOptionsSetPipeline(MlirMDCompileOptions options,
                                     MlirStringRef pipeline) {
  if (Check(__func__)
          .pointer(options.ptr, "options")
          .string(pipeline, "pipeline"))
    unwrap(options)->compile.pipeline = unwrap(pipeline);
}

void mlirMDCompileOptionsSetIndexBitwidth(MlirMDCompileOptions options,
                                          unsigned bits) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->compile.indexBitwidth = bits;
}

void mlirMDCompileOptionsSetVectorizeOuterLoops(MlirMDCompileOptions options,
                                                bool enable) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->compile.vectorizeOuterLoops = enable;
}

void mlirMDCompileOptionsSetExplainAllLoops(MlirMDCompileOptions options,
                                            bool enable) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->compile.explainAllLoops = enable;
}

void mlirMDCompileOptionsSetCheckFacts(MlirMDCompileOptions options,
                                       bool enable) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->compile.checkFacts = enable;
}

void mlirMDCompileOptionsSetProfileGenerate(MlirMDCompileOptions options,
                                            bool enable) {
  if (Check(__func__).pointer(options.ptr, "options"))
    unwrap(options)->generateProfile = enable;
}

void mlirMDCompileOptionsAddProfile(MlirMDCompileOptions options,
                                    MlirStringRef profile, MlirStringRef name) {
  if (Check(__func__)
          .pointer(options.ptr, "options")
          .string(profile, "profile")
          .string(name, "name"))
    unwrap(options)->profiles.push_back(
        llvm::MemoryBuffer::getMemBufferCopy(unwrap(profile), unwrap(name)));
}

void mlirMDCompileOptionsSetVerdictCallback(MlirMDCompileOptions options,
                                            MlirMDVerdictCallback callback,
                                            void *userData) {
  if (!Check(__func__).pointer(options.ptr, "options"))
    return;
  unwrap(options)->onVerdict = nullptr;
  if (!callback)
    return;
  unwrap(options)->onVerdict = [=](const Verdict &verdict) {
    auto text = [](StringRef string) { return wrap(string); };
    MlirMDVerdict wrapped = {
        text(verdict.file),     verdict.line,         verdict.column,
        text(verdict.function), text(verdict.hint),   verdict.isClaim,
        verdict.applied,        text(verdict.detail), text(verdict.warning)};
    callback(&wrapped, userData);
  };
}

static const Options &orDefaults(MlirMDCompileOptions options) {
  static const Options defaults;
  return options.ptr ? *unwrap(options) : defaults;
}

/// Readies `module` and its context, and gives the options to compile it with.
static FailureOr<CompileOptions> prepare(ModuleOp module,
                                         const Options &options, bool isJIT) {
  if (failed(verify(module)))
    return failure();
  // Lowering aborts if an extension that a dialect has promised is missing.
  DialectRegistry registry;
  md::registerAllDialects(registry);
  module.getContext()->appendDialectRegistry(registry);

  ProfileOptions profile;
  profile.generate = options.generateProfile;
  profile.jit = isJIT && options.generateProfile;
  llvm::SmallDenseSet<StringRef> seen;
  for (const auto &buffer : options.profiles) {
    // A profile that replaces itself loses nothing.
    if (!seen.insert(buffer->getBuffer()).second)
      continue;
    if (llvm::Error error = appendProfile(profile.use, Profile::read(*buffer)))
      return emitError(UnknownLoc::get(module.getContext()),
                       toString(std::move(error)));
  }
  CompileOptions result = options.compile;
  result.explain = static_cast<bool>(options.onVerdict);
  addProfilePasses(result, profile);
  return result;
}

//===----------------------------------------------------------------------===//
// Ahead of time
//===----------------------------------------------------------------------===//

MlirLogicalResult mlirMDCompile(MlirModule module, MlirMDCompileOptions options,
                                MlirMDOutputKind kind,
                                MlirStringCallback callback, void *userData) {
  if (!Check(__func__)
           .handle(module, "module")
           .enumerator(kind, MlirMDOutputObject, "kind")
           .pointer(callback, "callback"))
    return mlirLogicalResultFailure();
  const Options &given = orDefaults(options);
  FailureOr<CompileOptions> prepared =
      prepare(unwrap(module), given, /*isJIT=*/false);
  if (failed(prepared))
    return mlirLogicalResultFailure();
  OwningOpRef<ModuleOp> copy = unwrap(module).clone();
  std::unique_ptr<Compiler> compiler =
      Compiler::create(*copy, std::move(*prepared));
  if (!compiler)
    return mlirLogicalResultFailure();

  SmallString<0> output;
  llvm::raw_svector_ostream os(output);
  LogicalResult result = compiler->compile(static_cast<OutputKind>(kind), os);
  if (given.onVerdict)
    llvm::for_each(compiler->getVerdicts(), given.onVerdict);
  if (succeeded(result))
    callback(wrap(output.str()), userData);
  return wrap(result);
}

//===----------------------------------------------------------------------===//
// Just in time
//===----------------------------------------------------------------------===//

MlirMDJIT mlirMDJITCreate(MlirModule module, MlirMDCompileOptions options,
                          MlirMDRuntimeChecks checks, intptr_t numLibraries,
                          const MlirStringRef *libraries) {
  Check check(__func__);
  check.handle(module, "module")
      .enumerator(checks, MlirMDRuntimeChecksBounds, "checks")
      .array(numLibraries, libraries, "libraries");
  JITOptions jitOptions;
  for (intptr_t i = 0; check && i < numLibraries; ++i)
    if (check.string(libraries[i], "library"))
      jitOptions.libraries.emplace_back(unwrap(libraries[i]));
  if (!check)
    return {};
  const Options &given = orDefaults(options);
  FailureOr<CompileOptions> prepared =
      prepare(unwrap(module), given, /*isJIT=*/true);
  if (failed(prepared))
    return {};

  jitOptions.checks = static_cast<RuntimeChecks>(checks);
  jitOptions.onFailedAssertion = abandonGuardedCall;
  jitOptions.onVerdict = given.onVerdict;
  OwningOpRef<ModuleOp> copy = unwrap(module).clone();
  return wrap(JIT::create(*copy, std::move(*prepared), jitOptions).release());
}

void mlirMDJITDestroy(MlirMDJIT jit) { delete unwrap(jit); }

void *mlirMDJITLookup(MlirMDJIT jit, MlirStringRef name) {
  if (!Check(__func__).pointer(jit.ptr, "jit").string(name, "name"))
    return nullptr;
  return unwrap(jit)->lookup(unwrap(name));
}

MlirMDPackedFunction mlirMDJITLookupPacked(MlirMDJIT jit, MlirStringRef name) {
  if (!Check(__func__).pointer(jit.ptr, "jit").string(name, "name"))
    return nullptr;
  return unwrap(jit)->lookupPacked(unwrap(name));
}

MlirStringRef mlirMDJITGetLLVMType(MlirMDJIT jit, MlirStringRef name) {
  if (!Check(__func__).pointer(jit.ptr, "jit").string(name, "name"))
    return {};
  return wrap(unwrap(jit)->getLLVMType(unwrap(name)));
}

void mlirMDJITResetChecks(MlirMDJIT jit) {
  if (Check(__func__).pointer(jit.ptr, "jit"))
    unwrap(jit)->resetChecks();
}

static void *findCounts(Check &check, MlirMDJIT jit) {
  void *table = check.pointer(jit.ptr, "jit")
                    ? unwrap(jit)->lookup(kJITProfileSymbol)
                    : nullptr;
  check.that(table, "the code was not compiled to generate a profile");
  return table;
}

MlirLogicalResult mlirMDJITWriteProfile(MlirMDJIT jit,
                                        MlirStringCallback callback,
                                        void *userData) {
  Check check(__func__);
  void *table = findCounts(check.pointer(callback, "callback"), jit);
  if (table)
    callback(wrap(StringRef(writeJITProfile(table))), userData);
  return wrap(success(table));
}

MlirLogicalResult mlirMDJITResetProfile(MlirMDJIT jit) {
  Check check(__func__);
  void *table = findCounts(check, jit);
  if (table)
    resetJITProfile(table);
  return wrap(success(table));
}

MlirType mlirMDFunctionGetType(MlirOperation function) {
  if (!Check(__func__).handle(function, "function"))
    return {};
  auto op = dyn_cast<FunctionOpInterface>(unwrap(function));
  if (!op || op.isExternal())
    return {};
  return wrap(FunctionType::get(op.getContext(), op.getArgumentTypes(),
                                op.getResultTypes()));
}

static bool isOnlyRead(Value buffer) {
  return llvm::all_of(buffer.getUsers(), [&](Operation *user) {
    if (auto view = dyn_cast<ViewLikeOpInterface>(user))
      return view.getViewSource() == buffer &&
             llvm::all_of(user->getResults(), isOnlyRead);
    if (llvm::is_contained({"memref.dim", "memref.rank"},
                           user->getName().getStringRef()))
      return true;
    // An op without effects on the buffer may be passing it on.
    SmallVector<MemoryEffects::EffectInstance> effects;
    if (auto described = dyn_cast<MemoryEffectOpInterface>(user))
      described.getEffectsOnValue(buffer, effects);
    return !effects.empty() && llvm::all_of(effects, [](const auto &effect) {
      return isa<MemoryEffects::Read>(effect.getEffect());
    });
  });
}

bool mlirMDFunctionOnlyReadsArgument(MlirOperation function, intptr_t pos) {
  Check check(__func__);
  auto op = dyn_cast_if_present<FunctionOpInterface>(unwrap(function));
  if (!check.handle(function, "function")
           .that(op && !op.isExternal(), "'function' has no body") ||
      !check.position(pos, op.getNumArguments()))
    return false;
  if (!isa<TensorType>(op.getArgument(pos).getType()))
    return isOnlyRead(op.getArgument(pos));
  auto writable = op.getArgAttrOfType<BoolAttr>(pos, "bufferization.writable");
  return !writable || !writable.getValue();
}
