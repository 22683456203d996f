//===- Samples.cpp - Asking upstream what it gives back -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Samples.h"

#include "Guards.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

#include <thread>

using namespace llvm;
using mlir::md::detail::Samples;

static std::string getName(unsigned number) {
  return "sample." + std::to_string(number);
}

Samples::Samples(const Module &input)
    : module(std::make_unique<Module>("", input.getContext())) {
  module->setDataLayout(input.getDataLayout());
  module->setTargetTriple(input.getTargetTriple());
}

static Function *declare(Module &module, llvm::FunctionType *type,
                         const Twine &name) {
  return Function::Create(type, GlobalValue::ExternalLinkage, name, module);
}

static BasicBlock *addDeadEnd(Function *function) {
  auto *block = BasicBlock::Create(function->getContext(), "", function);
  new UnreachableInst(function->getContext(), block);
  return block;
}

void Samples::addSymbol(const GlobalValue &symbol, const Twine &name) {
  LLVMContext &context = module->getContext();
  llvm::Type *byte = llvm::Type::getInt8Ty(context);
  auto addVariable = [&](const Twine &variableName) {
    return new GlobalVariable(
        *module, byte, /*isConstant=*/false, GlobalValue::ExternalLinkage,
        symbol.isDeclaration() ? nullptr : ConstantInt::get(byte, 0),
        variableName, /*InsertBefore=*/nullptr, GlobalValue::NotThreadLocal,
        symbol.getAddressSpace());
  };
  if (const auto *original = dyn_cast<Function>(&symbol)) {
    Function *function = Function::Create(
        original->getFunctionType(), GlobalValue::ExternalLinkage,
        symbol.getAddressSpace(), name, module.get());
    function->copyAttributesFrom(original);
    function->setPersonalityFn(nullptr);
    function->setPrefixData(nullptr);
    function->setPrologueData(nullptr);
    // This also forgets them as operands.
    function->dropAllReferences();
    if (!original->isDeclaration())
      addDeadEnd(function);
  } else if (const auto *variable = dyn_cast<GlobalVariable>(&symbol)) {
    addVariable(name)->copyAttributesFrom(variable);
  } else if (const auto *alias = dyn_cast<GlobalAlias>(&symbol)) {
    GlobalAlias::create(GlobalValue::ExternalLinkage, name,
                        addVariable("aliasee"))
        ->copyAttributesFrom(alias);
  } else {
    Function *resolver = declare(
        *module, llvm::FunctionType::get(symbol.getType(), false), "resolver");
    addDeadEnd(resolver);
    GlobalIFunc::create(symbol.getValueType(), symbol.getAddressSpace(),
                        GlobalValue::ExternalLinkage, name, resolver,
                        module.get())
        ->copyAttributesFrom(cast<GlobalIFunc>(&symbol));
  }
}

/// Whether the copy of an instruction needs this very operand, and cannot take
/// an argument of its function for it.
static bool isFixed(const Use &operand) {
  const User *user = operand.getUser();
  if (isa<GetElementPtrInst>(user))
    return operand.getOperandNo() != 0 && isa<ConstantData>(operand);
  const auto *call = dyn_cast<CallBase>(user);
  if (!call)
    return false;
  return !call->isArgOperand(&operand) ||
         call->paramHasAttr(call->getArgOperandNo(&operand), Attribute::ImmArg);
}

bool Samples::addInstruction(const Instruction &original, const Twine &name) {
  const auto *call = dyn_cast<CallBase>(&original);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  // Upstream imports calls of the last two sorts only by way of a stand-in.
  if (isa<PHINode, CallBrInst>(original) || original.isEHPad() ||
      any_of(original.operands(), IsaPred<MetadataAsValue>) ||
      (callee && callee->isIntrinsic() && !callee->getIntrinsicID()))
    return false;

  Instruction *copy = call ? CallBase::Create(const_cast<CallBase *>(call),
                                              ArrayRef<OperandBundleDef>())
                           : original.clone();
  copy->dropUnknownNonDebugMetadata();
  copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  copy->setDebugLoc(DebugLoc());
  SmallVector<Use *> inputs;
  SmallVector<llvm::Type *> types;
  for (Use &operand : copy->operands()) {
    if (isFixed(operand))
      continue;
    inputs.push_back(&operand);
    types.push_back(operand->getType());
  }
  LLVMContext &context = module->getContext();
  Function *function = declare(
      *module,
      llvm::FunctionType::get(llvm::Type::getVoidTy(context), types, false),
      name);
  for (auto [input, argument] : zip(inputs, function->args()))
    input->set(&argument);
  BasicBlock *entry = addDeadEnd(function);
  copy->insertBefore(entry->begin());

  if (callee && callee->isIntrinsic())
    cast<CallBase>(copy)->setCalledFunction(module->getOrInsertFunction(
        callee->getName(), callee->getFunctionType()));
  else if (call && !call->isInlineAsm())
    cast<CallBase>(copy)->setCalledFunction(
        declare(*module, call->getFunctionType(), "callee"));

  if (auto *invoke = dyn_cast<InvokeInst>(copy)) {
    entry->back().eraseFromParent();
    invoke->setNormalDest(addDeadEnd(function));
    invoke->setUnwindDest(addDeadEnd(function));
    LandingPadInst::Create(llvm::Type::getInt32Ty(context), 0, "",
                           invoke->getUnwindDest()->begin())
        ->setCleanup(true);
    function->setPersonalityFn(function);
  }
  return true;
}

std::optional<unsigned> Samples::add(const llvm::Value &value) {
  std::string name = getName(opcodes.size());
  const auto *instruction = dyn_cast<Instruction>(&value);
  if (!instruction)
    addSymbol(cast<GlobalValue>(value), name);
  else if (!addInstruction(*instruction, name))
    return std::nullopt;
  opcodes.push_back(instruction ? instruction->getOpcode() : 0);
  return opcodes.size() - 1;
}

void Samples::roundTrip(mlir::MLIRContext *context,
                        bool preferUnregisteredIntrinsics) {
  LLVMContext &llvmContext = module->getContext();
  // Others may be using the context.
  std::thread::id self = std::this_thread::get_id();
  mlir::ScopedDiagnosticHandler silence(context, [&](mlir::Diagnostic &) {
    return success(std::this_thread::get_id() == self);
  });
  survives([&] {
    // A named struct would take the name from the input's.
    mlir::OwningOpRef<mlir::ModuleOp> imported = mlir::translateLLVMIRToModule(
        std::move(module), context, /*emitExpensiveWarnings=*/false,
        /*dropDICompositeTypeElements=*/false, /*loadAllDialects=*/false,
        preferUnregisteredIntrinsics, /*importStructsAsLiterals=*/true);
    if (imported)
      module = mlir::translateModuleToLLVMIR(*imported, llvmContext, "",
                                             /*disableVerification=*/true);
  });
}

llvm::Value *Samples::getResult(unsigned number) const {
  GlobalValue *symbol =
      module ? module->getNamedValue(getName(number)) : nullptr;
  if (!symbol || opcodes[number] == 0)
    return symbol;
  for (Instruction &instruction : cast<Function>(symbol)->getEntryBlock())
    if (instruction.getOpcode() == opcodes[number])
      return &instruction;
  return nullptr;
}
