//===- LoopSwitches.cpp - Two spellings of a loop switch ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Target/LLVMIR/LoopSwitches.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;

bool mlir::md::isLoopSwitchStem(StringRef stem) {
  return is_contained({"llvm.loop.vectorize", "llvm.loop.vectorize.predicate",
                       "llvm.loop.vectorize.scalable", "llvm.loop.distribute"},
                      stem);
}

MDTuple *mlir::md::getPairedLoopSwitch(ArrayRef<Metadata *> operands) {
  if (operands.size() != 2)
    return nullptr;
  auto *name = dyn_cast_if_present<MDString>(operands[0]);
  auto *isOn = mdconst::dyn_extract_or_null<ConstantInt>(operands[1]);
  StringRef stem = name ? name->getString() : "";
  if (!isOn || !stem.consume_back(".enable") || !isLoopSwitchStem(stem))
    return nullptr;
  LLVMContext &context = isOn->getContext();
  Metadata *paired = MDString::get(
      context, (stem + (isOn->isZero() ? ".disable" : ".enable")).str());
  return MDTuple::get(context, paired);
}
