//===- ControlFlow.cpp - Models of the cf dialect -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::cf;

void md::detail::registerControlFlowModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ControlFlowDialect *) {
    attachChoice<CondBranchOp, describeBranch>(context);
    attachChoice<SwitchOp, describeSwitch>(context);
  });
}
