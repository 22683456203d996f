//===- JIT.cpp - Compiling into this process ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/JIT/JIT.h"

#include "RuntimeChecks.h"
#include "RuntimeLibraries.h"
#include "md/Check/Check.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::md;
namespace orc = llvm::orc;

static constexpr StringLiteral kPackedPrefix = "__md_packed_";
static constexpr StringLiteral kConstructors = "__md_constructors";
static constexpr StringLiteral kDestructors = "__md_destructors";
static constexpr StringLiteral kFailedAssertion = "__md_failed_assertion";

/// `cf.assert` lowers to `puts` and `abort`. This sends the message to the host
/// and not to standard output.
static void redirectAssertions(llvm::Module &module) {
  llvm::Function *abortFn = module.getFunction("abort");
  llvm::Function *putsFn = module.getFunction("puts");
  if (!abortFn || !putsFn)
    return;
  for (llvm::User *user : abortFn->users()) {
    auto *call = dyn_cast<llvm::CallInst>(user);
    auto *print = call
                      ? dyn_cast_if_present<llvm::CallInst>(call->getPrevNode())
                      : nullptr;
    if (print && print->getCalledFunction() == putsFn)
      print->setCalledFunction(module.getOrInsertFunction(
          kFailedAssertion, putsFn->getFunctionType()));
  }
}

/// Adds an empty function of the type `PackedFunction`.
static llvm::Function *createEntryPoint(llvm::Module &module,
                                        const Twine &name) {
  llvm::IRBuilder<> builder(module.getContext());
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
      llvm::GlobalValue::ExternalLinkage, name, module);
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", function));
  builder.CreateRetVoid();
  return function;
}

static void addPackedForm(llvm::Function &function) {
  llvm::Function *packed = createEntryPoint(*function.getParent(),
                                            kPackedPrefix + function.getName());
  // The processor decides how vectors are passed.
  for (StringRef name : {"target-cpu", "target-features"})
    if (function.hasFnAttribute(name))
      packed->addFnAttr(function.getFnAttribute(name));

  llvm::IRBuilder<> builder(packed->front().getTerminator());
  auto getSlot = [&](unsigned index) {
    llvm::Type *pointer = builder.getPtrTy();
    return builder.CreateLoad(
        pointer, builder.CreateConstGEP1_32(pointer, packed->getArg(0), index));
  };
  SmallVector<llvm::Value *> arguments;
  for (llvm::Argument &parameter : function.args())
    arguments.push_back(builder.CreateAlignedLoad(
        parameter.getType(), getSlot(parameter.getArgNo()), llvm::Align()));
  llvm::CallInst *call = builder.CreateCall(&function, arguments);
  call->setCallingConv(function.getCallingConv());
  call->setAttributes(
      function.getAttributes().removeFnAttributes(function.getContext()));
  if (!call->getType()->isVoidTy())
    builder.CreateAlignedStore(call, getSlot(function.arg_size()),
                               llvm::Align());
}

/// Replaces `llvm.global_ctors` and `llvm.global_dtors`, which the JIT runs
/// only for IR that it compiles itself, by a function each.
static void gatherStructors(llvm::Module &module) {
  for (bool isEnd : {false, true}) {
    std::vector<orc::CtorDtorIterator::Element> list;
    for (auto element :
         isEnd ? orc::getDestructors(module) : orc::getConstructors(module))
      if (element.Func)
        list.push_back(element);
    llvm::stable_sort(list, [](const auto &a, const auto &b) {
      return a.Priority < b.Priority;
    });
    if (isEnd)
      std::reverse(list.begin(), list.end());
    llvm::IRBuilder<> builder(
        createEntryPoint(module, isEnd ? kDestructors : kConstructors)
            ->front()
            .getTerminator());
    for (const auto &element : list)
      builder.CreateCall(element.Func);
    if (llvm::GlobalVariable *table = module.getNamedGlobal(
            isEnd ? "llvm.global_dtors" : "llvm.global_ctors"))
      table->eraseFromParent();
  }
}

static llvm::Error load(orc::LLJIT &engine, SmallVector<char, 0> object,
                        const JITOptions &options) {
  orc::JITDylib &main = engine.getMainJITDylib();
  // The process, a null path, comes before the runtime's libraries. Those would
  // give the C library's `malloc` even where the host frees with another.
  SmallVector<std::string> runtime = md::detail::getRuntimeLibraries();
  SmallVector<const char *> paths;
  for (const std::string &path : options.libraries)
    paths.push_back(path.c_str());
  paths.push_back(nullptr);
  for (const std::string &path : runtime)
    paths.push_back(path.c_str());
  for (const char *path : paths) {
    auto generator = orc::DynamicLibrarySearchGenerator::Load(
        path, engine.getDataLayout().getGlobalPrefix());
    if (!generator)
      return generator.takeError();
    main.addGenerator(std::move(*generator));
  }
  if (options.onFailedAssertion)
    if (llvm::Error error = main.define(orc::absoluteSymbols(
            {{engine.mangleAndIntern(kFailedAssertion),
              orc::ExecutorSymbolDef::fromPtr(options.onFailedAssertion)}})))
      return error;
  if (llvm::Error error =
          engine.addObjectFile(std::make_unique<llvm::SmallVectorMemoryBuffer>(
              std::move(object), /*RequiresNullTerminator=*/false)))
    return error;

  // The first lookup links the object. If that fails, the cause is told only to
  // the reporter.
  std::string cause;
  orc::ExecutionSession &session = engine.getExecutionSession();
  session.setErrorReporter(
      [&](llvm::Error error) { cause = toString(std::move(error)); });
  llvm::Error error = engine.lookup(kConstructors).takeError();
  session.setErrorReporter([](llvm::Error late) {
    logAllUnhandledErrors(std::move(late), llvm::errs(), "md: ");
  });
  if (!error || cause.empty())
    return error;
  consumeError(std::move(error));
  return llvm::createStringError(cause);
}

JIT::JIT() = default;

JIT::~JIT() {
  if (!runDestructors)
    return;
  // First what the constructors gave to `atexit`.
  consumeError(engine->deinitialize(engine->getMainJITDylib()));
  runDestructors(nullptr);
}

std::unique_ptr<JIT> JIT::create(ModuleOp module, CompileOptions options,
                                 const JITOptions &jitOptions) {
  auto reject = [&](const Twine &message) {
    emitError(module.getLoc(), message);
    return nullptr;
  };
  if (options.cpu.empty())
    options.cpu = "native";
  options.explain |= static_cast<bool>(jitOptions.onVerdict);
  options.beforeLowering.emplace_back([&](PassManager &passes) {
    detail::addRuntimeChecks(passes, jitOptions.checks);
  });
  std::unique_ptr<Compiler> compiler =
      Compiler::create(module, std::move(options));
  if (!compiler)
    return nullptr;
  const llvm::Triple &triple = compiler->getTargetMachine().getTargetTriple();
  llvm::Triple host(llvm::sys::getProcessTriple());
  if (triple.getArch() != host.getArch() || triple.getOS() != host.getOS())
    return reject("this process cannot run code for '" + triple.str() + "'");

  if (failed(compiler->lower()))
    return nullptr;
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> code = compiler->translate(llvmContext);
  if (!code)
    return nullptr;
  if (jitOptions.onFailedAssertion)
    redirectAssertions(*code);
  if (failed(compiler->optimize(*code)))
    return nullptr;

  // Added only now, so that the code is what `md-compile` would give.
  std::unique_ptr<JIT> jit(new JIT());
  for (llvm::Function *function :
       llvm::to_vector(llvm::make_pointer_range(*code))) {
    if (function->isDeclarationForLinker() || function->hasLocalLinkage() ||
        function->isVarArg())
      continue;
    addPackedForm(*function);
    llvm::raw_string_ostream(jit->types[function->getName()])
        << *function->getFunctionType();
  }
  gatherStructors(*code);

  SmallVector<char, 0> object;
  llvm::raw_svector_ostream os(object);
  LogicalResult emitted = compiler->emit(*code, OutputKind::Object, os);
  if (jitOptions.onVerdict)
    llvm::for_each(compiler->getVerdicts(), jitOptions.onVerdict);
  if (failed(emitted))
    return nullptr;

  llvm::Error error = orc::LLJITBuilder().create().moveInto(jit->engine);
  if (error || (error = load(*jit->engine, std::move(object), jitOptions)))
    return reject("cannot load the code: " + toString(std::move(error)));
  if (jit->types.contains(kSetCheckHandlerSymbol))
    reinterpret_cast<void (*)(void (*)(const char *))>(
        jit->lookup(kSetCheckHandlerSymbol))(jitOptions.onFailedAssertion);
  reinterpret_cast<PackedFunction>(jit->lookup(kConstructors))(nullptr);
  jit->runDestructors =
      reinterpret_cast<PackedFunction>(jit->lookup(kDestructors));
  return jit;
}

void *JIT::lookup(StringRef name) const {
  std::optional<orc::ExecutorAddr> address =
      llvm::expectedToOptional(engine->lookup(name));
  return address ? address->toPtr<void *>() : nullptr;
}

void JIT::resetChecks() const {
  if (types.contains(kResetChecksSymbol))
    reinterpret_cast<void (*)()>(lookup(kResetChecksSymbol))();
}

JIT::PackedFunction JIT::lookupPacked(StringRef name) const {
  return reinterpret_cast<PackedFunction>(lookup((kPackedPrefix + name).str()));
}

StringRef JIT::getLLVMType(StringRef name) const {
  auto found = types.find(name);
  return found == types.end() ? StringRef() : StringRef(found->second);
}
