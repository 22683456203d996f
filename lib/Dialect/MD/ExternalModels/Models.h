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
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::md::detail {

void registerAffineModels(DialectRegistry &registry);
void registerArithModels(DialectRegistry &registry);
void registerBufferizationModels(DialectRegistry &registry);
void registerControlFlowModels(DialectRegistry &registry);
void registerGPUModels(DialectRegistry &registry);
void registerLinalgModels(DialectRegistry &registry);
void registerLLVMModels(DialectRegistry &registry);
void registerMemRefModels(DialectRegistry &registry);
void registerOpenMPModels(DialectRegistry &registry);
void registerSCFModels(DialectRegistry &registry);
void registerSparseTensorModels(DialectRegistry &registry);
void registerTensorModels(DialectRegistry &registry);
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

template <typename OpT, View (*Describe)(OpT)>
struct ViewModel
    : ViewOpInterface::ExternalModel<ViewModel<OpT, Describe>, OpT> {
  View getView(Operation *op) const { return Describe(cast<OpT>(op)); }
};

template <typename OpT, View (*Describe)(OpT)>
void attachView(MLIRContext *context) {
  OpT::template attachInterface<ViewModel<OpT, Describe>>(*context);
}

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

/// The view whose axis `i` is axis `permutation[i]` of `source`.
View makePermutedView(Value source, ArrayRef<int64_t> permutation);

/// The view with the axes of `source`, in their order.
View makeWholeView(Value source);

template <typename OpT>
View describeWhole(OpT op) {
  if (!cast<ShapedType>(op->getResult(0).getType()).hasRank())
    return {op->getOperand(0), {}};
  return makeWholeView(op->getOperand(0));
}

template <typename OpT>
View describeSlice(OpT op) {
  View view = {op.getSource(), {}};
  llvm::SmallBitVector dropped = op.getDroppedDims();
  unsigned next = 0;
  for (auto [axis, offset, stride] :
       llvm::enumerate(op.getMixedOffsets(), op.getMixedStrides())) {
    view.axes.push_back({{}, offset, stride});
    if (!dropped[axis])
      view.axes.back().viewAxes = {next++};
  }
  return view;
}

template <typename OpT>
View describeCollapse(OpT op) {
  View view = {op.getSrc(), {}};
  view.axes.resize(op.getSrcType().getRank());
  for (auto [viewAxis, group] : llvm::enumerate(op.getReassociationIndices()))
    for (int64_t axis : group)
      view.axes[axis].viewAxes.push_back(viewAxis);
  return view;
}

template <typename OpT>
View describeExpand(OpT op) {
  View view = {op.getSrc(), {}};
  for (const auto &group : op.getReassociationIndices())
    view.axes.push_back({llvm::to_vector_of<unsigned, 2>(group)});
  return view;
}

/// An exclusive or, which with all ones is a negation.
ConditionStep describeXor(Value lhs, Value rhs);

/// A comparison whose predicate is spelt as LLVM spells it.
ConditionStep describeComparison(StringRef predicate, bool isFloat);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_EXTERNALMODELS_MODELS_H
