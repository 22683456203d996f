//===- LoopObserver.cpp - Watching LLVM's loop passes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopObserver.h"

#include "md/CodeGen/Marks/Tracking.h"
#include "md/Dialect/MD/IR/MDAttrs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace mlir::md::detail;

//===----------------------------------------------------------------------===//
// What LLVM does not remark on
//===----------------------------------------------------------------------===//

/// As in "the store at a.mlir:3:5".
static std::string describe(const Instruction &instruction) {
  std::string text;
  raw_string_ostream os(text);
  os << "the " << instruction.getOpcodeName();
  if (const auto *call = dyn_cast<CallBase>(&instruction);
      call && call->getCalledFunction())
    os << " of @" << call->getCalledFunction()->getName();
  if (const DILocation *location = instruction.getDebugLoc();
      location && location->getLine())
    os << " at " << mlir::md::getSourcePath(*location) << ':'
       << location->getLine() << ':' << location->getColumn();
  return text;
}

/// The first access that makes `Loop::isAnnotatedParallel` false.
static const Instruction *findUncoveredAccess(const Loop &loop) {
  MDNode *claim = findOptionMDForLoop(&loop, mlir::md::keys::kParallelAccesses);
  if (!claim || loop.isAnnotatedParallel())
    return nullptr;
  SmallPtrSet<const Metadata *, 4> groups(claim->op_begin(), claim->op_end());
  auto isClaimed = [&](const Metadata *group) {
    return groups.contains(group);
  };
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block) {
      const MDNode *own = instruction.getMetadata(LLVMContext::MD_access_group);
      if (instruction.mayReadOrWriteMemory() &&
          !(own && (isClaimed(own) || any_of(own->operands(), isClaimed))))
        return &instruction;
    }
  return nullptr;
}

static const Instruction *findStrictReduction(Loop &loop,
                                              ScalarEvolution &evolution) {
  if (!loop.isInnermost() || !loop.isLoopSimplifyForm())
    return nullptr;
  for (PHINode &phi : loop.getHeader()->phis()) {
    RecurrenceDescriptor reduction;
    if (phi.getType()->isFloatingPointTy() &&
        RecurrenceDescriptor::isReductionPHI(
            &phi, &loop, reduction, /*DB=*/nullptr,
            /*AC=*/nullptr, /*DT=*/nullptr, &evolution) &&
        reduction.hasExactFPMath())
      return reduction.getExactFPMathInst();
  }
  return nullptr;
}

/// Whether a loop fresh from the vectorizer works out which lanes are active.
static bool hasLaneMask(const Loop &loop) {
  return any_of(*loop.getHeader(), [&](const Instruction &instruction) {
    if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
      return is_contained({Intrinsic::get_active_lane_mask,
                           Intrinsic::experimental_get_vector_length},
                          call->getIntrinsicID());
    // LLVM has turned the program's own `<=` into other comparisons by now.
    const auto *compare = dyn_cast<ICmpInst>(&instruction);
    return compare && compare->getType()->isVectorTy() &&
           compare->getPredicate() == ICmpInst::ICMP_ULE &&
           loop.isLoopInvariant(compare->getOperand(1));
  });
}

/// Uses analyses of its own, so as to leave those of the pipeline as they are.
void LoopObserver::inspectLoops(const Function &unit, Inspector inspect) {
  if (none_of(unit, [&](const BasicBlock &block) {
        return getRecord(
            block.getTerminator()->getMetadata(LLVMContext::MD_loop));
      }))
    return;
  auto &function = const_cast<Function &>(unit);
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  AssumptionCache assumptions(function);
  ScalarEvolution evolution(
      function, analyses->getResult<TargetLibraryAnalysis>(function),
      assumptions, dominators, loops);
  for (Loop *loop : loops.getLoopsInPreorder())
    if (LoopRecord *record = getRecord(loop->getLoopID()))
      inspect(*loop, *record, evolution);
}

void LoopObserver::beforePass(StringRef pass, const Any &unit) {
  currentPass = pass;
  const auto *loop = any_cast<const Loop *>(&unit);
  currentLoop = loop ? getRecord((*loop)->getLoopID()) : nullptr;
  if (loop && pass == "LoopUnrollAndJamPass")
    for (const Loop *member : (*loop)->getLoopsInPreorder())
      if (LoopRecord *record = getRecord(member->getLoopID()))
        record->reachedJammer = true;

  const auto *function = any_cast<const Function *>(&unit);
  if (!function || pass != "LoopVectorizePass")
    return;
  inspectLoops(**function, [](Loop &loop, LoopRecord &record,
                              ScalarEvolution &evolution) {
    record.reachedVectorizer = true;
    record.isInnermost |= loop.isInnermost();
    if (const Instruction *access = findUncoveredAccess(loop))
      record.uncoveredAccess = describe(*access);
    if (const Instruction *reduction = findStrictReduction(loop, evolution))
      record.strictReduction = describe(*reduction);
  });
}

void LoopObserver::watch(PassInstrumentationCallbacks &callbacks,
                         FunctionAnalysisManager &manager) {
  analyses = &manager;
  callbacks.registerBeforeNonSkippedPassCallback(
      [this](StringRef pass, const Any &unit) { beforePass(pass, unit); });
  callbacks.registerAfterPassCallback(
      [this](StringRef pass, const Any &unit, const PreservedAnalyses &) {
        currentLoop = nullptr;
        currentPass = "";
        if (pass != "LoopVectorizePass")
          return;
        inspectLoops(*any_cast<const Function *>(unit),
                     [&](Loop &loop, LoopRecord &record, ScalarEvolution &) {
                       LoopRecord &source =
                           record.parent && record.vectorizations.empty()
                               ? records[*record.parent]
                               : record;
                       source.isTailFolded |=
                           !source.vectorizations.empty() && hasLaneMask(loop);
                     });
      });
  callbacks.registerAfterPassInvalidatedCallback(
      [this](StringRef pass, const PreservedAnalyses &) {
        if (currentLoop && currentLoop->removedBy.empty())
          currentLoop->removedBy = ("by " + pass).str();
        currentLoop = nullptr;
      });
}

//===----------------------------------------------------------------------===//
// Remarks
//===----------------------------------------------------------------------===//

static std::optional<LoopPass> getLoopPass(StringRef name) {
  return StringSwitch<std::optional<LoopPass>>(name)
      .Case("loop-vectorize", LoopPass::Vectorize)
      .Case("loop-unroll", LoopPass::Unroll)
      .Case("loop-unroll-and-jam", LoopPass::UnrollAndJam)
      .Case("loop-distribute", LoopPass::Distribute)
      .Case("pipeliner", LoopPass::Pipeline)
      .Default(std::nullopt);
}

bool LoopObserver::wantsRemarksOf(StringRef pass) {
  return getLoopPass(pass) || pass == "loop-idiom";
}

LoopRecord *
LoopObserver::getSubject(const DiagnosticInfoOptimizationBase &remark) {
  if (const auto *machine = dyn_cast<DiagnosticInfoMIROptimization>(&remark)) {
    // The pipeliner takes only loops of one block.
    const BasicBlock *block =
        machine->getBlock() ? machine->getBlock()->getBasicBlock() : nullptr;
    return block ? getRecord(block->getTerminator()->getMetadata(
                       LLVMContext::MD_loop))
                 : nullptr;
  }
  if (currentLoop && currentPass != "LoopUnrollAndJamPass")
    return currentLoop;
  const BasicBlock *block =
      static_cast<const DiagnosticInfoIROptimization &>(remark).getCodeRegion();
  if (!block || currentPass.empty())
    return nullptr;
  const LoopInfo *loops = analyses->getCachedResult<LoopAnalysis>(
      const_cast<Function &>(remark.getFunction()));
  const Loop *loop = loops ? loops->getLoopFor(block) : nullptr;
  return loop ? getRecord(loop->getLoopID()) : nullptr;
}

static StringRef getArgument(const DiagnosticInfoOptimizationBase &remark,
                             StringRef key) {
  for (const DiagnosticInfoOptimizationBase::Argument &argument :
       remark.getArgs())
    if (argument.Key == key)
      return argument.Val;
  return "";
}

static unsigned parseCount(StringRef text) {
  unsigned count = 0;
  return text.getAsInteger(10, count) ? 1 : count;
}

/// A remark as one clause, without its advice for users of clang.
static std::string getReason(const DiagnosticInfoOptimizationBase &remark,
                             const mlir::md::Verdict &origin) {
  std::string message = remark.getMsg();
  SmallVector<StringRef> clauses;
  for (StringRef line : split(message, '\n')) {
    for (StringRef prefix : {"loop not vectorized: ", "loop not distributed: "})
      line.consume_front(prefix);
    for (StringRef advice :
         {"Use #pragma", "; allow reordering", "Enable vectorization of"})
      line = line.split(advice).first;
    if (line = line.trim(" ."); !line.empty())
      clauses.push_back(line);
  }
  std::string reason = join(clauses, ": ");
  DiagnosticLocation location = remark.getLocation();
  if (location.isValid() && location.getLine() &&
      location.getLine() != origin.line)
    reason +=
        (" (at " + location.getRelativePath() + ":" +
         Twine(location.getLine()) + ":" + Twine(location.getColumn()) + ")")
            .str();
  return reason;
}

/// Returns false if the remark tells of no transformation.
static bool noteSuccess(const DiagnosticInfoOptimizationBase &remark,
                        LoopPass pass, LoopRecord &record) {
  StringRef name = remark.getRemarkName();
  unsigned unrollCount = parseCount(getArgument(remark, "UnrollCount"));
  bool isUnrolling = name == "FullyUnrolled" || name == "PartialUnrolled";
  if (name == "Vectorized" || name == "Interleaved") {
    StringRef width = getArgument(remark, "VectorizationFactor");
    bool isScalable = width.consume_front("vscale x ");
    record.vectorizations.push_back(
        {ElementCount::get(parseCount(width), isScalable),
         parseCount(getArgument(remark, "InterleaveCount"))});
  } else if (isUnrolling && pass == LoopPass::UnrollAndJam) {
    record.jamCount = unrollCount;
  } else if (isUnrolling) {
    record.unrollings.push_back(
        {unrollCount, name == "FullyUnrolled",
         StringRef(remark.getMsg()).contains("run-time")});
  } else if (name == "Distribute") {
    record.isDistributed = true;
  } else if (pass == LoopPass::Pipeline && !getArgument(remark, "II").empty()) {
    record.scheduledInterval = parseCount(getArgument(remark, "II"));
  } else if (pass == LoopPass::Pipeline && remark.isPassed()) {
    record.initiationInterval = record.scheduledInterval;
  } else {
    return remark.isPassed();
  }
  return true;
}

void LoopObserver::noteRemark(const DiagnosticInfoOptimizationBase &remark) {
  LoopRecord *record = getSubject(remark);
  if (!record)
    return;
  StringRef passName = remark.getPassName(), name = remark.getRemarkName();
  if (name == "FailedRequestedVectorization" ||
      (name == "MissedDetails" && currentPass == "LoopVectorizePass"))
    record->hasLeftoverCopy = true;
  if (passName == "loop-idiom" && remark.isPassed())
    record->removedBy = "when LLVM replaced it with a call of memset or memcpy";

  // Remarks on a forced transformation come without their pass's name.
  if (passName.empty())
    passName = currentPass == "LoopDistributePass" ? "loop-distribute"
                                                   : "loop-vectorize";
  std::optional<LoopPass> pass = getLoopPass(passName);
  if (!pass)
    return;
  // Distribution is reported when the loop already has its follow-up's ID.
  if (name == "Distribute" &&
      StringRef(record->followup).starts_with("distribute."))
    record = &records[*record->parent];
  if (noteSuccess(remark, *pass, *record) || name == "MissedDetails" ||
      name == "NotDistributed")
    return;
  auto &reasons = record->reasons[static_cast<unsigned>(*pass)];
  std::string reason = getReason(remark, record->origin);
  constexpr size_t kMaxReasons = 3;
  if (reasons.size() < kMaxReasons && !reason.empty() &&
      !is_contained(reasons, reason))
    reasons.push_back(std::move(reason));
}
