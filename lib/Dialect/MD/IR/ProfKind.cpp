//===- ProfKind.cpp - What the built-in profile tags share ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfKind.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"

using namespace mlir;
using namespace mlir::md;

void md::detail::appendCounts(MLIRContext *context, ArrayRef<uint64_t> counts,
                              SmallVectorImpl<Attribute> &operands) {
  for (uint64_t count : counts)
    operands.push_back(getIntegerOperand(context, 64, count));
}

std::optional<SmallVector<uint64_t>>
md::detail::readCounts(ArrayRef<Attribute> operands) {
  SmallVector<uint64_t> counts;
  for (Attribute operand : operands) {
    std::optional<uint64_t> count = getUnsignedOperand(operand);
    if (!count)
      return std::nullopt;
    counts.push_back(*count);
  }
  return counts;
}

bool md::detail::becomesCall(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return isCall(op) || !op->isRegistered() || name == "memref.copy" ||
         name == "memref.dealloc" ||
         (isAllocation(op) && !name.ends_with(".alloca"));
}

LogicalResult md::detail::verifyIsCall(EmitErrorFn emitError, Operation *op) {
  if (becomesCall(op))
    return success();
  return emitError() << "belongs on a call or a heap allocation, not on '"
                     << op->getName() << "'";
}

bool md::detail::consumeLabel(ArrayRef<Attribute> &operands, StringRef label) {
  auto first = operands.empty() ? nullptr : dyn_cast<StringAttr>(operands[0]);
  if (!first || first != label)
    return false;
  operands = operands.drop_front();
  return true;
}

ArrayRef<Attribute> md::detail::getNodeOperands(Attribute node) {
  auto tuple = dyn_cast<NodeAttr>(node);
  return tuple ? tuple.getOperands() : ArrayRef<Attribute>();
}
