//===- Bundles.cpp - Operand bundles --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bundles.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/InstrTypes.h"

using namespace mlir;

template <typename OpT>
static bool addBundles(llvm::CallBase &call, OpT op,
                       LLVM::ModuleImport &upstream) {
  if (!op.getOpBundleSizes().empty())
    return true;
  SmallVector<Value> operands;
  SmallVector<int32_t> sizes;
  SmallVector<StringRef> tags;
  for (unsigned index : llvm::seq(call.getNumOperandBundles())) {
    llvm::OperandBundleUse bundle = call.getOperandBundleAt(index);
    tags.push_back(bundle.getTagName());
    sizes.push_back(bundle.Inputs.size());
    for (llvm::Value *input : bundle.Inputs) {
      // Upstream has converted all other operands of the block by now.
      FailureOr<Value> operand = isa<llvm::MetadataAsValue>(input)
                                     ? FailureOr<Value>(failure())
                                     : upstream.convertValue(input);
      if (failed(operand))
        return false;
      operands.push_back(*operand);
    }
  }
  // The bundles' operands are the last.
  op->insertOperands(op->getNumOperands(), operands);
  op.getProperties().operandSegmentSizes.back() = operands.size();
  op.setOpBundleSizes(sizes);
  op.setOpBundleTagsAttr(Builder(op).getStrArrayAttr(tags));
  return true;
}

void md::detail::importOperandBundles(llvm::CallBase &call, Operation *op,
                                      LLVM::ModuleImport &upstream,
                                      Losses &losses) {
  if (!call.hasOperandBundles())
    return;
  if (op &&
      llvm::TypeSwitch<Operation *, bool>(op)
          .Case<LLVM::CallOp, LLVM::InvokeOp, LLVM::CallIntrinsicOp>(
              [&](auto typed) { return addBundles(call, typed, upstream); })
          .Default(llvm::IsaPred<LLVM::AssumeOp>))
    return;
  for (unsigned index : llvm::seq(call.getNumOperandBundles()))
    losses.add("the operand bundle \"" +
                   call.getOperandBundleAt(index).getTagName() + "\"",
               call);
}
