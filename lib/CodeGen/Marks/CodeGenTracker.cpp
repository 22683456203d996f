//===- CodeGenTracker.cpp - Marks through code generation -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "md/CodeGen/Marks/Tracking.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Config/abi-breaking.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mlir::md::detail;

/// Named metadata that says that a module's marks have been taken in hand.
static constexpr StringLiteral kClaimName = "md.sites.claimed";

namespace {

/// Comes first, and gives each marked instruction and block a site. When all is
/// printed, it reports those that did not arrive.
class AssignSites : public ModulePass {
public:
  AssignSites(std::shared_ptr<Ledger> ledger, bool isOptimized)
      : ModulePass(id), ledger(std::move(ledger)), isOptimized(isOptimized) {}

  StringRef getPassName() const override { return "Assign sites to md marks"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesAll();
  }

  bool doInitialization(Module &module) override;
  bool runOnModule(Module &module) override;
  bool doFinalization(Module &module) override;

private:
  static inline char id = 0;
  std::shared_ptr<Ledger> ledger;
  bool isOptimized;
  /// False if another copy of this library is doing the work.
  bool isInCharge = false;
  bool hasAddedWriter = false;
};

class FollowRewrites : public FunctionPass {
public:
  explicit FollowRewrites(std::shared_ptr<Ledger> ledger)
      : FunctionPass(id), ledger(std::move(ledger)) {}

  StringRef getPassName() const override { return "Follow md marks in IR"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesAll();
  }

  bool runOnFunction(Function &function) override {
    if (ledger->ranges.contains(&function))
      followRewrites(function, *ledger);
    return false;
  }

private:
  static inline char id = 0;
  std::shared_ptr<Ledger> ledger;
};

/// Runs a function between two of LLVM's passes, if there are sites.
class Checkpoint : public MachineFunctionPass {
public:
  using Action = void (*)(MachineFunction &, Ledger &);
  Checkpoint(std::shared_ptr<Ledger> ledger, Action action)
      : MachineFunctionPass(id), ledger(std::move(ledger)), action(action) {}

  StringRef getPassName() const override { return "Follow md marks"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(MachineFunction &function) override {
    if (ledger->ranges.contains(&function.getFunction()))
      action(function, *ledger);
    return false;
  }

private:
  static inline char id = 0;
  std::shared_ptr<Ledger> ledger;
  Action action;
};

} // namespace

/// LLVM has no hook that leads to the printer, but it is among the last passes
/// to be added. Each target's has an id of its own, so it is known by its name.
static AsmPrinter *findPrinter(PMTopLevelManager &root) {
  for (PMDataManager *manager : root.activeStack) {
    if (manager->getPassManagerType() != PMT_FunctionPassManager)
      continue;
    auto *passes = static_cast<FPPassManager *>(manager);
    for (unsigned index = 0; index < passes->getNumContainedPasses(); ++index)
      if (FunctionPass *pass = passes->getContainedPass(index);
          pass->getPassName().ends_with(" Assembly Printer"))
        return static_cast<AsmPrinter *>(pass);
  }
  return nullptr;
}

bool AssignSites::doInitialization(Module &module) {
  isInCharge = !module.getNamedMetadata(kClaimName);
  if (!isInCharge)
    return false;
  module.getOrInsertNamedMetadata(kClaimName);
  ledger->table.emplace(module);
  // That counts on sites being placed, which they are not on a GPU.
  if (!isOptimized && !module.getTargetTriple().isGPU())
    ledger->table->assumeNoOptimization();
  // The printer keeps its handlers from one module to the next.
  if (std::exchange(hasAddedWriter, true))
    return false;
  if (AsmPrinter *printer =
          findPrinter(*getResolver()->getPMDataManager().getTopLevelManager()))
    printer->addAsmPrinterHandler(createSectionWriter(*printer, ledger));
  return false;
}

bool AssignSites::runOnModule(Module &module) {
  if (!isInCharge)
    return false;
  resolvePointerMarks(module);
  if (ledger->table->size() != 0)
    return false;
  assignSites(module, *ledger, isOptimized);
  return true;
}

bool AssignSites::doFinalization(Module &module) {
  static constexpr StringLiteral kStages[] = {
      "preparation for instruction selection", "instruction selection",
      "machine optimization", "register allocation",
      "late machine optimization"};
  if (!TargetPassConfig::willCompleteCodeGenPipeline() ||
      ledger->entries.empty())
    return false;
  const SiteTable &table = *ledger->table;
  for (SiteID site : table.getScrubbed(ledger->entries.size()))
    ledger->noteSurvival(site, Phase::Emission);
  SmallVector<SiteID> lost;
  SmallVector<MDNode *> marks;
  for (const Ledger::Range &range : make_second_range(ledger->ranges)) {
    lost.clear();
    marks.clear();
    for (SiteID id : seq(range.begin, range.end))
      if (ledger->entries[id].phase != Phase::Done && table.getMarks(id)) {
        lost.push_back(id);
        marks.push_back(table.getMarks(id));
        prefetchNode(ledger->entries[id].location);
      }
    prefetchMarks(marks);
    for (SiteID id : lost) {
      const Ledger::Entry &entry = ledger->entries[id];
      StringRef reason = "no machine instruction is left that stands for it";
      if (table.getKind(id) == SiteKind::Block)
        reason = "none of the block's code is left";
      if (module.getTargetTriple().isGPU())
        reason = "marks are not carried on this target";
      // Without optimization, sites are counted only when selected and printed.
      reportLoss({table.getKind(id), table.getMarks(id), entry.location,
                  range.function},
                 !isOptimized && entry.phase > Phase::Selection
                     ? "the passes after instruction selection"
                     : StringRef(kStages[static_cast<unsigned>(entry.phase)]),
                 reason);
    }
  }
  ledger->entries.clear();
  ledger->origins.clear();
  ledger->mergedInto.clear();
  ledger->ranges.clear();
  return false;
}

template <Phase Ended>
static void countSites(MachineFunction &function, Ledger &ledger) {
  for (const MachineBasicBlock &block : function)
    for (const MachineInstr &instruction : block.instrs())
      for (SiteID site : ledger.table->getSites(instruction))
        ledger.noteSurvival(site, Ended);
}

static void placeAndWatch(MachineFunction &function, Ledger &ledger) {
  placeSites(function, ledger);
  ledger.watchers[&function] =
      std::make_unique<MergeWatcher>(function, *ledger.table);
}

template <void (MergeWatcher::*Step)()>
static void tellWatcher(MachineFunction &function, Ledger &ledger) {
  if (auto watcher = ledger.watchers.find(&function);
      watcher != ledger.watchers.end())
    (*watcher->second.*Step)();
}

static void addPasses(TargetMachine &target, PassManagerBase &passes,
                      TargetPassConfig *config) {
  auto ledger = std::make_shared<Ledger>();
  bool isOptimized = target.getOptLevel() != CodeGenOptLevel::None;
  passes.add(new AssignSites(ledger, isOptimized));
  // These give the MMRA slot a meaning, and have pipelines of their own.
  if (target.getTargetTriple().isGPU())
    return;
  auto runAfter = [&](char &pass, Checkpoint::Action action) {
    config->insertPass(&pass, new Checkpoint(ledger, action));
  };
  if (isOptimized)
    config->insertPass(&StackProtector::ID, new FollowRewrites(ledger));

  // On these it is known which passes need the delegate, and that they run
  // once. An LLVM with assertions would abort when one of them splits an edge.
  if (!LLVM_ENABLE_ABI_BREAKING_CHECKS &&
      (target.getTargetTriple().isX86() ||
       target.getTargetTriple().isAArch64())) {
    runAfter(FinalizeISelID, placeAndWatch);
    // LLVM never frees a pass that it has found no place for.
    if (isOptimized) {
      runAfter(MachineSinkingLegacyID, tellWatcher<&MergeWatcher::pause>);
      runAfter(PeepholeOptimizerLegacyID, tellWatcher<&MergeWatcher::resume>);
      for (char *splitter :
           {&EarlyMachineLICMID, &PHIEliminationID, &MachineLICMID})
        runAfter(*splitter, tellWatcher<&MergeWatcher::reattach>);
    }
  } else {
    runAfter(FinalizeISelID, placeSites);
  }
  if (!isOptimized)
    return;
  runAfter(PHIEliminationID, countSites<Phase::MachineOptimization>);
  runAfter(ExpandPostRAPseudosID, countSites<Phase::RegisterAllocation>);
  // The section's writer does the last count, as it sees what is printed.
}

void mlir::md::trackMarksInCodeGen() {
  static const RegisterTargetPassConfigCallback registration(addPasses);
}
