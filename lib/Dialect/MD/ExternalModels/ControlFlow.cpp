//===- ControlFlow.cpp - Models of the cf dialect -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::cf;
using namespace mlir::md;

void md::detail::registerControlFlowModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ControlFlowDialect *) {
    attachChoice<CondBranchOp, describeBranch>(context);
    attachChoice<SwitchOp, describeSwitch>(context);
  });
}

void md::detail::addControlFlowPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createConvertControlFlowToLLVMPass(),
         createConvertFuncToLLVMPass());
  addAll(passes, simplifying(), createLiftControlFlowToSCFPass());
}
