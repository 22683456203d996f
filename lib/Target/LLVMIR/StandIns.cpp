//===- StandIns.cpp - Calls that upstream cannot import -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StandIns.h"

#include "md/Dialect/MD/IR/LLVMOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::CallStandIns;

bool CallStandIns::isNeeded(const llvm::CallInst &call) {
  if (!isa<llvm::IntrinsicInst>(call) || isa<llvm::DbgInfoIntrinsic>(call))
    return false;
  return call.getIntrinsicID() == llvm::Intrinsic::not_intrinsic ||
         llvm::any_of(call.args(), llvm::IsaPred<llvm::MetadataAsValue>);
}

CallStandIns::Call CallStandIns::replace(llvm::CallInst &call) {
  llvm::Function *callee = call.getCalledFunction();
  Call original;
  original.callee = callee->getName();
  SmallVector<llvm::Type *> types;
  for (llvm::Use &operand : call.args()) {
    llvm::Metadata *&metadata = original.metadata.emplace_back();
    if (auto *wrapped = dyn_cast<llvm::MetadataAsValue>(operand)) {
      if (auto *local =
              dyn_cast<llvm::LocalAsMetadata>(wrapped->getMetadata())) {
        original.locals.push_back(operand.getOperandNo());
        operand = local->getValue();
      } else {
        metadata = wrapped->getMetadata();
        operand =
            llvm::PoisonValue::get(llvm::Type::getInt1Ty(call.getContext()));
      }
    }
    types.push_back(operand->getType());
  }
  types.truncate(callee->arg_size());
  auto *type =
      llvm::FunctionType::get(call.getType(), types, callee->isVarArg());

  llvm::Function *&standIn = functions[{callee, type}];
  if (!standIn) {
    // The name decides whether upstream makes a call or an intrinsic call.
    standIn = llvm::Function::Create(
        type, llvm::GlobalValue::ExternalLinkage,
        callee->getIntrinsicID() ? "llvm.md.stand_in" : "md.stand_in",
        callee->getParent());
    names.push_back(standIn->getName().str());
  }
  call.setCalledFunction(standIn);
  return original;
}

Operation *CallStandIns::restore(Operation *op, const Call &call,
                                 const NodeImporter &nodes,
                                 NativeForms &native) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  for (auto [operand, metadata] : llvm::zip(op->getOperands(), call.metadata))
    if (metadata)
      placeholders.insert(operand.getDefiningOp());

  if (call.callee == "llvm.experimental.noalias.scope.decl") {
    if (ArrayAttr scopes =
            native.getScopes(cast<llvm::MDNode>(call.metadata.front()))) {
      Operation *declaration = LLVM::NoAliasScopeDeclOp::create(
          builder, loc, cast<LLVM::AliasScopeAttr>(scopes[0]));
      op->erase();
      return declaration;
    }
  }

  auto wrap = [&](unsigned position, Attribute metadata, Value local) {
    op->setOperand(position,
                   MetadataAsValueOp::create(
                       builder, loc, builder.getType<LLVM::LLVMMetadataType>(),
                       metadata, local));
  };
  for (unsigned position : call.locals)
    wrap(position, nullptr, op->getOperand(position));
  for (auto [position, metadata] : llvm::enumerate(call.metadata)) {
    if (!metadata)
      continue;
    if (!nodes.lookup(metadata)) {
      emitError(loc) << "cannot import operand " << position
                     << " of a call to '" << call.callee
                     << "': " << nodes.getObstacle(metadata);
      return nullptr;
    }
    wrap(position, nodes.lookup(metadata), nullptr);
  }

  if (auto intrinsic = dyn_cast<LLVM::CallIntrinsicOp>(op)) {
    intrinsic.setIntrin(call.callee);
    return op;
  }
  auto plain = cast<LLVM::CallOp>(op);
  plain.setCallee(call.callee);
  if (std::optional<LLVM::LLVMFunctionType> type = plain.getVarCalleeType()) {
    SmallVector<Type> fixed(plain.getArgOperands().getTypes());
    fixed.truncate(type->getNumParams());
    plain.setVarCalleeType(LLVM::LLVMFunctionType::get(
        type->getReturnType(), fixed, /*isVarArg=*/true));
  }
  return op;
}

void CallStandIns::cleanUp(SymbolTable &symbols) {
  for (Operation *placeholder : placeholders)
    if (placeholder->use_empty())
      placeholder->erase();
  for (const std::string &name : names)
    symbols.erase(symbols.lookup(name));
}
