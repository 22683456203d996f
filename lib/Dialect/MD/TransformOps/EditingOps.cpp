//===- EditingOps.cpp - Transform ops that write metadata -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ItemKey.h"
#include "Steps.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "md/Dialect/MD/TransformOps/TransformOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::transform;
using md::detail::ItemKey;
using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// The items of both, where `added` wins. The sets of a dimension or of a
/// result are joined.
static SetAttr addItems(SetAttr items, SetAttr added, EmitErrorFn emitError) {
  NamedAttrList all(items.getItems());
  for (NamedAttribute item : added) {
    Attribute value = item.getValue();
    if (auto bag = items.getItems().getAs<SetAttr>(item.getName());
        bag && !item.getName().getValue().contains(".followup_"))
      value = addItems(bag, cast<SetAttr>(value), emitError);
    if (!value)
      return {};
    all.set(item.getName(), value);
  }
  return SetAttr::getVerified(emitError, items.getContext(), items.getFamily(),
                              all);
}

static InFlightDiagnostic emitErrorAbout(Operation *step, Operation *op) {
  InFlightDiagnostic error = emitError(step->getLoc());
  error.attachNote(op->getLoc()) << "this is the payload op";
  return error;
}

/// Adds to each op what `getAdded` gives for its position, or to none.
static DiagnosedSilenceableFailure
addToAll(Operation *step, ArrayRef<Operation *> ops, Family family,
         function_ref<SetAttr(size_t, EmitErrorFn)> getAdded,
         RewriterBase &rewriter) {
  SmallVector<SetAttr> sets;
  for (auto [position, op] : llvm::enumerate(ops)) {
    auto emitError = [step, op = op] { return emitErrorAbout(step, op); };
    SetAttr added = getAdded(position, emitError);
    SetAttr items =
        added ? addItems(getMetadata(op, family), added, emitError) : nullptr;
    KindTable kinds(op);
    if (!items || llvm::any_of(items, [&, op = op](NamedAttribute item) {
          return failed(kinds.verifyCarrier(emitError, op, family, item));
        }))
      return DiagnosedSilenceableFailure::definiteFailure();
    sets.push_back(items);
  }
  AuditLog log(step->getContext());
  for (size_t i = 0; i < ops.size(); ++i) {
    SetAttr before = getMetadata(ops[i], family);
    rewriter.modifyOpInPlace(ops[i],
                             [&] { setMetadata(ops[i], family, sets[i]); });
    md::detail::logOverrides(step, ops[i], family, before, log);
  }
  md::detail::reportEdits(std::move(log));
  return DiagnosedSilenceableFailure::success();
}

static void getEditingEffects(Operation *step, Effects &effects) {
  onlyReadsHandle(step->getOpOperands(), effects);
  modifiesPayload(effects);
}

#define DEFINE_ADD_OP(Name)                                                    \
  DiagnosedSilenceableFailure Add##Name##Op::apply(                            \
      TransformRewriter &rewriter, TransformResults &,                         \
      TransformState &state) {                                                 \
    return addToAll(                                                           \
        *this, llvm::to_vector(state.getPayloadOps(getTarget())),              \
        Family::Name, [&](size_t, EmitErrorFn) { return getItems(); },         \
        rewriter);                                                             \
  }                                                                            \
  void Add##Name##Op::getEffects(Effects &effects) {                           \
    getEditingEffects(*this, effects);                                         \
  }

DEFINE_ADD_OP(Loop)
DEFINE_ADD_OP(Prof)
DEFINE_ADD_OP(Attach)
DEFINE_ADD_OP(Mark)
DEFINE_ADD_OP(BlockMark)

DiagnosedSilenceableFailure AddFactOp::apply(TransformRewriter &rewriter,
                                             TransformResults &,
                                             TransformState &state) {
  SmallVector<Operation *> ops(state.getPayloadOps(getTarget()));
  if (!getArgument())
    return addToAll(
        *this, ops, Family::Fact,
        [&](size_t, EmitErrorFn) { return getItems(); }, rewriter);

  unsigned index = *getArgument();
  SmallVector<std::pair<FunctionOpInterface, FactAttr>> all;
  for (Operation *op : ops) {
    auto emitError = [&] { return emitErrorAbout(*this, op); };
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (!function || index >= function.getNumArguments()) {
      emitError() << "the op is no function with an argument " << index;
      return DiagnosedSilenceableFailure::definiteFailure();
    }
    FactAttr stated = getArgumentFacts(function, index);
    SetAttr facts =
        stated ? addItems(stated, getItems(), emitError) : getItems();
    if (!facts || llvm::any_of(facts, [&](NamedAttribute item) {
          return failed(verifyFact(emitError, item,
                                   function.getArgumentTypes()[index],
                                   FactPlace::Argument));
        }))
      return DiagnosedSilenceableFailure::definiteFailure();
    all.emplace_back(function, cast<FactAttr>(facts));
  }
  for (auto &entry : all)
    rewriter.modifyOpInPlace(entry.first, [&] {
      setArgumentFacts(entry.first, index, entry.second);
    });
  return DiagnosedSilenceableFailure::success();
}

void AddFactOp::getEffects(Effects &effects) {
  getEditingEffects(*this, effects);
}

DiagnosedSilenceableFailure SetItemOp::apply(TransformRewriter &rewriter,
                                             TransformResults &,
                                             TransformState &state) {
  SmallVector<Operation *> ops(state.getPayloadOps(getTarget()));
  ArrayRef<Attribute> values = state.getParams(getValue());
  if (values.size() != 1 && values.size() != ops.size())
    return emitSilenceableError()
           << "the parameter has " << values.size() << " values for "
           << ops.size() << " payload ops; it needs one, or one for each";
  ItemKey item(*this);
  auto getAdded = [&](size_t position, EmitErrorFn emitError) -> SetAttr {
    SetAttr none = SetAttr::getUnchecked(getContext(), item.family, {});
    SetAttr added = none.set(
        item.key, values[values.size() == 1 ? 0 : position], emitError);
    if (!added || !item.dim)
      return added;
    return none.set((keys::kDimPrefix + Twine(*item.dim)).str(), added,
                    emitError);
  };
  return addToAll(*this, ops, item.family, getAdded, rewriter);
}

void SetItemOp::getEffects(Effects &effects) {
  getEditingEffects(*this, effects);
}

DiagnosedSilenceableFailure EraseItemOp::apply(TransformRewriter &rewriter,
                                               TransformResults &,
                                               TransformState &state) {
  ItemKey item(*this);
  AuditLog log(getContext());
  for (Operation *op : state.getPayloadOps(getTarget())) {
    Attribute value = item.lookup(op);
    if (!value)
      continue;
    SetAttr rest = getMetadata(op, item.family);
    size_t numDims = getLoopDims(unwrapLoop(op)).size();
    if (item.family == Family::Loop && numDims != 0) {
      SmallVector<LoopAttr, 2> bags =
          cast<LoopAttr>(rest).splitByDimension(numDims);
      // `parallel` is about every dimension.
      for (auto [dim, bag] : llvm::enumerate(bags))
        if (item.dim ? dim == *item.dim
                     : dim + 1 == numDims || item.key == keys::kParallel)
          bag = bag.erase(item.key);
      rest = LoopAttr::joinDimensions(bags);
    } else {
      rest = rest.erase(item.key);
    }
    rewriter.modifyOpInPlace(op, [&] { setMetadata(op, item.family, rest); });
    log.add(Fate::Consumed, op->getLoc(), item.family, {item.key, value},
            getOperationName(), "the script has removed it");
  }
  md::detail::reportEdits(std::move(log));
  return DiagnosedSilenceableFailure::success();
}

void EraseItemOp::getEffects(Effects &effects) {
  getEditingEffects(*this, effects);
}
