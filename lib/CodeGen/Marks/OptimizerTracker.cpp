//===- OptimizerTracker.cpp - Marks through LLVM's optimizer --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM drops unknown metadata whenever it rebuilds, merges or hoists. So for
// the length of the pipeline marks are sites, held in two ways that make up for
// each other: alias scopes follow cloning, vectorizing and merging, and value
// handles see replacements and deletions. After each pass the two are brought
// into line.

#include "Sites.h"
#include "md/CodeGen/Marks/Tracking.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::kBlockMarkAttachment;
using mlir::md::kMarkAttachment;

namespace {
class Tracker {
public:
  void begin(Module &module);
  void finish(Module &module);

  void enterPass(StringRef name, const Any &unit);
  /// `unit` is null if the pass deleted it.
  void leavePass(const Any *unit, bool changed);

private:
  struct TrackedSite : Site {
    /// Tells a call from those that inlining it brings in, and a conditional
    /// branch from a jump.
    StringRef shape;
    /// The pass that last deleted code with this site.
    StringRef lastStage = "the optimizer";
  };

  struct Handle final : CallbackVH {
    Handle(Value *value, Tracker &tracker)
        : CallbackVH(value), tracker(tracker) {}
    void deleted() override { tracker.noteDeletion(getValPtr()); }
    void allUsesReplacedWith(Value *value) override {
      tracker.noteReplacement(getValPtr(), value, sites);
    }
    Tracker &tracker;
    SiteList sites;
    /// The scopes that its instruction has while they name exactly `sites`.
    const MDNode *scopeList = nullptr;
  };

  void addSite(Site site, ArrayRef<Value *> holders);
  Handle *findHandle(const Instruction &instruction) const;
  void giveSite(Value *value, SiteID id);
  bool isNew(const Instruction &instruction) const;
  bool fits(SiteID id, const Instruction &instruction) const;
  void noteDeletion(Value *value);
  void noteReplacement(Value *from, Value *to, ArrayRef<SiteID> ids);
  void collect(Instruction &instruction);
  void synchronize(Function &function);

  /// Set while there are marks to track.
  std::optional<SiteScopes> scopes;
  /// The scopes of most instructions that have no site.
  const MDNode *emptyList = nullptr;
  std::vector<TrackedSite> sites;
  DenseMap<const Value *, std::unique_ptr<Handle>> handles;
  /// Until tracking has begun: the sites that only one instruction has.
  std::vector<std::pair<Instruction *, SiteID>> soleHolders;
  /// The calls, branches and hidden loads that were just deleted. LLVM builds
  /// their replacements with nothing of theirs but the location.
  DenseMap<DILocation *, SiteList> orphans;
  /// The accesses whose scopes are off for the length of this pass.
  DenseSet<const Instruction *> hidden;
  SmallVector<StringRef> stages;
  BumpPtrAllocator allocator;
  UniqueStringSaver strings{allocator};
};
} // namespace

static StringRef getShape(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallBase>(&instruction))
    return call->getCalledFunction() ? call->getCalledFunction()->getName()
                                     : "";
  if (instruction.isTerminator())
    return instruction.getNumSuccessors() > 1 ? "choice"
                                              : instruction.getOpcodeName();
  return "";
}

Tracker::Handle *Tracker::findHandle(const Instruction &instruction) const {
  auto found =
      instruction.hasValueHandle() ? handles.find(&instruction) : handles.end();
  return found != handles.end() ? found->second.get() : nullptr;
}

void Tracker::giveSite(Value *value, SiteID id) {
  std::unique_ptr<Handle> &handle = handles[value];
  if (!handle)
    handle = std::make_unique<Handle>(value, *this);
  if (insertSite(handle->sites, id))
    handle->scopeList = nullptr;
}

void Tracker::addSite(Site site, ArrayRef<Value *> holders) {
  // A function keeps its attachment, which code generation checks.
  if (site.kind != SiteKind::Function)
    site.marks = getValidMarks(site);
  if (!site.marks)
    return;
  auto *instruction = dyn_cast<Instruction>(holders.front());
  if (instruction && holders.size() == 1)
    soleHolders.emplace_back(instruction, sites.size());
  for (Value *holder : holders)
    giveSite(holder, sites.size());
  StringRef shape = instruction ? getShape(*instruction) : "";
  sites.push_back({site, shape.empty() ? "" : strings.save(shape)});
}

void Tracker::begin(Module &module) {
  if (scopes)
    return;
  unsigned markKind = module.getMDKindID(kMarkAttachment);
  unsigned blockKind = module.getMDKindID(kBlockMarkAttachment);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    StringRef name = strings.save(function.getName());
    if (function.hasMetadata(markKind))
      addSite(getFunctionSite(function, name), &function);
    for (BasicBlock &block : function) {
      SmallVector<Value *> anchors;
      for (Instruction &instruction : block) {
        DILocation *location = instruction.getDebugLoc();
        if (MDNode *marks = instruction.getMetadata(markKind)) {
          addSite({getSiteKind(instruction), marks, location, name},
                  &instruction);
          instruction.setMetadata(markKind, nullptr);
        }
        if (MDNode *marks = instruction.getMetadata(blockKind)) {
          if (anchors.empty())
            append_range(anchors, getBlockAnchors(block));
          addSite({SiteKind::Block, marks, location, name}, anchors);
          instruction.setMetadata(blockKind, nullptr);
        }
      }
    }
  }
  if (sites.empty())
    return;
  emptyList = scopes.emplace(module.getContext()).write(nullptr, {});
  // A site that is written for the first time needs no node to be looked up.
  for (auto [holder, id] : std::exchange(soleHolders, {})) {
    Handle &handle = *findHandle(*holder);
    if (handle.sites.size() != 1)
      continue;
    MDNode *list =
        scopes->writeNew(holder->getMetadata(LLVMContext::MD_alias_scope), id);
    holder->setMetadata(LLVMContext::MD_alias_scope, list);
    handle.scopeList = list;
  }
  for (Function &function : module)
    synchronize(function);
}

bool Tracker::isNew(const Instruction &instruction) const {
  SiteList ignored;
  return !hidden.contains(&instruction) &&
         !scopes->read(instruction.getMetadata(LLVMContext::MD_alias_scope),
                       ignored);
}

/// LLVM also copies scopes sideways: from a call to what it inlines, or from a
/// store to the load that it adds when it keeps the value in a register.
bool Tracker::fits(SiteID id, const Instruction &instruction) const {
  if (id >= sites.size())
    return false;
  SiteKind kind = getSiteKind(instruction);
  switch (sites[id].kind) {
  case SiteKind::Load:
    return isMemory(kind) && instruction.mayReadFromMemory();
  case SiteKind::Store:
    return isMemory(kind) && instruction.mayWriteToMemory();
  case SiteKind::Access:
    return isMemory(kind);
  case SiteKind::Call:
  case SiteKind::Branch:
    return kind == sites[id].kind && getShape(instruction) == sites[id].shape;
  case SiteKind::Arithmetic:
    return kind == SiteKind::Arithmetic;
  case SiteKind::Block:
    return true;
  case SiteKind::Function:
    return false;
  }
  llvm_unreachable("unknown kind of site");
}

void Tracker::noteDeletion(Value *value) {
  for (SiteID id : handles.find(value)->second->sites) {
    TrackedSite &site = sites[id];
    // The inliner leaves the functions that it has made dead to its adaptor.
    if (!stages.empty())
      site.lastStage = stages.back() == "ModuleToPostOrderCGSCCPassAdaptor"
                           ? "InlinerPass"
                           : stages.back();
    if (site.location && site.location->getLine() &&
        (site.kind == SiteKind::Call || site.kind == SiteKind::Branch ||
         (site.kind == SiteKind::Load && !hidden.empty())))
      insertSite(orphans[site.location], id);
  }
  handles.erase(value);
}

/// Whether LLVM took `a` and `b` for the same computation, and did not merely
/// find that `a` has a value that was already there, as with `x + 0`.
static bool areTwins(const Instruction &a, const Instruction &b) {
  if (isa<LoadInst>(a))
    return isa<LoadInst>(b);
  return a.getOpcode() == b.getOpcode() &&
         std::is_permutation(a.value_op_begin(), a.value_op_end(),
                             b.value_op_begin(), b.value_op_end());
}

void Tracker::noteReplacement(Value *from, Value *to, ArrayRef<SiteID> ids) {
  auto *old = dyn_cast<Instruction>(from);
  auto *heir = dyn_cast<Instruction>(to);
  if (!old || !heir)
    return;
  // An operation done in another width is the heir, and not the cast after it.
  if (isa<CastInst>(heir) && !isa<CastInst>(old) && isNew(*heir))
    if (auto *source = dyn_cast<Instruction>(heir->getOperand(0));
        source && isNew(*source))
      heir = source;
  bool onlyMovesData = isa<PHINode, FreezeInst, ExtractElementInst>(heir);
  if (heir == old ||
      !(areTwins(*old, *heir) || (isNew(*heir) && !onlyMovesData)))
    return;
  for (SiteID id : ids) {
    SiteKind kind = sites[id].kind;
    if (kind == SiteKind::Call || (kind != SiteKind::Block && fits(id, *heir)))
      giveSite(heir, id);
  }
}

/// Gives the instruction's handle the sites that it has come by.
void Tracker::collect(Instruction &instruction) {
  SiteList found;
  bool isKnown =
      scopes->read(instruction.getMetadata(LLVMContext::MD_alias_scope), found);
  if (!isKnown && !orphans.empty() && !hidden.contains(&instruction))
    found = orphans.lookup(instruction.getDebugLoc().get());
  for (SiteID id : found)
    if (fits(id, instruction))
      giveSite(&instruction, id);
}

void Tracker::synchronize(Function &function) {
  bool hasSites = false;
  SmallVector<Instruction *> changed;
  for (Instruction &instruction : instructions(function)) {
    Handle *handle = findHandle(instruction);
    const MDNode *list = instruction.getMetadata(LLVMContext::MD_alias_scope);
    if (!list || list != (handle ? handle->scopeList : emptyList)) {
      collect(instruction);
      handle = findHandle(instruction);
      changed.push_back(&instruction);
    }
    hasSites |= handle != nullptr;
    // An indirect call may have become a direct one.
    if (handle && isa<CallBase>(instruction))
      for (SiteID id : handle->sites)
        if (sites[id].kind == SiteKind::Call && sites[id].shape.empty())
          sites[id].shape = strings.save(getShape(instruction));
  }
  if (!hasSites)
    return;
  for (Instruction *instruction : changed) {
    Handle *handle = findHandle(*instruction);
    ArrayRef<SiteID> wanted =
        handle ? ArrayRef(handle->sites) : ArrayRef<SiteID>();
    MDNode *list = instruction->getMetadata(LLVMContext::MD_alias_scope);
    SiteList present;
    if (!scopes->read(list, present) || ArrayRef(present) != wanted) {
      list = scopes->write(list, wanted);
      instruction->setMetadata(LLVMContext::MD_alias_scope, list);
    }
    if (handle)
      handle->scopeList = list;
  }
}

void Tracker::enterPass(StringRef name, const Any &unit) {
  stages.push_back(name);
  // GVN gives up on the alias tags of a pointer's accesses if any two differ.
  if (!scopes || name != "GVNPass")
    return;
  for (const Instruction &access :
       instructions(*any_cast<const Function *>(unit))) {
    if (!access.mayReadOrWriteMemory() || isNew(access))
      continue;
    hidden.insert(&access);
    const_cast<Instruction &>(access).setMetadata(
        LLVMContext::MD_alias_scope,
        scopes->strip(access.getMetadata(LLVMContext::MD_alias_scope)));
  }
}

/// Whether a pass has nothing to catch up with: it leaves instructions as they
/// are, or the passes that it runs have each been seen to.
static bool leavesSitesAlone(StringRef pass) {
  return pass.contains("PassManager") ||
         pass.ends_with("ToFunctionPassAdaptor") ||
         pass.starts_with("InvalidateAnalysisPass") ||
         is_contained({"DevirtSCCRepeatedPass", "ModuleInlinerWrapperPass",
                       "LCSSAPass", "PostOrderFunctionAttrsPass"},
                      pass);
}

void Tracker::leavePass(const Any *unit, bool changed) {
  StringRef pass = stages.pop_back_val();
  if (!scopes || !unit || (!changed && hidden.empty()) ||
      leavesSitesAlone(pass))
    return;
  // Loop passes are left to their adaptor, or each loop would cost a function.
  SmallVector<const Function *> functions;
  if (const auto *function = any_cast<const Function *>(unit))
    functions.push_back(*function);
  if (const auto *component = any_cast<const LazyCallGraph::SCC *>(unit))
    for (const LazyCallGraph::Node &node : **component)
      functions.push_back(&node.getFunction());
  if (const auto *module = any_cast<const Module *>(unit))
    append_range(functions, make_pointer_range(**module));
  for (const Function *function : functions)
    synchronize(const_cast<Function &>(*function));
  if (!functions.empty())
    orphans.clear();
  hidden.clear();
}

void Tracker::finish(Module &module) {
  if (!scopes)
    return;
  BitVector survives(sites.size());
  unsigned markKind = module.getMDKindID(kMarkAttachment);
  unsigned blockKind = module.getMDKindID(kBlockMarkAttachment);
  for (Function &function : module) {
    synchronize(function);
    for (Instruction &instruction : instructions(function)) {
      if (MDNode *list = instruction.getMetadata(LLVMContext::MD_alias_scope))
        instruction.setMetadata(LLVMContext::MD_alias_scope,
                                scopes->strip(list));
      Handle *handle = findHandle(instruction);
      if (!handle)
        continue;
      for (SiteID id : handle->sites) {
        bool isBlock = sites[id].kind == SiteKind::Block;
        unsigned kind = isBlock ? blockKind : markKind;
        Instruction *holder =
            isBlock ? instruction.getParent()->getTerminator() : &instruction;
        holder->setMetadata(
            kind,
            mlir::md::uniteMarks(holder->getMetadata(kind), sites[id].marks));
        survives.set(id);
      }
    }
  }
  handles.clear();

  for (auto [id, site] : enumerate(sites)) {
    if (site.kind == SiteKind::Function) {
      // A function with a new signature takes over the name and the metadata.
      Function *function = module.getFunction(site.function);
      if (!function || !function->hasMetadata(kMarkAttachment))
        reportLoss(site, site.lastStage, "the function was deleted");
    } else if (!survives.test(id)) {
      reportLoss(site, site.lastStage,
                 site.kind == SiteKind::Block
                     ? "none of the block's code is left"
                     : "the instruction was deleted, and none took its place");
    }
  }
  scopes.reset();
  sites.clear();
  orphans.clear();
}

namespace {
struct TrackMarksPass : PassInfoMixin<TrackMarksPass> {
  using Step = void (Tracker::*)(Module &);
  TrackMarksPass(std::shared_ptr<Tracker> tracker, Step step)
      : tracker(std::move(tracker)), step(step) {}

  // No analysis can tell the difference, and computing one anew could change
  // the code.
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    (*tracker.*step)(module);
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  std::shared_ptr<Tracker> tracker;
  Step step;
};
} // namespace

void mlir::md::trackMarksInOptimizer(PassBuilder &builder) {
  PassInstrumentationCallbacks *callbacks =
      builder.getPassInstrumentationCallbacks();
  if (!callbacks)
    return;
  auto tracker = std::make_shared<Tracker>();
  callbacks->registerBeforeNonSkippedPassCallback(
      [tracker](StringRef pass, const Any &unit) {
        tracker->enterPass(pass, unit);
      });
  callbacks->registerAfterPassCallback(
      [tracker](StringRef, const Any &unit,
                const PreservedAnalyses &preserved) {
        tracker->leavePass(&unit, !preserved.areAllPreserved());
      });
  callbacks->registerAfterPassInvalidatedCallback(
      [tracker](StringRef, const PreservedAnalyses &) {
        tracker->leavePass(nullptr, /*changed=*/true);
      });

  auto add = [&](TrackMarksPass::Step step) {
    return [tracker, step](ModulePassManager &passes, auto...) {
      passes.addPass(TrackMarksPass(tracker, step));
    };
  };
  builder.registerPipelineStartEPCallback(add(&Tracker::begin));
  // After a ThinLTO link, the pipeline starts here.
  builder.registerPipelineEarlySimplificationEPCallback(add(&Tracker::begin));
  builder.registerOptimizerLastEPCallback(add(&Tracker::finish));
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(add(&Tracker::begin));
  builder.registerFullLinkTimeOptimizationLastEPCallback(add(&Tracker::finish));
}
