//===- Explainer.cpp - A verdict for each hint of a module ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Explainer.h"

#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Profile/LoopIDs.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TargetParser/Triple.h"

#include <mutex>

using namespace mlir;
using namespace mlir::md;
using md::detail::Explainer;
using md::detail::kClaim;
using md::detail::LoopHint;
using md::detail::LoopRecord;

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

std::optional<StringRef> md::detail::getHintKey(StringRef property) {
  if (property == keys::kParallelAccesses)
    return kClaim;
  if (property.consume_front("llvm.loop.") || property.consume_front("llvm."))
    return property;
  return std::nullopt;
}

/// The hint that an item of a bag is; nothing if it is not meant for LLVM.
static std::optional<LoopHint> getHint(NamedAttribute item) {
  std::optional<uint64_t> value = getUnsignedOperand(item.getValue());
  if (item.getName() == keys::kParallel && value != 0U)
    return LoopHint{kClaim.str(), std::nullopt};
  if (std::optional<StringRef> key = md::detail::getHintKey(item.getName()))
    return LoopHint{key->str(), value};
  return std::nullopt;
}

Explainer::Identity Explainer::identify(const Verdict &verdict) {
  return {verdict.file, verdict.line, verdict.column,
          StringRef(verdict.hint).split(' ').first.str(), verdict.function};
}

Explainer::Identity Explainer::identifyAnywhere(Verdict verdict) {
  verdict.function.clear();
  return identify(verdict);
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
  module.walk([&](Operation *op) {
    if (isLoop(op) || !getLoop(op).empty()) {
      Verdict claim = getOrigin(op->getLoc(), op);
      claim.hint = kClaim;
      if (!loopPlaces.insert(identify(claim)).second)
        sharedClaims.insert(identify(claim));
    }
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
  llvm::SaveAndRestore listeningToClaims(audit.withheldClaimListener);
  audit.withheldClaimListener = [&](const Claim &claim) {
    if (listeningToClaims.get())
      listeningToClaims.get()(claim);
    Verdict request = getOrigin(claim.loop->getLoc(), claim.loop);
    request.hint = kClaim;
    request.isClaim = true;
    request.detail = claim.describeWithholding();
    for (auto [op, note] : claim.notes) {
      Verdict place = getOrigin(op->getLoc());
      request.detail += ("; " + note + " (at " + place.file + ":" +
                         Twine(place.line) + ":" + Twine(place.column) + ")")
                            .str();
    }
    std::lock_guard lock(mutex);
    if (fates.insert_or_assign(identify(request), request.detail).second)
      requests.push_back(request);
  };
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
        !(metadata.get(Family::Loop) || hasLoweredLoopID(op)))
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

const std::string *Explainer::findFate(const Verdict &verdict) const {
  auto fate = fates.find(identify(verdict));
  if (fate == fates.end())
    fate = fates.find(identifyAnywhere(verdict));
  return fate == fates.end() ? nullptr : &fate->second;
}

void Explainer::addUnjudgedRequests(std::vector<Verdict> &verdicts) const {
  std::set<Identity> judged, judgedAnywhere, moved;
  for (const Verdict &verdict : verdicts) {
    judged.insert(identify(verdict));
    judgedAnywhere.insert(identifyAnywhere(verdict));
    // Inlining and outlining take a hint to a function that had no loop there.
    Verdict claim = verdict;
    claim.hint = kClaim;
    if (!loopPlaces.count(identify(claim)))
      moved.insert(identifyAnywhere(verdict));
  }
  for (Verdict request : requests) {
    if ((request.function.empty() ? judgedAnywhere : moved)
            .count(identifyAnywhere(request)) ||
        !judged.insert(identify(request)).second)
      continue;
    if (const std::string *fate = findFate(request))
      request.detail = *fate;
    verdicts.push_back(std::move(request));
  }
}

std::vector<Verdict> Explainer::getVerdicts(const llvm::Triple &triple,
                                            unsigned optLevel) const {
  std::vector<Verdict> verdicts;
  // The loops of a nest share one claim, and so do its copies. The innermost
  // has the say.
  std::map<std::pair<Identity, unsigned>, std::pair<size_t, int>> claims;
  for (const LoopRecord &loop : observer.getRecords()) {
    std::vector<Verdict> own;
    addLoopVerdicts(loop, triple, optLevel, own);
    for (Verdict &verdict : own) {
      if (verdict.isClaim && verdict.line) {
        int rank = verdict.applied    ? 3
                   : loop.isInnermost ? 2
                                      : !loop.reachedVectorizer;
        Identity identity = identify(verdict);
        unsigned nest = sharedClaims.count(identity) ? loop.nest : 0;
        auto [claim, isNew] =
            claims.try_emplace({identity, nest}, verdicts.size(), rank);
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
  for (auto [index, rank] : llvm::make_second_range(claims))
    if (const std::string *fate = findFate(verdicts[index]); fate && rank == 0)
      verdicts[index].detail = *fate;

  addUnjudgedRequests(verdicts);
  llvm::stable_sort(verdicts, [](const Verdict &a, const Verdict &b) {
    return detail::getPosition(a) < detail::getPosition(b);
  });
  return verdicts;
}
