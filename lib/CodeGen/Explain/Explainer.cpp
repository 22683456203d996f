//===- Explainer.cpp - A verdict for each hint of a module ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Explainer.h"

#include "Dialect/MD/IR/Audit.h"
#include "Dialect/MD/IR/Carriers.h"
#include "Dialect/MD/IR/LLVMForm.h"
#include "Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TargetParser/Triple.h"

#include <mutex>
#include <set>

using namespace mlir;
using namespace mlir::md;
using md::detail::Explainer;
using md::detail::LoopHint;
using md::detail::LoopRecord;

static constexpr StringLiteral kClaim = "parallel";
/// How lowering begins the remark that it will not pass a claim on.
static constexpr StringLiteral kWithheldPrefix = "withheld the parallel claim";

static Verdict getOrigin(Location loc, Operation *op = nullptr) {
  Verdict origin;
  origin.file = "<unknown>";
  if (auto position = loc->findInstanceOf<FileLineColLoc>()) {
    origin.file = position.getFilename().str();
    origin.line = position.getLine();
    origin.column = position.getColumn();
  }
  if (auto function = op ? op->getParentOfType<FunctionOpInterface>() : nullptr)
    origin.function = function.getName();
  return origin;
}

/// The hint that an item of a bag is; nothing if it is not meant for LLVM.
static std::optional<LoopHint> getHint(NamedAttribute item) {
  StringRef key = item.getName();
  std::optional<uint64_t> value = getUnsignedOperand(item.getValue());
  if (key == keys::kParallelAccesses || (key == keys::kParallel && value != 0U))
    return LoopHint{kClaim.str(), std::nullopt};
  if (key.consume_front("llvm.loop.") || key.consume_front("llvm."))
    return LoopHint{key.str(), value};
  return std::nullopt;
}

Explainer::Identity Explainer::identify(const Verdict &verdict) {
  return {verdict.file, verdict.line, verdict.column,
          StringRef(verdict.hint).split(' ').first.str()};
}

void Explainer::addRequests(const Verdict &origin, LoopAttr bag) {
  LoopRecord absent;
  absent.origin = origin;
  for (NamedAttribute item : bag) {
    if (item.getName().getValue().starts_with(keys::kDimPrefix))
      addRequests(origin, cast<LoopAttr>(item.getValue()));
    std::optional<LoopHint> hint = getHint(item);
    std::optional<Verdict> request =
        hint ? judge(absent, *hint, llvm::Triple(), /*optLevel=*/0)
             : std::nullopt;
    if (!request)
      continue;
    request->detail = "no loop with it was left after lowering";
    requests.push_back(std::move(*request));
  }
}

LogicalResult Explainer::watchLowering(ModuleOp module,
                                       function_ref<LogicalResult()> lower) {
  DenseMap<Location, std::string> functionOfLoop;
  module.walk([&](Operation *op) {
    if (isLoop(op))
      functionOfLoop.try_emplace(op->getLoc(),
                                 getOrigin(op->getLoc(), op).function);
    if (auto bag =
            cast_if_present<LoopAttr>(Metadata::of(op).get(Family::Loop)))
      addRequests(getOrigin(op->getLoc(), op), bag);
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      for (Location terminator :
           {loop.getConditionOp().getLoc(), loop.getYieldOp().getLoc()})
        if (getOrigin(terminator).line)
          loopOfTerminator.try_emplace(terminator, op->getLoc());
  });

  std::mutex mutex;
  auto noteFate = [&](Location loc, StringRef key, std::string fate) {
    Verdict verdict = getOrigin(loc);
    verdict.hint = key;
    std::lock_guard lock(mutex);
    fates.try_emplace(identify(verdict), std::move(fate));
  };
  AuditOptions &audit = AuditOptions::get(module.getContext());
  llvm::SaveAndRestore listening(audit.listener);
  audit.listener = [&](const AuditEvent &event) {
    if (listening.get())
      listening.get()(event);
    std::optional<LoopHint> hint =
        event.family == Family::Loop ? getHint(event.item) : std::nullopt;
    if (hint && llvm::is_contained(
                    {Fate::Consumed, Fate::Erased, Fate::Dropped}, event.fate))
      noteFate(event.loc, hint->key,
               (stringifyFate(event.fate) + " in '" + event.pass +
                "': " + event.reason)
                   .str());
  };
  // A claim that lowering would have derived is written nowhere else.
  ScopedDiagnosticHandler withheldClaims(
      module.getContext(), [&](Diagnostic &diagnostic) {
        std::string message = diagnostic.str();
        if (diagnostic.getSeverity() != DiagnosticSeverity::Remark ||
            !StringRef(message).starts_with(kWithheldPrefix))
          return failure();
        Verdict request = getOrigin(diagnostic.getLocation());
        request.hint = kClaim;
        request.isClaim = true;
        request.detail = message;
        for (const Diagnostic &note : diagnostic.getNotes()) {
          Verdict place = getOrigin(note.getLocation());
          request.detail +=
              ("; " + note.str() + " (at " + place.file + ":" +
               Twine(place.line) + ":" + Twine(place.column) + ")")
                  .str();
        }
        std::lock_guard lock(mutex);
        request.function = functionOfLoop.lookup(diagnostic.getLocation());
        fates[identify(request)] = request.detail;
        requests.push_back(std::move(request));
        return success();
      });
  return lower();
}

std::unique_ptr<llvm::Module> Explainer::watchTranslation(
    ModuleOp module, function_ref<std::unique_ptr<llvm::Module>()> translate) {
  MLIRContext *context = module.getContext();
  auto tagName = StringAttr::get(context, detail::kExplainTag);
  std::vector<Verdict> origins;
  SmallVector<std::pair<Operation *, Metadata>> latches;
  module.walk([&](Operation *op) {
    Metadata metadata = Metadata::of(op);
    if (!op->getNumSuccessors() ||
        !(op->hasAttr("loop_annotation") || metadata.get(Family::Loop) ||
          metadata.lookup(Family::Attach, kLoopAttachmentName)))
      return;
    latches.emplace_back(op, metadata);
    Attribute number = getIntegerOperand(context, 32, origins.size());
    metadata.setItem(Family::Attach, tagName, NodeAttr::get(context, number));
    metadata.applyTo(op);
    origins.push_back(
        getOrigin(loopOfTerminator.lookup_or(op->getLoc(), op->getLoc()), op));
  });
  std::unique_ptr<llvm::Module> result = translate();
  for (auto &[op, metadata] : latches)
    metadata.applyTo(op);
  if (result)
    observer.tagLoops(*result, origins);
  return result;
}

void Explainer::addLoopVerdicts(const LoopRecord &loop,
                                const llvm::Triple &triple, unsigned optLevel,
                                std::vector<Verdict> &verdicts) const {
  ArrayRef<LoopRecord> records = observer.getRecords();
  std::string path;
  for (const LoopRecord *step = &loop; step->parent;
       step = &records[*step->parent])
    path = step->followup + ": " + path;
  for (const LoopHint &hint : loop.hints) {
    std::optional<Verdict> verdict = judge(loop, hint, triple, optLevel);
    if (!verdict || (loop.parent && verdict->isClaim))
      continue;
    verdict->hint = path + verdict->hint;
    if (loop.parent && !wasFollowedUp(records[*loop.parent], loop.followup)) {
      verdict->applied = false;
      verdict->detail = "the transformation that it follows left no such loop";
    }
    verdicts.push_back(std::move(*verdict));
  }
}

std::vector<Verdict> Explainer::getVerdicts(const llvm::Triple &triple,
                                            unsigned optLevel) const {
  std::vector<Verdict> verdicts;
  std::set<Identity> judged;
  // The loops of a nest share one claim. Its innermost has the say.
  std::map<Identity, std::pair<size_t, int>> claims;
  for (const LoopRecord &loop : observer.getRecords()) {
    std::vector<Verdict> own;
    addLoopVerdicts(loop, triple, optLevel, own);
    for (Verdict &verdict : own) {
      judged.insert(identify(verdict));
      if (verdict.isClaim && verdict.line) {
        int rank = verdict.applied    ? 3
                   : loop.isInnermost ? 2
                                      : !loop.reachedVectorizer;
        auto [claim, isNew] =
            claims.try_emplace(identify(verdict), verdicts.size(), rank);
        if (!isNew) {
          if (rank > claim->second.second) {
            claim->second.second = rank;
            verdicts[claim->second.first] = std::move(verdict);
          }
          continue;
        }
      }
      verdicts.push_back(std::move(verdict));
    }
  }
  // Where only some dimensions were withheld, that says more than their fate.
  for (const auto &[identity, claim] : claims)
    if (auto fate = fates.find(identity);
        fate != fates.end() && claim.second == 0)
      verdicts[claim.first].detail = fate->second;

  for (Verdict request : requests) {
    if (!judged.insert(identify(request)).second)
      continue;
    if (auto fate = fates.find(identify(request)); fate != fates.end())
      request.detail = fate->second;
    verdicts.push_back(std::move(request));
  }
  llvm::stable_sort(verdicts, [](const Verdict &a, const Verdict &b) {
    return std::tie(a.file, a.line, a.column) <
           std::tie(b.file, b.line, b.column);
  });
  return verdicts;
}
