//===- CallAttributes.cpp - Attributes that upstream drops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallAttributes.h"

#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace mlir;
using namespace mlir::md;

Attribute md::detail::importCallAttributes(const llvm::Instruction &instruction,
                                           MLIRContext *context) {
  const auto *call = dyn_cast<llvm::CallBase>(&instruction);
  if (!call || !call->getAttributes().hasFnAttrs())
    return {};
  llvm::AttributeSet attributes = call->getAttributes().getFnAttrs();
  SmallVector<Attribute, 2> nodes;
  auto carry = [&](llvm::Attribute attribute) {
    if (!attribute.isValid())
      return;
    SmallVector<Attribute, 2> strings;
    if (attribute.isStringAttribute())
      strings = {StringAttr::get(context, attribute.getKindAsString()),
                 StringAttr::get(context, attribute.getValueAsString())};
    else
      strings = {StringAttr::get(context, attribute.getAsString())};
    nodes.push_back(NodeAttr::get(context, strings));
  };
  // LLVM acts on a heap profile only where it may treat the callee as built in.
  llvm::Attribute verdict = attributes.getAttribute("memprof");
  if (verdict.isValid() || call->hasMetadata(llvm::LLVMContext::MD_memprof))
    carry(attributes.getAttribute(llvm::Attribute::Builtin));
  carry(verdict);
  // This goes with the metadata operands of the constrained intrinsics.
  carry(attributes.getAttribute(llvm::Attribute::StrictFP));
  return nodes.empty() ? Attribute() : packOperands(context, nodes);
}

LogicalResult md::detail::exportCallAttributes(Location loc, Attribute value,
                                               llvm::Value &target) {
  auto *call = dyn_cast<llvm::CallBase>(&target);
  auto *function = dyn_cast<llvm::Function>(&target);
  if (!call && !function) {
    auto *instruction = dyn_cast<llvm::Instruction>(&target);
    return emitError(loc) << "call_attributes belongs on a call, not on '"
                          << (instruction ? instruction->getOpcodeName()
                                          : "global")
                          << "'";
  }
  llvm::LLVMContext &context = target.getContext();
  for (Attribute node : unpackOperands(value)) {
    ArrayRef<Attribute> strings = cast<NodeAttr>(node).getOperands();
    StringRef name = cast<StringAttr>(strings[0]);
    llvm::Attribute::AttrKind kind = llvm::Attribute::getAttrKindFromName(name);
    if (strings.size() == 1 && !llvm::Attribute::isEnumAttrKind(kind))
      return emitError(loc)
             << "call_attributes has " << strings[0]
             << ", which is none of LLVM's attributes without a value";
    llvm::Attribute attribute =
        strings.size() == 1
            ? llvm::Attribute::get(context, kind)
            : llvm::Attribute::get(context, name, cast<StringAttr>(strings[1]));
    if (call)
      call->addFnAttr(attribute);
    else
      function->addFnAttr(attribute);
  }
  return success();
}

bool md::detail::exportParameterFact(NamedAttribute item, Type type,
                                     llvm::Function &function, int index) {
  const Kind &kind =
      KindRegistry::get(type.getContext()).lookup(Family::Fact, item.getName());
  auto name = llvm::Attribute::getAttrKindFromName(item.getName());
  if (!kind.getRecord() || name == llvm::Attribute::None ||
      (index < 0 && !llvm::Attribute::canUseAsRetAttr(name)))
    return false;
  Attribute value = kind.getParameterValue(item.getValue(), type);
  if (!value)
    return true;
  llvm::LLVMContext &context = function.getContext();
  auto range = dyn_cast<LLVM::ConstantRangeAttr>(value);
  llvm::Attribute attribute =
      range ? llvm::Attribute::get(
                  context, name,
                  llvm::ConstantRange(range.getLower(), range.getUpper()))
            : llvm::Attribute::get(context, name,
                                   getUnsignedOperand(value).value_or(0));
  if (index < 0)
    function.addRetAttr(attribute);
  else
    function.addParamAttr(index, attribute);
  return true;
}
