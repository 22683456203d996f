//===- Keeper.cpp - The instrumentation around each pass ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/Keeper/Keeper.h"

#include "KeptRun.h"
#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/Translation.h"
#include "md/Dialect/MD/Keeper/PassTraits.h"
#include "md/Dialect/MD/Registration.h"
#include "md/Support/Capabilities.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/MapVector.h"

#include <mutex>
#include <unordered_map>

using namespace mlir;
using namespace mlir::md;
using md::detail::KeptRun;

namespace {

/// The ops that a tracked pass is running on, in any pass manager. A pass that
/// runs inside such a pass, as the inliner's do, is part of it.
struct TrackedRoots {
  std::mutex mutex;
  /// Null where there is no metadata to keep.
  DenseMap<Operation *, KeptRun *> runs;

  static TrackedRoots &get() {
    static TrackedRoots roots;
    return roots;
  }
};

/// A pass that has started on this thread and not yet ended.
struct Run {
  Operation *op;
  PassTraits traits;
  /// Other threads may be at work beside what runs inside it.
  bool isAdaptor = false;
  bool isTracked = false;
  std::unique_ptr<KeptRun> kept = nullptr;
  std::unique_ptr<AuditLog> log = nullptr;
  /// For the rewrites that it runs with the keeper.
  std::unique_ptr<md::detail::History> history = nullptr;
};

// The pass manager makes one call at a time to an instrumentation.
class Keeper : public PassInstrumentation {
public:
  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override { finish(pass, op); }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    finish(pass, op);
    owesFailure &= op != top;
  }

private:
  void finish(Pass *pass, Operation *op);
  LogicalResult emitLogs();

  /// The op that the pass manager runs on, and how many passes are running on
  /// it.
  Operation *top = nullptr;
  unsigned passesOnTop = 0;
  /// A pass on `top` has failed too late for the pass manager to notice.
  bool owesFailure = false;
  /// What has happened under each op since a pass last ended on `top`.
  llvm::MapVector<Operation *, AuditLog> logs;
  /// Runs refer to these, so they must not move.
  std::unordered_map<Operation *, md::detail::History> histories;
};

/// Does nothing, but can fail in the place of the pass before it.
struct EndOfPipeline
    : MetadataPass<PassWrapper<EndOfPipeline, OperationPass<>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EndOfPipeline)
  StringRef getArgument() const override { return "md-end-of-pipeline"; }
  void runOnOperation() override { markAllAnalysesPreserved(); }
};

} // namespace

static std::vector<Run> &getRuns() {
  static thread_local std::vector<Run> runs;
  return runs;
}

static StringRef getName(Pass *pass) {
  return pass->getArgument().empty() ? pass->getName() : pass->getArgument();
}

static bool dependsOnMD(Pass *pass) {
  DialectRegistry registry;
  pass->getDependentDialects(registry);
  return static_cast<bool>(
      registry.getDialectAllocator(MDDialect::getDialectNamespace()));
}

/// Whether a tracked pass is running around `op`; it then answers for this one.
static bool joinOuterRun(Operation *op, const PassTraits &traits) {
  TrackedRoots &roots = TrackedRoots::get();
  std::scoped_lock lock(roots.mutex);
  for (; op; op = op->getParentOp()) {
    auto found = roots.runs.find(op);
    if (found == roots.runs.end())
      continue;
    if (found->second)
      found->second->weakenTraits(traits);
    return true;
  }
  return false;
}

static void publish(const Run &run) {
  TrackedRoots &roots = TrackedRoots::get();
  std::scoped_lock lock(roots.mutex);
  roots.runs[run.op] = run.kept.get();
}

static void beginRun(Run run, StringRef name, function_ref<bool()> isVisible,
                     function_ref<md::detail::History &()> getHistory,
                     ArrayRef<Operation *> focus = {}) {
  Operation *op = run.op;
  if (run.traits.makesParallelLoops)
    llvm::for_each(focus.empty() ? ArrayRef(op) : focus,
                   md::detail::refuseVisibleDependences);
  run.isTracked = !run.traits.managesMetadata && !joinOuterRun(op, run.traits);
  if (run.isTracked) {
    // Not inside another pass, where the refusals would be hidden.
    if (run.traits.hidesAssertions)
      writeDerivedClaims(op);
    if (KeptRun::isNeeded(op, run.traits)) {
      run.kept =
          std::make_unique<KeptRun>(op, name, run.traits, isVisible(),
                                    getHistory(), md::detail::Focus(focus));
      run.log = std::make_unique<AuditLog>(op->getContext());
    }
    publish(run);
  }
  getRuns().push_back(std::move(run));
}

/// Returns what there is to report, if anything.
static std::unique_ptr<AuditLog> endRun() {
  Run run = std::move(getRuns().back());
  getRuns().pop_back();
  if (run.isTracked) {
    TrackedRoots &roots = TrackedRoots::get();
    std::scoped_lock lock(roots.mutex);
    roots.runs.erase(run.op);
  }
  if (run.kept)
    run.kept->end(*run.log);
  return run.log && !run.log->empty() ? std::move(run.log) : nullptr;
}

/// Brings the metadata back if a pass that has it hidden translates `module`.
static void revealTo(Operation *module) {
  bool isAlone = true;
  for (Run &run : llvm::reverse(getRuns())) {
    isAlone &= !run.isAdaptor;
    if (!run.kept)
      continue;
    if (!isAlone || !run.op->isAncestor(module))
      return run.kept->noteBlindTranslation();
    if (std::unique_ptr<KeptRun> rest = run.kept->revealTo(module, *run.log)) {
      run.kept = std::move(rest);
      publish(run);
    }
    return;
  }
  TrackedRoots &roots = TrackedRoots::get();
  std::scoped_lock lock(roots.mutex);
  for (Operation *op = module; op; op = op->getParentOp())
    if (KeptRun *kept = roots.runs.lookup(op))
      kept->noteBlindTranslation();
}

void Keeper::runBeforePass(Pass *pass, Operation *op) {
  if (passesOnTop == 0 && std::exchange(top, op) != op) {
    histories.clear();
    owesFailure = false;
  }
  if (op == top && std::exchange(owesFailure, false))
    compat::failPass(*pass);
  passesOnTop += op == top;

  PassTraits traits = getPassTraits(*pass, op->getContext());
  // An adaptor only runs the passes in it.
  bool isAdaptor = pass->getName() == "mlir::detail::OpToOpPassAdaptor";
  traits.managesMetadata |= isAdaptor;
  if (traits.prepare && failed(traits.prepare(op)))
    compat::failPass(*pass);
  beginRun(
      {op, traits, isAdaptor}, getName(pass),
      [&] { return !traits.ignoresMetadata && dependsOnMD(pass); },
      [&]() -> md::detail::History & { return histories[op]; });
}

void Keeper::finish(Pass *pass, Operation *op) {
  if (std::unique_ptr<AuditLog> log = endRun())
    logs.try_emplace(op, op->getContext())
        .first->second.append(std::move(*log));

  if (op != top)
    return;
  --passesOnTop;
  if (failed(emitLogs())) {
    compat::failPass(*pass);
    owesFailure = !compat::kHasLatePassFailure;
  }
}

/// Reports in the order of the program, whichever thread finished first.
LogicalResult Keeper::emitLogs() {
  if (logs.empty())
    return success();
  AuditLog all(top->getContext());
  if (logs.size() > 1)
    top->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto *log = logs.find(op); log != logs.end())
        all.append(std::move(log->second));
    });
  for (auto &[op, log] : logs)
    all.append(std::move(log));
  logs.clear();
  return all.emit();
}

void md::installKeeper(PassManager &pm) {
  // The driver may have loaded the dialect without its models.
  addUpstreamPassTraits(PassTraitsRegistry::get(pm.getContext()));
  md::detail::listenForTranslations(revealTo);
  pm.addInstrumentation(std::make_unique<Keeper>());
}

void md::endKeptPipeline(OpPassManager &pm, MLIRContext *context) {
  if (!compat::kHasLatePassFailure && AuditOptions::get(context).strict)
    pm.addPass(std::make_unique<EndOfPipeline>());
}

LogicalResult md::runWithKeeper(OpPassManager &pipeline, Operation *op,
                                function_ref<LogicalResult()> runNested) {
  if (!getRuns().empty() && getRuns().back().op == op &&
      getRuns().back().traits.managesMetadata)
    return runNested();
  PassManager pm(op->getName());
  static_cast<OpPassManager &>(pm) = pipeline;
  installKeeper(pm);
  endKeptPipeline(pm, op->getContext());
  return pm.run(op);
}

void md::rewriteWithKeeper(Operation *root, StringRef name,
                           ArrayRef<PassTraits> traits, AuditLog &log,
                           function_ref<void()> rewrite,
                           ArrayRef<Operation *> focus) {
  assert(!traits.empty() && "a rewrite has traits of its own");
  md::detail::listenForTranslations(revealTo);
  std::unique_ptr<md::detail::History> own;
  beginRun(
      {root, traits.front()}, name, [] { return false; },
      [&]() -> md::detail::History & {
        auto &history = getRuns().empty() ? own : getRuns().back().history;
        if (!history)
          history = std::make_unique<md::detail::History>();
        return *history;
      },
      focus);
  for (const PassTraits &nested : traits.drop_front())
    joinOuterRun(root, nested);
  rewrite();
  if (std::unique_ptr<AuditLog> events = endRun())
    log.append(std::move(*events));
}

std::optional<KeptPass> KeptPass::getCurrent() {
  if (getRuns().empty())
    return std::nullopt;
  Run &run = getRuns().back();
  if (!run.log)
    run.log = std::make_unique<AuditLog>(run.op->getContext());
  return KeptPass{run.op, *run.log};
}
