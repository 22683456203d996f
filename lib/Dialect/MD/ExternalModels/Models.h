//===- Models.h - What the models of upstream ops share -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_EXTERNALMODELS_MODELS_H
#define MD_LIB_DIALECT_MD_EXTERNALMODELS_MODELS_H

#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectRegistry.h"

namespace mlir::md::detail {

void registerAffineModels(DialectRegistry &registry);
void registerArithModels(DialectRegistry &registry);
void registerControlFlowModels(DialectRegistry &registry);
void registerLinalgModels(DialectRegistry &registry);
void registerLLVMModels(DialectRegistry &registry);
void registerMemRefModels(DialectRegistry &registry);
void registerSCFModels(DialectRegistry &registry);
void registerVectorModels(DialectRegistry &registry);

/// Implements an interface's one method for `OpT` by calling `Describe`.
template <typename OpT, Choice (*Describe)(OpT)>
struct ChoiceModel
    : ChoiceOpInterface::ExternalModel<ChoiceModel<OpT, Describe>, OpT> {
  Choice getChoice(Operation *op) const { return Describe(cast<OpT>(op)); }
};

template <typename OpT, ConditionStep (*Describe)(OpT)>
struct ConditionModel
    : ConditionOpInterface::ExternalModel<ConditionModel<OpT, Describe>, OpT> {
  ConditionStep getConditionStep(Operation *op) const {
    return Describe(cast<OpT>(op));
  }
};

template <typename OpT, Access (*Describe)(OpT)>
struct AccessModel
    : AccessOpInterface::ExternalModel<AccessModel<OpT, Describe>, OpT> {
  Access getAccess(Operation *op) const { return Describe(cast<OpT>(op)); }
};

template <typename OpT, Choice (*Describe)(OpT)>
void attachChoice(MLIRContext *context) {
  OpT::template attachInterface<ChoiceModel<OpT, Describe>>(*context);
}

template <typename OpT, ConditionStep (*Describe)(OpT)>
void attachCondition(MLIRContext *context) {
  OpT::template attachInterface<ConditionModel<OpT, Describe>>(*context);
}

template <typename OpT, Access (*Describe)(OpT)>
void attachAccess(MLIRContext *context) {
  OpT::template attachInterface<AccessModel<OpT, Describe>>(*context);
}

inline Access makeRead(Value base, ValueRange indices, Type type,
                       AffineMap map = {}) {
  return {base, indices, map, type, /*reads=*/true};
}

inline Access makeWrite(Value base, ValueRange indices, Type type,
                        AffineMap map = {}) {
  return {base, indices, map, type, /*reads=*/false, /*writes=*/true};
}

inline Access makeAtomic(Value base, ValueRange indices, Type type) {
  return {base,           indices,         AffineMap(),       type,
          /*reads=*/true, /*writes=*/true, /*isOrdered=*/true};
}

template <typename OpT>
Choice describeBranch(OpT op) {
  return {op.getCondition(), std::nullopt, {}, {}};
}

template <typename OpT>
Choice describeSelect(OpT op) {
  return {op.getCondition(),
          std::nullopt,
          {},
          {op.getTrueValue(), op.getFalseValue()}};
}

template <typename OpT>
Choice describeSwitch(OpT op) {
  SmallVector<APInt, 0> cases;
  if (DenseIntElementsAttr values = op.getCaseValuesAttr())
    llvm::append_range(cases, values);
  return {op->getOperand(0), cases, {}, {}};
}

/// A cast that keeps the case values of a switch apart.
template <typename OpT>
ConditionStep describeCast(OpT op) {
  return {op->getOperand(0)};
}

/// An exclusive or, which with all ones is a negation.
ConditionStep describeXor(Value lhs, Value rhs);

/// A comparison whose predicate is spelt as LLVM spells it.
ConditionStep describeComparison(StringRef predicate, bool isFloat);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_EXTERNALMODELS_MODELS_H
