//===- GlobalBuilder.cpp - Builds tables as LLVM globals ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

GlobalBuilder::GlobalBuilder(ModuleOp module)
    : ImplicitLocOpBuilder(UnknownLoc::get(module.getContext()),
                           module.getContext()),
      module(module) {}

LLVM::GlobalOp GlobalBuilder::add(const Twine &name, Type type,
                                  Attribute value) {
  setInsertionPointToEnd(module.getBody());
  return LLVM::GlobalOp::create(*this, type, /*isConstant=*/false,
                                LLVM::Linkage::Private, name.str(), value,
                                /*alignment=*/value ? 1 : 8);
}

LLVM::GlobalOp GlobalBuilder::open(const Twine &name, Type type) {
  LLVM::GlobalOp global = add(name, type, {});
  createBlock(&global.getInitializerRegion());
  return global;
}

void GlobalBuilder::close(ArrayRef<Value> fields) {
  auto global = cast<LLVM::GlobalOp>(getInsertionBlock()->getParentOp());
  Value aggregate = LLVM::ZeroOp::create(*this, global.getGlobalType());
  for (auto [index, field] : llvm::enumerate(fields))
    aggregate = LLVM::InsertValueOp::create(*this, aggregate, field,
                                            static_cast<int64_t>(index));
  LLVM::ReturnOp::create(*this, aggregate);
}

LLVM::GlobalOp GlobalBuilder::addZeroedWords(const Twine &name,
                                             uint64_t count) {
  LLVM::GlobalOp global =
      open(name, LLVM::LLVMArrayType::get(getI64Type(), count));
  close({});
  return global;
}

LLVM::GlobalOp GlobalBuilder::addBytes(const Twine &name, StringRef bytes) {
  LLVM::GlobalOp global =
      add(name, LLVM::LLVMArrayType::get(getI8Type(), bytes.size()),
          getStringAttr(bytes));
  global.setConstant(true);
  return global;
}

Value GlobalBuilder::getInteger(Type type, uint64_t value) {
  return LLVM::ConstantOp::create(*this, type,
                                  APInt(type.getIntOrFloatBitWidth(), value));
}

Value GlobalBuilder::getNull() {
  return LLVM::ZeroOp::create(*this, getPointerType());
}

Value GlobalBuilder::getAddress(Operation *symbol) {
  if (!symbol)
    return getNull();
  if (auto function = dyn_cast<FunctionOpInterface>(symbol))
    return buildFunctionAddress(*this, getLoc(), function);
  return LLVM::AddressOfOp::create(*this, cast<LLVM::GlobalOp>(symbol));
}

Value profile::castToPointer(OpBuilder &builder, Location loc, Value callee) {
  if (isa<LLVM::LLVMPointerType>(callee.getType()))
    return callee;
  // A function lowers to a pointer, and then the cast goes.
  Type pointer = LLVM::LLVMPointerType::get(builder.getContext());
  return UnrealizedConversionCastOp::create(builder, loc, pointer, callee)
      .getResult(0);
}

Value profile::buildFunctionAddress(OpBuilder &builder, Location loc,
                                    FunctionOpInterface function) {
  if (auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*function))
    return LLVM::AddressOfOp::create(builder, loc, lowered);
  return castToPointer(builder, loc,
                       func::ConstantOp::create(builder, loc,
                                                function.getFunctionType(),
                                                function.getName()));
}
