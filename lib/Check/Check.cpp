//===- Check.cpp - Turning facts into run-time checks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Check/Check.h"

#include "Function.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

static constexpr StringLiteral kPass = "md-check-facts";

FactChecker::FactChecker(ModuleOp module, unsigned indexBitwidth,
                         bool derivesClaims)
    : module(module), plan(std::make_unique<Plan>(
                          module.getContext(), indexBitwidth, derivesClaims)) {}

FactChecker::~FactChecker() = default;

void FactChecker::getDependentDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect, DLTIDialect,
                  func::FuncDialect, memref::MemRefDialect, LLVM::LLVMDialect,
                  MDDialect, scf::SCFDialect, tensor::TensorDialect>();
}

bool FactChecker::isChecked(ModuleOp module) {
  return module.lookupSymbol(kResetChecksSymbol);
}

LogicalResult FactChecker::markValues() {
  WalkResult result = module.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (!llvm::is_contained({"gpu.module", "gpu.launch"},
                            op->getName().getStringRef()))
      return WalkResult::advance();
    emitError(op->getLoc(), "facts cannot be checked on a GPU; check the loops "
                            "that this kernel was made from");
    return WalkResult::interrupt();
  });
  if (result.wasInterrupted())
    return failure();
  markFacts(module, Stage::BeforeBufferization, *plan);
  return success();
}

void FactChecker::markBuffersAndLoops() {
  for (auto function : module.getOps<FunctionOpInterface>())
    if (function.isExternal())
      plan->declarations.insert(function.getName());
  outlineProvenNests(module, *plan);
  markFacts(module, Stage::AfterBufferization, *plan);
  markClaims(module, *plan);
}

/// Turns the facts that an op of the LLVM dialect has in attributes of its own
/// into items.
static void raiseNativeFacts(Operation *op) {
  if (!isa<LLVM::AliasAnalysisOpInterface, LLVM::IntToPtrOp>(op))
    return;
  MLIRContext *context = op->getContext();
  Metadata metadata = Metadata::of(op);
  for (auto [name, key] : {std::pair("alias_scopes", "alias.scope"),
                           std::pair("noalias_scopes", "noalias"),
                           std::pair("invariant", "invariant.load"),
                           std::pair("invariantGroup", "invariant.group")}) {
    Attribute native = op->removeAttr(name);
    if (!native)
      continue;
    SmallVector<Attribute, 1> operands =
        getListed(metadata.lookup(Family::Attach, key));
    if (auto list = dyn_cast<ArrayAttr>(native))
      llvm::append_range(operands, list);
    metadata.setItem(Family::Attach, StringAttr::get(context, key),
                     NodeAttr::get(context, operands));
  }
  metadata.applyTo(op);
}

/// Removes the facts that are left, and the hints that checks keep LLVM from
/// following.
static void removeRest(Operation *op, Plan &plan, AuditLog &log) {
  if (isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
    for (StringRef name : {"dereferenceable", "tbaa"})
      if (op->removeAttr(name))
        plan.listUnchecked(op->getLoc(), name, "its kind has no check for it");
  Metadata metadata = Metadata::of(op);
  if (metadata.empty())
    return;
  KindTable kinds(op);
  metadata.update([&](Family family, NamedAttribute item) -> Attribute {
    const Kind &kind = kinds.lookup(family, item.getName());
    Nature nature = kinds.getNature(family, item);
    if (nature == Nature::Fact || family == Family::Fact) {
      if (!kind.isRefusal(item.getValue()))
        plan.listUnchecked(op->getLoc(), getReportedKey(kind, item),
                           "it cannot be checked on this op");
      return {};
    }
    if (family != Family::Loop || nature != Nature::Hint || !kind.getRecord())
      return item.getValue();
    log.add(Fate::Erased, op->getLoc(), family, item, kPass,
            "a loop with checks is not transformed");
    return {};
  });
  metadata.applyTo(op);
}

/// What was true of a function, or of a call, is not once it calls the runtime.
/// And a promise of finite results would let LLVM fold a check of one.
static void removePromises(Operation *op) {
  if (auto math = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    if (LLVM::FastmathFlagsAttr flags = math.getFastmathAttr())
      op->setAttr(
          math.getFastmathAttrName(),
          LLVM::FastmathFlagsAttr::get(
              op->getContext(),
              bitEnumClear(flags.getValue(), LLVM::FastmathFlags::nnan |
                                                 LLVM::FastmathFlags::ninf)));
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    call.setTailCallKind(LLVM::TailCallKind::None);
  if (isa<LLVM::LLVMFuncOp, LLVM::CallOp>(op))
    for (StringRef name : {"memory_effects", "will_return"})
      op->removeAttr(name);
}

namespace {
/// What decides how a module is instrumented.
struct Survey {
  Survey(ModuleOp module, const Plan &plan) {
    module.walk([&](Operation *op) {
      raiseNativeFacts(op);
      Metadata metadata = Metadata::of(op);
      const Marker *marker = plan.findMarker(op);
      hasInvariantLoads |=
          metadata.lookup(Family::Attach, "invariant.load") != nullptr;
      relatesAccesses |= hasInvariantLoads ||
                         metadata.lookup(Family::Attach, keys::kNoAlias) ||
                         (marker && marker->action == Marker::Derive);
      relatesAccesses |= holdsClaim(metadata.get(Family::Loop));
    });
    asksForThreadNumber = module.lookupSymbol("omp_get_thread_num");
  }

  /// A team of one has a fixed order, in which any two iterations can be
  /// compared. But a program may count on the threads that it asks for.
  bool runsOnOneThread(omp::ParallelOp op) const {
    return relatesAccesses && !(asksForThreadNumber && op.getNumThreads());
  }

  bool keepsThreads(Operation *op) const {
    if (auto parallel = dyn_cast<omp::ParallelOp>(op))
      return !runsOnOneThread(parallel);
    if (isa<omp::LoopNestOp>(op))
      return op->getParentOfType<omp::TaskloopOp>() != nullptr &&
             !op->getParentOfType<omp::ParallelOp>();
    if (!isa<omp::TaskOp>(op))
      return isa<omp::TeamsOp>(op);
    auto team = op->getParentOfType<omp::ParallelOp>();
    return !team || !runsOnOneThread(team);
  }

  bool hasInvariantLoads = false, relatesAccesses = false;
  bool asksForThreadNumber = false;
};
} // namespace

static void instrumentFunction(LLVM::LLVMFuncOp op, const Survey &survey,
                               Plan &plan, Runtime &runtime,
                               SymbolTable &symbols) {
  CheckedFunction function(op, plan, runtime, [&](Operation *nested) {
    return survey.keepsThreads(nested);
  });
  for (Operation *nested : function.ops) {
    if (nested->getNumRegions() == 0)
      continue;
    auto parallel = dyn_cast<omp::ParallelOp>(nested);
    if (parallel && survey.runsOnOneThread(parallel)) {
      Emitter emitter = function.before(nested);
      parallel.getNumThreadsMutable().assign(
          emitter.make<LLVM::ConstantOp>(emitter.getI32Type(), 1));
    } else if (nested->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
      plan.listUnseen(nested->getLoc(),
                      "'" + nested->getName().getStringRef() + "'");
    } else if (survey.relatesAccesses && survey.keepsThreads(nested)) {
      plan.listUnseen(nested->getLoc(), "other threads in @" + op.getName() +
                                            "; each is checked by itself");
    }
  }
  instrumentLoops(function);
  Provenance provenance(function, symbols);
  instrumentZones(function, survey.hasInvariantLoads);
  instrumentAccesses(function, provenance, symbols);
  function.finish();
  instrumentValues(function);
}

/// A coroutine may go on in another thread, or in another iteration.
static bool isCoroutine(LLVM::LLVMFuncOp function) {
  return function
      .walk([](LLVM::CoroBeginOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

LogicalResult FactChecker::instrument() {
  std::unique_ptr<Runtime> runtime = Runtime::load(module);
  if (!runtime)
    return failure();
  Survey survey(module, *plan);
  SymbolTable symbols(module);
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    if (isCoroutine(function))
      return emitError(function.getLoc(),
                       "facts cannot be checked in a coroutine; check the "
                       "loops that it was made from");
    if (!function.isExternal() &&
        !function.getName().starts_with(kProvenNestPrefix))
      instrumentFunction(function, survey, *plan, *runtime, symbols);
  }

  AuditLog log(module.getContext());
  WalkResult result = module.walk([&](Operation *op) -> WalkResult {
    if (plan->findMarker(op))
      return emitError(op->getLoc(), "this fact cannot be checked, since its "
                                     "function has not been lowered");
    removeRest(op, *plan, log);
    removePromises(op);
    return WalkResult::advance();
  });
  plan->finishLists(module.getLoc());
  return success(!result.wasInterrupted() && succeeded(log.emit()) &&
                 succeeded(runtime->link()));
}
