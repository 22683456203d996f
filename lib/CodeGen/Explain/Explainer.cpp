//===- Explainer.cpp - A verdict for each hint of a module ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Explainer.h"

#include "../OutlineNests.h"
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
    origin.function =
        function.getName().split(md::detail::kOutlinedInfix).first;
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
    requested.insert(identifyAnywhere(*request));
    requests.push_back(std::move(*request));
  }
}

void Explainer::noteLoop(Operation *op) {
  Verdict claim = getOrigin(op->getLoc(), op);
  claim.hint = kClaim;
  if (!loopPlaces.insert(identify(claim)).second)
    sharedClaims.insert(identify(claim));
  addRequests(claim, getLoop(op));
  if (coversAllLoops || !getLoop(op).empty())
    overlaps[identify(claim)] = detail::findOverlappingArguments(op);
  if (coversAllLoops) {
    claim.isClaim = true;
    claim.hint = kPlainLoop;
    claim.detail = "no loop of its own was left after lowering";
    plainLoops.push_back(std::move(claim));
  }
}

void Explainer::noteEvent(const AuditEvent &event) {
  std::optional<LoopHint> hint =
      event.family == Family::Loop ? getHint(event.item) : std::nullopt;
  // A claim that becomes an access group is still on its way.
  if (!hint ||
      (event.pass == "md-assign-access-groups" && event.fate == Fate::Consumed))
    return;
  std::string pass = "the pass '" + event.pass + "'";
  Outcome outcome = {false, ""};
  if (event.fate == Fate::Consumed && hint->key != kClaim)
    outcome = {true, pass + " has done it"};
  else if (event.pass == "md-check-facts")
    outcome.detail = event.reason;
  else if (event.fate == Fate::Erased)
    outcome.detail = pass + " has removed its loop";
  else if (event.fate == Fate::Consumed || event.fate == Fate::Dropped)
    outcome.detail = pass + " could not keep it: " + event.reason;
  else
    return;
  Verdict verdict = getOrigin(event.loc);
  verdict.hint = hint->key;
  std::lock_guard lock(mutex);
  fates.try_emplace(identify(verdict), std::move(outcome));
}

void Explainer::noteWithheld(const Claim &claim) {
  Verdict request = getOrigin(claim.loop->getLoc(), claim.loop);
  request.hint = kClaim;
  request.isClaim = true;
  request.detail = claim.describeWithholding();
  for (auto [op, note] : claim.notes) {
    Verdict place = getOrigin(op->getLoc());
    // The accesses of a linalg op have no position of their own.
    if (detail::getPosition(place) != detail::getPosition(request))
      request.detail += ("; " + note + " (at " + place.file + ":" +
                         Twine(place.line) + ":" + Twine(place.column) + ")")
                            .str();
  }
  std::lock_guard lock(mutex);
  if (fates.insert_or_assign(identify(request), Outcome{false, request.detail})
          .second)
    requests.push_back(request);
}

OuterLoopListener Explainer::getOuterLoopListener() {
  return [this](const OuterLoopReport &report) {
    Verdict verdict = getOrigin(report.loop->getLoc(), report.loop);
    verdict.applied = true;
    verdict.detail = report.detail;
    auto add = [&](std::string hint) {
      verdict.isClaim = hint == kClaim;
      verdict.hint = std::move(hint);
      if (report.isRewritten)
        rewrites.push_back(verdict);
      else
        obstacles[identify(verdict)] = report.detail;
    };
    std::lock_guard lock(mutex);
    if (report.isRewritten || detail::holdsSeveralLoops(report.loop))
      add(kClaim.str());
    for (NamedAttribute item : report.requests)
      add(judge(LoopRecord(), *getHint(item), llvm::Triple(), 0)->hint);
  };
}

LogicalResult Explainer::watchLowering(ModuleOp module,
                                       function_ref<LogicalResult()> lower) {
  module.walk([&](Operation *op) {
    if (isLoop(op) || !getLoop(op).empty())
      noteLoop(op);
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      for (Location terminator :
           {loop.getConditionOp().getLoc(), loop.getYieldOp().getLoc()})
        if (getOrigin(terminator).line)
          loopOfTerminator.try_emplace(terminator, op->getLoc());
  });

  AuditOptions &audit = AuditOptions::get(module.getContext());
  llvm::SaveAndRestore listening(audit.listener);
  audit.listener = [&](const AuditEvent &event) {
    if (listening.get())
      listening.get()(event);
    noteEvent(event);
  };
  // A claim that lowering would have derived is written nowhere else.
  llvm::SaveAndRestore listeningToClaims(audit.withheldClaimListener);
  audit.withheldClaimListener = [&](const Claim &claim) {
    if (listeningToClaims.get())
      listeningToClaims.get()(claim);
    noteWithheld(claim);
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
    if ((!op->getNumSuccessors() && unwrapLoop(op) == op) ||
        !(coversAllLoops || metadata.get(Family::Loop) || hasLoweredLoopID(op)))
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
    observer.tagLoops(*result, origins, coversAllLoops);
  return result;
}

/// Whether md has put the hint there itself, on a loop that it has tiled.
bool Explainer::isOwnHint(const LoopRecord &loop,
                          const Verdict &verdict) const {
  return verdict.hint == "unroll.disable" &&
         !requested.count(identifyAnywhere(verdict)) &&
         llvm::any_of(loop.hints, [](const LoopHint &hint) {
           return hint.key == "isvectorized";
         });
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
    if (!verdict || (loop.parent && verdict->isClaim) ||
        isOwnHint(loop, *verdict))
      continue;
    verdict->hint = path + verdict->hint;
    if (loop.parent && !wasFollowedUp(records[*loop.parent], loop.followup)) {
      verdict->applied = false;
      verdict->detail = "the transformation that it follows left no such loop";
    }
    verdicts.push_back(std::move(*verdict));
  }
}

const Explainer::Outcome *Explainer::findFate(const Verdict &verdict) const {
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
    if (const Outcome *fate = findFate(request)) {
      request.applied = fate->isDone;
      request.detail = fate->detail;
    }
    verdicts.push_back(std::move(request));
  }
}

void Explainer::addPlainLoops(const llvm::Triple &triple, unsigned optLevel,
                              std::vector<Verdict> &verdicts) const {
  auto getPlace = [](Verdict verdict) {
    verdict.hint = kPlainLoop;
    return identify(verdict);
  };
  std::set<Identity> covered;
  for (const Verdict &verdict : verdicts)
    covered.insert(getPlace(verdict));
  // Of a nest that has one position, the innermost loop has the say.
  std::map<unsigned, const LoopRecord *> nests;
  for (const LoopRecord &loop : observer.getRecords())
    if (loop.existed && !loop.parent && !covered.count(getPlace(loop.origin)))
      if (const LoopRecord *&chosen = nests[loop.nest];
          !chosen || (!chosen->isInnermost && loop.reachedVectorizer))
        chosen = &loop;
  for (const LoopRecord *loop : llvm::make_second_range(nests)) {
    verdicts.push_back(summarize(*loop, triple, optLevel));
    covered.insert(getPlace(loop->origin));
  }
  llvm::copy_if(
      plainLoops, std::back_inserter(verdicts),
      [&](const Verdict &loop) { return !covered.count(getPlace(loop)); });
}

void Explainer::addAdvice(Verdict &verdict) const {
  detail::removeRepeatedPositions(verdict);
  if (verdict.applied)
    return;
  Verdict claim = verdict;
  claim.hint = kClaim;
  auto obstacle = obstacles.find(identify(verdict.isClaim ? claim : verdict));
  auto found = overlaps.find(identify(claim));
  ArrayRef<Argument> overlapping =
      found == overlaps.end() ? ArrayRef<Argument>() : found->second;
  std::string cure;
  if (obstacle != obstacles.end()) {
    verdict.detail += "; md left the nest to LLVM: " + obstacle->second;
    cure = detail::findCureForNest(obstacle->second, overlapping);
  }
  if (cure.empty() && (obstacle == obstacles.end() || verdict.isClaim))
    cure = detail::findCure(verdict, overlapping);
  if (!cure.empty())
    verdict.detail += "; " + cure;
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
    if (const Outcome *fate = findFate(verdicts[index]); fate && rank == 0)
      verdicts[index].detail = fate->detail;

  llvm::append_range(verdicts, rewrites);
  addUnjudgedRequests(verdicts);
  if (coversAllLoops)
    addPlainLoops(triple, optLevel, verdicts);
  for (Verdict &verdict : verdicts)
    addAdvice(verdict);
  llvm::stable_sort(verdicts, [](const Verdict &a, const Verdict &b) {
    return detail::getPosition(a) < detail::getPosition(b);
  });
  detail::numberLoopsThatSharePositions(verdicts);
  return verdicts;
}
