//===- LoopSwitchTest.cpp - The spelling of LLVM after 22 -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Target/LLVMIR/LoopSwitches.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"
#include "gtest/gtest.h"

using namespace llvm;

static std::string respell(StringRef name, bool isOn) {
  LLVMContext context;
  MDTuple *property = mlir::md::getPairedLoopSwitch(
      {MDString::get(context, name),
       ConstantAsMetadata::get(ConstantInt::getBool(context, isOn))});
  if (!property)
    return "unchanged";
  EXPECT_EQ(property->getNumOperands(), 1U);
  return cast<MDString>(property->getOperand(0))->getString().str();
}

TEST(LoopSwitchTest, MovesTheOperandIntoTheName) {
  EXPECT_EQ(respell("llvm.loop.vectorize.enable", true),
            "llvm.loop.vectorize.enable");
  EXPECT_EQ(respell("llvm.loop.distribute.enable", false),
            "llvm.loop.distribute.disable");
  EXPECT_EQ(respell("llvm.loop.pipeline.disable", true), "unchanged");
  EXPECT_EQ(respell("acme.loop.enable", false), "unchanged");
}
