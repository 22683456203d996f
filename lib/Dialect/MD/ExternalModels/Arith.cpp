//===- Arith.cpp - Models of the arith dialect ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "Models.h"
#include "Traits.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::arith;
using namespace mlir::md;
using namespace mlir::md::detail;

static ConditionStep describeXOrI(XOrIOp op) {
  return describeXor(op.getLhs(), op.getRhs());
}

template <typename OpT>
static ConditionStep describeCmp(OpT op) {
  return describeComparison(stringifyEnum(op.getPredicate()),
                            std::is_same_v<OpT, CmpFOp>);
}

void md::detail::registerArithModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ArithDialect *) {
    attachChoice<SelectOp, describeSelect>(context);
    attachCondition<XOrIOp, describeXOrI>(context);
    attachCondition<CmpIOp, describeCmp>(context);
    attachCondition<CmpFOp, describeCmp>(context);
    attachCondition<IndexCastOp, describeCast>(context);
    attachCondition<IndexCastUIOp, describeCast>(context);
  });
}

void md::detail::addArithPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createArithExpandOpsPass(),
         createArithToLLVMConversionPass(), createConvertIndexToLLVMPass(),
         createUBToLLVMConversionPass());
  addAll(passes, simplifying(), createArithIntRangeOpts(),
         createArithUnsignedWhenEquivalentPass());
}
