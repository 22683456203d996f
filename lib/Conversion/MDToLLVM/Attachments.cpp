//===- Attachments.cpp - Attachments as upstream's attributes -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;
using namespace mlir::md;

bool md::detail::setResultAttr(LLVM::CallOp call, StringRef name,
                               Attribute value) {
  ArrayAttr all = call.getResAttrsAttr();
  NamedAttrList attrs(all && !all.empty() ? cast<DictionaryAttr>(all[0])
                                          : nullptr);
  if (call.getNumResults() != 1 || attrs.get(name))
    return false;
  attrs.set(name, value);
  call.setResAttrsAttr(ArrayAttr::get(call.getContext(),
                                      attrs.getDictionary(call.getContext())));
  return true;
}

/// An access may say less than its type's alignment, so it is only raised.
static bool raiseAlignment(Operation *op, StringRef name, uint64_t bytes) {
  auto stated = op->getAttrOfType<IntegerAttr>(name);
  Type type = op->getNumResults() == 1 ? op->getResult(0).getType()
                                       : op->getOperand(0).getType();
  uint64_t known = stated ? stated.getValue().getZExtValue()
                          : DataLayout::closest(op).getTypeABIAlignment(type);
  unsigned width = stated ? stated.getType().getIntOrFloatBitWidth() : 64;
  bytes = std::min(bytes, uint64_t(1) << (width - 1));
  if (bytes > known)
    op->setAttr(name, getIntegerOperand(op->getContext(), width, bytes));
  return true;
}

/// Returns whether `op` now says what `node` does.
static bool setNative(Operation *op, const KindRecord &record, NodeAttr node) {
  MLIRContext *context = op->getContext();
  ArrayRef<Attribute> operands = node.getOperands();
  StringRef name = record.upstream;
  if (name.starts_with("llvm.")) {
    // LLVM reads these as attributes on a call.
    if (auto call = dyn_cast<LLVM::CallOp>(op))
      return (operands.empty() ||
              (op->getNumResults() == 1 &&
               isa<LLVM::LLVMPointerType>(op->getResult(0).getType()))) &&
             md::detail::setResultAttr(call, name,
                                       operands.empty() ? UnitAttr::get(context)
                                                        : operands[0]);
    return !operands.empty() && isa<LLVM::LoadOp>(op) &&
           setDereferenceable(op, getUnsignedOperand(operands[0]).value_or(0),
                              name.ends_with("null"));
  }
  if (!llvm::is_contained(op->getName().getAttributeNames(), name))
    return false;
  if (record.key == keys::kAlignment)
    return raiseAlignment(op, name,
                          getUnsignedOperand(operands[0]).value_or(1));

  Attribute native;
  if (record.repeatsFrom < 0)
    native = UnitAttr::get(context);
  else if (Attribute tag = lowerTBAATag(node))
    native = ArrayAttr::get(context, tag);
  else if (!operands.empty() &&
           llvm::all_of(operands, llvm::IsaPred<LLVM::AliasScopeAttr>))
    native = ArrayAttr::get(context, operands);
  // Export reports two that differ.
  Attribute other = op->getAttr(name);
  if (!native || (other && other != native))
    return false;
  op->setAttr(name, native);
  return true;
}

void md::detail::lowerToNativeAttachments(Operation *op, Metadata &metadata,
                                          const KindTable &kinds) {
  if (!isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
    return;
  for (NamedAttribute item : metadata.getItems(Family::Attach)) {
    const KindRecord *record =
        kinds.lookup(Family::Attach, item.getName()).getRecord();
    auto node = dyn_cast<NodeAttr>(item.getValue());
    if (record && !record->upstream.empty() && node && !node.getId() &&
        setNative(op, *record, node))
      metadata.setItem(Family::Attach, item.getName(), nullptr);
  }
}
