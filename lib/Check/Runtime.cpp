//===- Runtime.cpp - Calling the runtime, and linking it in ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include "md/Check/Check.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

static const char kRuntimeIR[] =
#include "Runtime.ll.inc"
    ;

//===----------------------------------------------------------------------===//
// Runtime
//===----------------------------------------------------------------------===//

/// Each checked object gets a copy of the code. They share the one weak
/// variable, unless their runtimes differ.
static void hideSymbols(llvm::Module &module) {
  for (llvm::GlobalValue &symbol : module.global_values()) {
    if (symbol.isDeclaration())
      continue;
    std::string name = (kSymbolPrefix + symbol.getName()).str();
    if (!symbol.hasWeakLinkage())
      symbol.setLinkage(llvm::GlobalValue::InternalLinkage);
    else if (isa<llvm::GlobalVariable>(symbol))
      name += "_" + llvm::utohexstr(llvm::xxh3_64bits(StringRef(kRuntimeIR)));
    symbol.setName(name);
  }
}

Runtime::Runtime(ModuleOp module, OwningOpRef<ModuleOp> code)
    : module(module), library(std::move(code)), symbols(*library) {}

std::unique_ptr<Runtime> Runtime::load(ModuleOp module) {
  llvm::LLVMContext llvmContext;
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> code =
      llvm::parseAssemblyString(kRuntimeIR, error, llvmContext);
  if (!code) {
    emitError(module.getLoc())
        << "this LLVM cannot read the checker's runtime: "
        << error.getMessage();
    return nullptr;
  }
  llvm::Function *unload = code->getFunction("unload");
  hideSymbols(*code);
  // The last to run, since the others may be checked code.
  llvm::appendToGlobalDtors(*code, unload, /*Priority=*/101);
  OwningOpRef<ModuleOp> library = translateLLVMIRToModule(
      std::move(code), module.getContext(), /*emitExpensiveWarnings=*/false,
      /*dropDICompositeTypeElements=*/false, /*loadAllDialects=*/false,
      /*preferUnregisteredIntrinsics=*/false, /*importStructsAsLiterals=*/true);
  if (!library)
    return nullptr;
  library->walk(
      [](Operation *op) { op->setLoc(UnknownLoc::get(op->getContext())); });
  return std::unique_ptr<Runtime>(new Runtime(module, std::move(library)));
}

LLVM::LLVMFuncOp Runtime::getFunction(StringRef name) {
  auto function =
      symbols.lookup<LLVM::LLVMFuncOp>((kSymbolPrefix + name).str());
  assert(function && "the runtime has no such function");
  used.insert(function);
  return function;
}

LLVM::GlobalOp Runtime::getText(const std::string &text, bool isFact) {
  LLVM::GlobalOp &global = texts[text];
  if (global)
    return global;
  auto builder = OpBuilder::atBlockEnd(library->getBody());
  global = LLVM::GlobalOp::create(
      builder, builder.getUnknownLoc(),
      LLVM::LLVMArrayType::get(builder.getI8Type(), text.size()),
      /*isConstant=*/!isFact, LLVM::Linkage::Private,
      (kSymbolPrefix + (isFact ? "fact." : "site.") + Twine(texts.size()))
          .str(),
      builder.getStringAttr(text));
  used.insert(global);
  return global;
}

static std::string spellPlace(Location loc) {
  auto place = loc->findInstanceOf<FileLineColRange>();
  if (!place)
    return "<unknown>:0:0";
  return (place.getFilename().getValue() + ":" + Twine(place.getStartLine()) +
          ":" + Twine(place.getStartColumn()))
      .str();
}

LLVM::GlobalOp Runtime::getSite(Location loc) {
  return getText(spellPlace(loc) + '\0', /*isFact=*/false);
}

// Copies of a fact have the same text, so they are reported as one.
LLVM::GlobalOp Runtime::getFact(const Statement &statement) {
  return getText('\0' + spellPlace(statement.loc) + '\0' + statement.key +
                     ": " + statement.problem + '\0' + statement.withdrawal +
                     '\0',
                 /*isFact=*/true);
}

/// The program has a symbol with the name of a function of the C library.
LogicalResult Runtime::shareDeclaration(LLVM::LLVMFuncOp ours,
                                        Operation *theirs, SymbolTable &table) {
  auto linkage = theirs->getAttrOfType<LLVM::LinkageAttr>("linkage");
  if (linkage &&
      llvm::is_contained({LLVM::Linkage::Internal, LLVM::Linkage::Private},
                         linkage.getLinkage())) {
    used.insert(ours);
    return table.renameToUnique(theirs, &symbols);
  }
  auto function = dyn_cast<LLVM::LLVMFuncOp>(theirs);
  if (!function)
    return emitError(theirs->getLoc())
           << "the checker needs the C library's '" << ours.getName()
           << "'; rename this symbol";
  if (function.getFunctionType() == ours.getFunctionType())
    return success();
  // Only a call through a pointer may have another type than the function.
  library->walk([&](LLVM::CallOp call) {
    if (call.getCallee() != ours.getName())
      return;
    OpBuilder builder(call);
    SmallVector<Value> operands = {
        LLVM::AddressOfOp::create(builder, call.getLoc(), function)};
    llvm::append_range(operands, call.getArgOperands());
    call->replaceAllUsesWith(LLVM::CallOp::create(
        builder, call.getLoc(), ours.getFunctionType(), operands));
    call.erase();
  });
  return success();
}

LogicalResult Runtime::link() {
  if (used.empty())
    return success();
  used.insert(symbols.lookup(kSetCheckHandlerSymbol));
  used.insert(symbols.lookup(kResetChecksSymbol));
  used.insert(*library->getOps<LLVM::GlobalDtorsOp>().begin());
  SetVector<Operation *> declarations;
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
  for (size_t i = 0; i < used.size(); ++i)
    used[i]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) {
        Operation *symbol = symbols.lookup(name.getAttr());
        (name.getValue().starts_with(kSymbolPrefix) ? used : declarations)
            .insert(symbol);
      });
    });

  SymbolTable table(module);
  for (Operation *op : declarations) {
    auto ours = cast<LLVM::LLVMFuncOp>(op);
    if (Operation *theirs = table.lookup(ours.getName())) {
      if (failed(shareDeclaration(ours, theirs, table)))
        return failure();
    } else {
      used.insert(ours);
    }
  }
  for (Operation &op : llvm::make_early_inc_range(*library->getBody()))
    if (used.contains(&op))
      op.moveBefore(module.getBody(), module.getBody()->end());
  return success();
}

//===----------------------------------------------------------------------===//
// Emitter
//===----------------------------------------------------------------------===//

Value Emitter::getNumber(uint64_t number) {
  return make<LLVM::ConstantOp>(getI64Type(), APInt(64, number));
}

Value Emitter::toNumber(Value value, bool isSigned) {
  Type number = getI64Type();
  if (isa<LLVM::LLVMPointerType>(value.getType()))
    return make<LLVM::PtrToIntOp>(number, value);
  unsigned width = value.getType().getIntOrFloatBitWidth();
  if (width == 64)
    return value;
  if (width > 64)
    return make<LLVM::TruncOp>(number, value);
  return isSigned ? Value(make<LLVM::SExtOp>(number, value))
                  : Value(make<LLVM::ZExtOp>(number, value));
}

Value Emitter::add(Value number, uint64_t constant) {
  return constant ? make<LLVM::AddOp>(number, getNumber(constant)) : number;
}

Value Emitter::getSite(Location place) {
  return make<LLVM::AddressOfOp>(runtime.getSite(place));
}

Value Emitter::getFact(const Statement &statement) {
  return make<LLVM::AddressOfOp>(runtime.getFact(statement));
}

// LLVM knows the target's layout, where the module may not.
Value Emitter::getArraySize(Type type, Value count) {
  Type pointer = getPointerType();
  return toNumber(make<LLVM::GEPOp>(pointer, type, make<LLVM::ZeroOp>(pointer),
                                    toNumber(count)));
}

Value Emitter::getNumLanes(VectorType type) {
  Value count = getNumber(type.getNumElements());
  if (type.isScalable())
    count = make<LLVM::MulOp>(count, make<LLVM::vscale>(getI64Type()));
  return count;
}

Value Emitter::call(StringRef name, ArrayRef<Value> arguments) {
  LLVM::LLVMFuncOp function = runtime.getFunction(name);
  SmallVector<Value> operands;
  for (auto [argument, type] :
       llvm::zip_equal(arguments, function.getArgumentTypes())) {
    if (!argument)
      operands.push_back(make<LLVM::ZeroOp>(type));
    else if (isa<IntegerType>(type))
      operands.push_back(toNumber(argument));
    else if (argument.getType() != type)
      operands.push_back(make<LLVM::AddrSpaceCastOp>(type, argument));
    else
      operands.push_back(argument);
  }
  return make<LLVM::CallOp>(function, operands).getResult();
}
