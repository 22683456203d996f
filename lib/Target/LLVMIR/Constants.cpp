//===- Constants.cpp - LLVM constants as #md.constant has them ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Constants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace mlir;
using llvm::Constant;
using llvm::ConstantExpr;
using llvm::Instruction;
using md::detail::ConstantParts;

static Constant *assembleAggregate(llvm::Type *type,
                                   ArrayRef<Constant *> elements) {
  auto holds = [&](llvm::Type *element, uint64_t count) {
    return count == elements.size() && llvm::all_of(elements, [&](Constant *c) {
             return c->getType() == element;
           });
  };
  if (auto *array = dyn_cast<llvm::ArrayType>(type))
    if (holds(array->getElementType(), array->getNumElements()))
      return llvm::ConstantArray::get(array, elements);
  if (auto *vector = dyn_cast<llvm::FixedVectorType>(type))
    if (holds(vector->getElementType(), vector->getNumElements()))
      return llvm::ConstantVector::get(elements);
  auto *record = dyn_cast<llvm::StructType>(type);
  if (record && !record->isOpaque() &&
      llvm::equal(record->elements(),
                  llvm::map_range(elements, std::mem_fn(&Constant::getType))))
    return llvm::ConstantStruct::get(record, elements);
  return nullptr;
}

static Constant *assembleAddress(const ConstantParts &parts,
                                 ArrayRef<StringRef> words) {
  llvm::GEPNoWrapFlags flags;
  for (StringRef word : words) {
    if (word == "inbounds")
      flags |= llvm::GEPNoWrapFlags::inBounds();
    else if (word == "nusw")
      flags |= llvm::GEPNoWrapFlags::noUnsignedSignedWrap();
    else if (word == "nuw")
      flags |= llvm::GEPNoWrapFlags::noUnsignedWrap();
    else
      return nullptr;
  }
  ArrayRef<Constant *> indices = parts.operands;
  if (!parts.elementType || !parts.elementType->isSized() || indices.empty())
    return nullptr;
  Constant *base = indices.consume_front();
  if (!base->getType()->isPointerTy() ||
      !llvm::all_of(indices,
                    [](Constant *c) { return c->getType()->isIntegerTy(); }) ||
      !llvm::GetElementPtrInst::getIndexedType(parts.elementType, indices))
    return nullptr;
  return ConstantExpr::getGetElementPtr(parts.elementType, base, indices,
                                        flags);
}

static Constant *assembleArithmetic(unsigned opcode, ArrayRef<StringRef> words,
                                    Constant *lhs, Constant *rhs) {
  unsigned flags = 0;
  for (StringRef word : words) {
    if (opcode == Instruction::Xor || (word != "nuw" && word != "nsw"))
      return nullptr;
    flags |= word == "nuw" ? llvm::OverflowingBinaryOperator::NoUnsignedWrap
                           : llvm::OverflowingBinaryOperator::NoSignedWrap;
  }
  if (lhs->getType() != rhs->getType() || !lhs->getType()->isIntOrIntVectorTy())
    return nullptr;
  return ConstantExpr::get(opcode, lhs, rhs, flags);
}

static Constant *assembleUnary(StringRef name, Constant *operand,
                               llvm::Type *type) {
  for (unsigned opcode = Instruction::CastOpsBegin;
       opcode != Instruction::CastOpsEnd; ++opcode)
    if (name == Instruction::getOpcodeName(opcode) &&
        ConstantExpr::isSupportedCastOp(opcode) &&
        llvm::CastInst::castIsValid(Instruction::CastOps(opcode), operand,
                                    type))
      return ConstantExpr::getCast(opcode, operand, type);
  auto *symbol = dyn_cast<llvm::GlobalValue>(operand);
  if (symbol && name == "no_cfi")
    return llvm::NoCFIValue::get(symbol);
  if (isa<llvm::Function>(operand) && name == "dso_local_equivalent")
    return llvm::DSOLocalEquivalent::get(symbol);
  return nullptr;
}

static Constant *assembleOfAnyType(const ConstantParts &parts) {
  SmallVector<StringRef, 4> words;
  llvm::SplitString(parts.opcode, words);
  ArrayRef<Constant *> operands = parts.operands;
  if (words.empty() || llvm::is_contained(operands, nullptr))
    return nullptr;
  StringRef name = words.front();
  ArrayRef<StringRef> flags = ArrayRef(words).drop_front();
  if (name == "getelementptr")
    return assembleAddress(parts, flags);
  if (parts.elementType)
    return nullptr;
  for (unsigned opcode : {Instruction::Add, Instruction::Sub, Instruction::Xor})
    if (name == Instruction::getOpcodeName(opcode) && operands.size() == 2)
      return assembleArithmetic(opcode, flags, operands[0], operands[1]);
  if (!flags.empty())
    return nullptr;
  if (name == "aggregate")
    return assembleAggregate(parts.type, operands);
  if (operands.size() == 1)
    return assembleUnary(name, operands[0], parts.type);
  if (operands.empty() && name == "undef")
    return llvm::UndefValue::get(parts.type);
  if (operands.empty() && name == "poison")
    return llvm::PoisonValue::get(parts.type);
  return nullptr;
}

Constant *md::detail::assembleConstant(const ConstantParts &parts) {
  Constant *constant = assembleOfAnyType(parts);
  return constant && constant->getType() == parts.type ? constant : nullptr;
}

static std::string getOpcode(Constant *constant) {
  if (isa<llvm::UndefValue>(constant))
    return isa<llvm::PoisonValue>(constant) ? "poison" : "undef";
  if (isa<llvm::NoCFIValue>(constant))
    return "no_cfi";
  if (isa<llvm::DSOLocalEquivalent>(constant))
    return "dso_local_equivalent";
  auto *expression = dyn_cast<ConstantExpr>(constant);
  if (!expression)
    return "aggregate";
  std::string opcode = expression->getOpcodeName();
  if (auto *address = dyn_cast<llvm::GEPOperator>(constant)) {
    if (address->hasNoUnsignedSignedWrap())
      opcode += address->isInBounds() ? " inbounds" : " nusw";
    opcode += address->hasNoUnsignedWrap() ? " nuw" : "";
  } else if (auto *sum = dyn_cast<llvm::OverflowingBinaryOperator>(constant)) {
    opcode += sum->hasNoUnsignedWrap() ? " nuw" : "";
    opcode += sum->hasNoSignedWrap() ? " nsw" : "";
  }
  return opcode;
}

std::optional<ConstantParts> md::detail::splitConstant(Constant *constant) {
  ConstantParts parts;
  parts.opcode = getOpcode(constant);
  parts.type = constant->getType();
  if (auto *address = dyn_cast<llvm::GEPOperator>(constant))
    parts.elementType = address->getSourceElementType();
  if (auto *data = dyn_cast<llvm::ConstantDataSequential>(constant))
    for (uint64_t i = 0; i < data->getNumElements(); ++i)
      parts.operands.push_back(data->getElementAsConstant(i));
  for (llvm::Value *operand : constant->operand_values())
    parts.operands.push_back(dyn_cast<Constant>(operand));
  if (assembleConstant(parts) != constant)
    return std::nullopt;
  return parts;
}
