//===- Steps.cpp - The keeper around each step of a script ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::transform;
using md::detail::StepHooks;
using Original = function_ref<DiagnosedSilenceableFailure()>;

/// The ops that the operands of `step` stand for, or that hold their values.
static SmallVector<Operation *> getPayload(Operation *step,
                                           const TransformState &state) {
  SmallVector<Operation *> ops;
  for (Value handle : step->getOperands()) {
    if (isa<TransformHandleTypeInterface>(handle.getType()))
      llvm::append_range(ops, state.getPayloadOps(handle));
    else if (isa<TransformValueHandleTypeInterface>(handle.getType()))
      for (Value value : state.getPayloadValues(handle))
        ops.push_back(value.getParentBlock()->getParentOp());
  }
  return ops;
}

/// An op that holds all that a step may change. The keeper walks it, so a
/// script with a step for each function needs the function, not the module.
static Operation *findRoot(ArrayRef<Operation *> payload, bool isLocal,
                           Operation *top) {
  if (payload.empty())
    return top;
  auto holdsAll = [&](Operation *root) {
    return llvm::all_of(payload,
                        [&](Operation *op) { return root->isAncestor(op); });
  };
  // The clone that `transform.alternatives` works on has no parent.
  Operation *root = payload.front();
  while (root != top && root->getParentOp() &&
         !(isLocal && isa<FunctionOpInterface>(root) && holdsAll(root)))
    root = root->getParentOp();
  return root;
}

static PassTraitsRegistry::Step lookupStep(MLIRContext *context,
                                           StringRef name) {
  PassTraits unknown;
  unknown.makesParallelLoops = true;
  return PassTraitsRegistry::get(context).lookupStep(name).value_or(
      PassTraitsRegistry::Step{unknown});
}

static PassTraitsRegistry::Step lookupStep(Operation *op) {
  return lookupStep(op->getContext(), op->getName().getStringRef());
}

/// The traits of `step`, then those of what it runs.
static SmallVector<PassTraits, 2> getTraits(Operation *step, PassTraits own) {
  SmallVector<PassTraits, 2> traits = {own};
  auto apply = dyn_cast<ApplyPatternsOp>(step);
  if (!apply)
    return traits;
  for (Operation &patterns : apply.getPatterns().getOps()) {
    PassTraits nested = lookupStep(&patterns).traits;
    traits.push_back(nested);
    // What has to be noted beforehand is noted only for the first.
    traits[0].preserves = traits[0].getPreserved() & nested.getPreserved();
    traits[0].keeps = FactsKept::None;
    traits[0].keepsGuards &= nested.keepsGuards;
    traits[0].keepsDimensions &= nested.keepsDimensions;
    traits[0].makesParallelLoops |= nested.makesParallelLoops;
    traits[0].assumesDistinctBuffers |= nested.assumesDistinctBuffers;
  }
  if (apply.getApplyCse())
    traits.push_back(
        lookupStep(step->getContext(),
                   ApplyCommonSubexpressionEliminationOp::getOperationName())
            .traits);
  return traits;
}

static void printOption(raw_ostream &os, Attribute value,
                        ApplyRegisteredPassOp step,
                        const TransformState &state) {
  auto printAll = [&](ArrayRef<Attribute> values) {
    llvm::interleave(
        values, os, [&](Attribute one) { printOption(os, one, step, state); },
        ",");
  };
  if (auto param = dyn_cast<ParamOperandAttr>(value))
    printAll(
        state.getParams(step.getDynamicOptions()[param.getIndex().getInt()]));
  else if (auto list = dyn_cast<ArrayAttr>(value))
    printAll(list.getValue());
  else if (auto text = dyn_cast<StringAttr>(value))
    os << text.getValue();
  else
    value.print(os, /*elideType=*/true);
}

/// Upstream's op has a pass manager of its own, which cannot be given a keeper.
/// It is still asked for the errors, which it finds before it changes anything.
static DiagnosedSilenceableFailure applyPass(ApplyRegisteredPassOp step,
                                             TransformResults &results,
                                             const TransformState &state,
                                             Original original) {
  const PassRegistryEntry *entry = PassPipelineInfo::lookup(step.getPassName());
  if (!entry)
    entry = PassInfo::lookup(step.getPassName());
  if (!entry)
    return original();
  std::string options;
  llvm::raw_string_ostream os(options);
  for (NamedAttribute option : step.getOptions()) {
    os << (options.empty() ? "" : " ") << option.getName().getValue() << '=';
    printOption(os, option.getValue(), step, state);
  }

  PassManager passes(step.getContext());
  if (failed(entry->addToPipeline(passes, options, [&](const Twine &message) {
        return step.emitError(message);
      })))
    return step.emitDefiniteFailure()
           << "failed to add pass or pass pipeline to pipeline: "
           << step.getPassName();
  installKeeper(passes);
  endKeptPipeline(passes, passes.getContext());
  SmallVector<Operation *> targets(state.getPayloadOps(step.getTarget()));
  if (llvm::any_of(targets,
                   [&](Operation *op) { return op->isAncestor(step); }))
    return original();
  for (Operation *target : targets) {
    if (succeeded(passes.run(target)))
      continue;
    DiagnosedSilenceableFailure error = step.emitSilenceableError()
                                        << "pass pipeline failed";
    error.attachNote(target->getLoc()) << "target op";
    return error;
  }
  results.set(cast<OpResult>(step.getResult()), targets);
  return DiagnosedSilenceableFailure::success();
}

/// `transform.annotate` replaces a whole set, so what that held is reported.
static DiagnosedSilenceableFailure
annotate(AnnotateOp step, const TransformState &state, Original original) {
  std::optional<Family> family = getFamilyOfAttr(step.getName());
  if (!family)
    return original();
  SmallVector<std::pair<Operation *, SetAttr>> before;
  for (Operation *op : state.getPayloadOps(step.getTarget()))
    before.emplace_back(op, getMetadata(op, *family));
  DiagnosedSilenceableFailure result = original();

  AuditLog log(step.getContext());
  for (auto [op, items] : before)
    md::detail::logOverrides(step, op, *family, items, log);
  md::detail::reportEdits(std::move(log));
  return result;
}

void md::detail::logOverrides(Operation *step, Operation *op, Family family,
                              SetAttr before, AuditLog &log) {
  StringRef name = step->getName().getStringRef();
  auto now = op->getAttrOfType<SetAttr>(getAttrName(family));
  for (NamedAttribute item : before) {
    Attribute value = now ? now.getItems().get(item.getName()) : nullptr;
    if (!value)
      log.add(Fate::Dropped, op->getLoc(), family, item, name,
              "it replaces the whole set; transform." + getAttrName(family) +
                  " adds to it");
    else if (value != item.getValue())
      log.add(Fate::Rescaled, op->getLoc(), family, item, name,
              "it is now " + describeItem(family, {item.getName(), value}));
  }
}

void md::detail::reportEdits(AuditLog &&edits) {
  std::optional<KeptPass> script = KeptPass::getCurrent();
  if (!script) {
    (void)edits.emit();
    return;
  }
  script->log.retractMoves(edits);
  script->log.append(std::move(edits));
}

static bool mayChangePayload(TransformOpInterface step) {
  return doesModifyPayload(step) ||
         !transform::detail::getConsumedHandleOpOperands(step).empty();
}

static DiagnosedSilenceableFailure
applyWithKeeper(const TransformOpInterface::Concept *methods, Operation *step,
                TransformRewriter &rewriter, TransformResults &results,
                TransformState &state) {
  auto original = [&] {
    return StepHooks::getOriginal(step->getName())(methods, step, rewriter,
                                                   results, state);
  };
  std::optional<KeptPass> script = KeptPass::getCurrent();
  if (!script)
    return original();
  // Its passes report for themselves, so what came before them goes first.
  if (auto op = dyn_cast<ApplyRegisteredPassOp>(step))
    return succeeded(script->log.emit())
               ? applyPass(op, results, state, original)
               : DiagnosedSilenceableFailure::definiteFailure();
  if (auto op = dyn_cast<AnnotateOp>(step))
    return annotate(op, state, original);
  PassTraitsRegistry::Step known = lookupStep(step);
  if (known.traits.managesMetadata ||
      !mayChangePayload(cast<TransformOpInterface>(step)))
    return original();

  std::optional<DiagnosedSilenceableFailure> result;
  using Reach = PassTraitsRegistry::Reach;
  SmallVector<Operation *> payload = getPayload(step, state);
  rewriteWithKeeper(
      findRoot(payload, known.reach != Reach::Module, script->op),
      step->getName().getStringRef(), getTraits(step, known.traits),
      script->log, [&] { result.emplace(original()); },
      known.reach == Reach::Payload ? ArrayRef(payload)
                                    : ArrayRef<Operation *>());
  return std::move(*result);
}

const StepHooks &StepHooks::get(MLIRContext *context) {
  return context->getLoadedDialect<TransformDialect>()
      ->getExtraData<StepHooks>();
}

LogicalResult StepHooks::install(Operation *op) {
  const StepHooks &hooks = get(op->getContext());
  llvm::sys::SmartScopedWriter<true> lock(hooks.mutex);
  for (OperationName name : op->getContext()->getRegisteredOperations())
    if (auto *methods = name.getInterface<TransformOpInterface>();
        methods && hooks.originals.try_emplace(name, methods->apply).second)
      methods->apply = applyWithKeeper;
  return success();
}

StepHooks::Apply StepHooks::getOriginal(OperationName name) {
  const StepHooks &hooks = get(name.getContext());
  llvm::sys::SmartScopedReader<true> lock(hooks.mutex);
  return hooks.originals.at(name);
}
