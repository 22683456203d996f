//===- CallAttributes.cpp - Attributes that upstream drops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallAttributes.h"

#include "md/Dialect/MD/IR/Operands.h"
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
                                               llvm::Instruction &instruction) {
  auto *call = dyn_cast<llvm::CallBase>(&instruction);
  if (!call)
    return emitError(loc) << "call_attributes belongs on a call, not on '"
                          << instruction.getOpcodeName() << "'";
  for (Attribute node : unpackOperands(value)) {
    ArrayRef<Attribute> strings = cast<NodeAttr>(node).getOperands();
    StringRef name = cast<StringAttr>(strings[0]);
    if (strings.size() == 2) {
      call->addFnAttr(llvm::Attribute::get(call->getContext(), name,
                                           cast<StringAttr>(strings[1])));
      continue;
    }
    llvm::Attribute::AttrKind kind = llvm::Attribute::getAttrKindFromName(name);
    if (!llvm::Attribute::isEnumAttrKind(kind))
      return emitError(loc)
             << "call_attributes has " << strings[0]
             << ", which is none of LLVM's attributes without a value";
    call->addFnAttr(kind);
  }
  return success();
}
