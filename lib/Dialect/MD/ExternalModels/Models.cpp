//===- Models.cpp - What the models of upstream ops share -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"

#include "Traits.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/Dialect/MD/Registration.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::md;

void md::registerMDDialect(DialectRegistry &registry) {
  registry.insert<MDDialect>();
  detail::registerAffineModels(registry);
  detail::registerArithModels(registry);
  detail::registerBufferizationModels(registry);
  detail::registerControlFlowModels(registry);
  detail::registerGPUModels(registry);
  detail::registerLinalgModels(registry);
  detail::registerLLVMModels(registry);
  detail::registerMemRefModels(registry);
  detail::registerOpenMPModels(registry);
  detail::registerSCFModels(registry);
  detail::registerSparseTensorModels(registry);
  detail::registerTensorModels(registry);
  detail::registerVectorModels(registry);
  // A pass may run where its dialect is not loaded.
  registry.addExtension(+[](MLIRContext *context, MDDialect *) {
    addUpstreamPassTraits(PassTraitsRegistry::get(context));
  });
}

void md::addUpstreamPassTraits(PassTraitsRegistry &passes) {
  // Making a pass is slow, so each is made once in the process.
  static const auto upstream = [] {
    using namespace md::detail;
    auto all = std::make_unique<PassTraitsRegistry>();
    for (auto *add :
         {addAffinePasses, addArithPasses, addAsyncPasses,
          addBufferizationPasses, addBuiltinPasses, addControlFlowPasses,
          addDeadEndPasses, addGPUPasses, addLinalgPasses, addLLVMPasses,
          addMathPasses, addMemRefPasses, addOpenMPPasses, addSCFPasses,
          addSparseTensorPasses, addTosaPasses, addTransformPasses,
          addVectorPasses})
      add(*all);
    return all;
  }();
  passes.addMissing(*upstream);
}

View md::detail::makePermutedView(Value source, ArrayRef<int64_t> permutation) {
  Builder builder(source.getContext());
  View view = {source, SmallVector<View::Axis>(permutation.size())};
  for (auto [viewAxis, axis] : llvm::enumerate(permutation))
    view.axes[axis] = {{static_cast<unsigned>(viewAxis)},
                       builder.getIndexAttr(0),
                       builder.getIndexAttr(1)};
  return view;
}

View md::detail::makeWholeView(Value source) {
  auto type = cast<ShapedType>(source.getType());
  return makePermutedView(source, llvm::to_vector(llvm::seq<int64_t>(
                                      type.hasRank() ? type.getRank() : 0)));
}

ConditionStep md::detail::describeXor(Value lhs, Value rhs) {
  for (auto [source, mask] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    APInt bits;
    if (matchPattern(mask, m_ConstantInt(&bits)) && bits.getBitWidth() == 1)
      return {source, /*negates=*/bits.isOne()};
  }
  return {};
}

ConditionStep md::detail::describeComparison(StringRef predicate,
                                             bool isFloat) {
  using Step = ConditionStep;
  constexpr unsigned kOrdered = Step::Less | Step::Equal | Step::Greater;
  Step step;
  step.outcomes = isFloat ? kOrdered | Step::Unordered : kOrdered;
  step.trueFor = llvm::StringSwitch<unsigned>(predicate)
                     .EndsWith("true", step.outcomes)
                     .Case("ord", kOrdered)
                     .EndsWith("eq", Step::Equal)
                     .EndsWith("ne", Step::Less | Step::Greater)
                     .EndsWith("lt", Step::Less)
                     .EndsWith("le", Step::Less | Step::Equal)
                     .EndsWith("gt", Step::Greater)
                     .EndsWith("ge", Step::Greater | Step::Equal)
                     .Default(0);
  if (isFloat && predicate.starts_with("u"))
    step.trueFor |= Step::Unordered;
  return step;
}
