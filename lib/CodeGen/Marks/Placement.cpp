//===- Placement.cpp - Finding what each instruction became ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace mlir::md::detail;

/// How many instructions a search for an heir looks at.
static constexpr unsigned kSearchLimit = 32;

namespace {
using Instrs = SmallVector<MachineInstr *, 2>;

class Placer {
public:
  Placer(MachineFunction &function, Ledger &ledger, Ledger::Range range)
      : function(function), ledger(ledger), range(range), table(*ledger.table),
        traces(range.end - range.begin) {}

  void run();

private:
  struct Trace {
    /// What selection started from, if it got that far.
    const Instruction *source = nullptr;
    /// The instructions with the site's location, and those that stand for it.
    Instrs tagged, principals;
  };

  /// A range of offsets, which may wrap around.
  struct Bytes {
    uint64_t begin, size;
    bool overlaps(Bytes other) const {
      return begin - other.begin < other.size || other.begin - begin < size;
    }
  };
  struct Access {
    MachineInstr *instruction;
    bool isStore;
    Bytes bytes;
  };

  Trace &getTrace(SiteID id) { return traces[id - range.begin]; }
  Trace *findTrace(const DILocation *location);
  ArrayRef<MachineInstr *> getPrincipals(const Instruction &instruction);
  void gather();
  void noteUnscopedAccesses(MachineInstr &instruction);
  void choosePrincipals(SiteID id);
  Instrs findHeirs(SiteKind kind, const Instruction &source);
  Instrs findTwin(const Instruction &source);
  Instrs findResizedAccess(const Instruction &source);
  Instrs findConsumer(const Instruction &source);
  void placeBlockSites();

  MachineFunction &function;
  Ledger &ledger;
  Ledger::Range range;
  SiteTable &table;
  std::vector<Trace> traces;
  DenseMap<const BasicBlock *, SmallVector<MachineBasicBlock *, 1>> blocks;
  /// The accesses that name no site, until they are first asked for.
  std::vector<MachineInstr *> unscopedInstructions;
  /// By block and base pointer.
  DenseMap<std::pair<const BasicBlock *, const Value *>, SmallVector<Access, 1>>
      unscoped;
};
} // namespace

Placer::Trace *Placer::findTrace(const DILocation *location) {
  std::optional<SiteID> id = SiteTable::getTag(location);
  return id && range.contains(*id) ? &getTrace(*id) : nullptr;
}

ArrayRef<MachineInstr *> Placer::getPrincipals(const Instruction &instruction) {
  if (Trace *trace = findTrace(instruction.getDebugLoc()))
    return trace->principals;
  return {};
}

void Placer::gather() {
  for (const BasicBlock &block : function.getFunction())
    for (const Instruction &instruction : block) {
      std::optional<SiteID> id = SiteTable::getTag(instruction.getDebugLoc());
      if (!id || !range.contains(*id))
        continue;
      const Instruction *&source = getTrace(*id).source;
      if (!source || getSiteKind(instruction) == ledger.entries[*id].kind)
        source = &instruction;
      ledger.noteSurvival(*id, Phase::Preparation);
    }
  for (MachineBasicBlock &block : function) {
    blocks[block.getBasicBlock()].push_back(&block);
    for (MachineInstr &instruction : block) {
      if (Trace *trace = findTrace(instruction.getDebugLoc()))
        trace->tagged.push_back(&instruction);
      if (instruction.memoperands_empty())
        continue;
      SiteList ids = table.getMemorySites(instruction);
      auto isUnscoped = [&](const MachineMemOperand *operand) {
        SiteList ignored;
        return !table.getScopes().read(operand->getAAInfo().Scope, ignored);
      };
      if (ids.empty() && all_of(instruction.memoperands(), isUnscoped))
        unscopedInstructions.push_back(&instruction);
      for (SiteID id : ids)
        if (range.contains(id))
          getTrace(id).principals.push_back(&instruction);
    }
  }
}

/// Of the instructions that one became, keeps those that do its work.
static void keepPrincipals(Instrs &candidates, SiteKind kind) {
  auto prefer = [&](auto isPreferred) {
    if (any_of(candidates, isPreferred))
      erase_if(candidates, std::not_fn(isPreferred));
  };
  if (candidates.size() < 2 ||
      (kind != SiteKind::Access && kind != SiteKind::Arithmetic &&
       kind != SiteKind::Call))
    return;
  prefer([](MachineInstr *candidate) { return candidate->isCall(); });
  if (kind == SiteKind::Access) {
    prefer([](MachineInstr *candidate) { return candidate->mayStore(); });
    prefer([](MachineInstr *candidate) { return candidate->mayLoad(); });
    return;
  }
  // The last gives the result; others like it give the rest of a wide vector.
  prefer([](MachineInstr *candidate) { return !candidate->isMoveImmediate(); });
  unsigned opcode = candidates.back()->getOpcode();
  prefer([&](MachineInstr *candidate) {
    return candidate->getOpcode() == opcode;
  });
}

void Placer::choosePrincipals(SiteID id) {
  Trace &trace = getTrace(id);
  const Ledger::Entry &site = ledger.entries[id];
  bool isInMemoryOperands = !trace.principals.empty();
  if (!isInMemoryOperands) {
    for (MachineInstr *instruction : trace.tagged)
      if (canStandFor(*instruction, site.kind))
        trace.principals.push_back(instruction);
    keepPrincipals(trace.principals, site.kind);
  }
  for (MachineInstr *instruction : trace.tagged) {
    if (!site.marks || !is_contained(trace.principals, instruction))
      instruction->setDebugLoc(site.location);
    else if (!isMemory(site.kind) || !table.needsScope(site.kind))
      SiteTable::pinTag(*instruction);
    else if (!isInMemoryOperands)
      table.addSites(*instruction, id);
  }
}

/// Selection computes an operation once in a block, however often it is
/// written.
Instrs Placer::findTwin(const Instruction &source) {
  unsigned budget = kSearchLimit;
  for (const Instruction *other = source.getPrevNode(); other && budget--;
       other = other->getPrevNode()) {
    if (source.mayReadFromMemory() && other->mayWriteToMemory())
      break;
    if (other->isIdenticalToWhenDefined(&source) &&
        !getPrincipals(*other).empty())
      return Instrs(getPrincipals(*other));
  }
  return {};
}

void Placer::noteUnscopedAccesses(MachineInstr &instruction) {
  for (const MachineMemOperand *operand : instruction.memoperands()) {
    LocationSize size = operand->getSize();
    if (!operand->getValue() || operand->isAtomic() || !size.hasValue() ||
        size.isScalable())
      continue;
    int64_t offset = 0;
    const Value *base = GetPointerBaseWithConstantOffset(
        operand->getValue(), offset, function.getDataLayout());
    unscoped[{instruction.getParent()->getBasicBlock(), base}].push_back(
        {&instruction,
         operand->isStore(),
         {uint64_t(offset) + operand->getOffset(), size.getValue()}});
  }
}

/// Selection joins neighbouring accesses, and narrows one of which only some
/// bits matter. What it builds has the address, but no alias scopes.
Instrs Placer::findResizedAccess(const Instruction &source) {
  const DataLayout &layout = function.getDataLayout();
  TypeSize size = layout.getTypeStoreSize(getLoadStoreType(&source));
  int64_t offset = 0;
  const Value *base = GetPointerBaseWithConstantOffset(
      getLoadStorePointerOperand(&source), offset, layout);
  for (MachineInstr *instruction : std::exchange(unscopedInstructions, {}))
    noteUnscopedAccesses(*instruction);
  auto candidates = unscoped.find({source.getParent(), base});
  if (size.isScalable() || candidates == unscoped.end())
    return {};
  Bytes wanted = {uint64_t(offset), size.getFixedValue()};
  Instrs heirs;
  SmallVector<Bytes> taken;
  for (const Access &access : candidates->second) {
    if (access.isStore != isa<StoreInst>(source) ||
        !access.bytes.overlaps(wanted))
      continue;
    // There is no telling which of two accesses to the same bytes this was.
    if (any_of(taken,
               [&](Bytes bytes) { return bytes.overlaps(access.bytes); }))
      return {};
    taken.push_back(access.bytes);
    heirs.push_back(access.instruction);
  }
  return heirs;
}

/// An operation that gave no instruction was folded into the one that uses it:
/// a multiplication into an addition, an addition into an address.
Instrs Placer::findConsumer(const Instruction &source) {
  const Instruction *current = &source;
  for (unsigned depth = 0; depth < 4 && current->hasOneUser(); ++depth) {
    current = cast<Instruction>(*current->user_begin());
    if (current->getParent() != source.getParent() ||
        isa<PHINode, ReturnInst>(current) ||
        getSiteKind(*current) == SiteKind::Call)
      break;
    const Trace *trace = findTrace(current->getDebugLoc());
    if (!trace || trace->principals.empty())
      continue;
    // A comparison is often selected as a part of the branch that tests it.
    if (isa<CmpInst>(source))
      for (MachineInstr *part : trace->tagged)
        if (part->isCompare())
          return {part};
    Instrs heirs = trace->principals;
    erase_if(heirs,
             [](MachineInstr *heir) { return heir->isUnconditionalBranch(); });
    return heirs;
  }
  return {};
}

Instrs Placer::findHeirs(SiteKind kind, const Instruction &source) {
  Instrs heirs;
  if (kind != getSiteKind(source))
    return heirs;
  if (kind == SiteKind::Branch)
    for (MachineBasicBlock *block : blocks.lookup(source.getParent()))
      for (MachineInstr &terminator : block->terminators())
        if (isa<ReturnInst>(source) ? terminator.isReturn()
                                    : terminator.isBranch())
          heirs.push_back(&terminator);
  if (kind == SiteKind::Load || kind == SiteKind::Arithmetic)
    heirs = findTwin(source);
  if (heirs.empty() && (kind == SiteKind::Load || kind == SiteKind::Store))
    heirs = findResizedAccess(source);
  if (heirs.empty() && kind == SiteKind::Arithmetic)
    heirs = findConsumer(source);
  return heirs;
}

void Placer::placeBlockSites() {
  unsigned kind =
      function.getFunction().getContext().getMDKindID(kBlockSiteAttachment);
  for (const BasicBlock &block : function.getFunction()) {
    SiteList ids;
    for (const Instruction &instruction : block)
      table.getScopes().read(instruction.getMetadata(kind), ids);
    if (ids.empty())
      continue;
    for (SiteID id : ids)
      if (range.contains(id) && ledger.entries[id].phase == Phase::Preparation)
        ledger.noteSurvival(id, Phase::Preparation);
    for (MachineBasicBlock *part : blocks.lookup(&block))
      for (MachineInstr *anchor : getBlockAnchors(*part)) {
        table.addSites(*anchor, ids);
        for (SiteID id : ids)
          ledger.noteSurvival(id, Phase::Selection);
      }
  }
}

void Placer::run() {
  gather();
  auto ids = seq(range.begin, range.end);
  for (SiteID id : ids)
    choosePrincipals(id);

  bool hasBlockSites = false;
  for (SiteID id : ids) {
    const Ledger::Entry &site = ledger.entries[id];
    Trace &trace = getTrace(id);
    hasBlockSites |= site.kind == SiteKind::Block;
    if (!site.marks)
      continue;
    // A folded access must not depend on its scopes alone: stack coloring
    // clears them.
    if (isMemory(site.kind))
      for (MachineInstr *principal : trace.principals)
        if (SiteTable::getTag(principal->getDebugLoc()) != id)
          table.addSites(*principal, id);

    Instrs heirs;
    if (trace.principals.empty() && site.mergedInto)
      heirs = getTrace(*site.mergedInto).principals;
    else if (trace.principals.empty() && trace.source)
      heirs = findHeirs(site.kind, *trace.source);
    for (MachineInstr *heir : heirs)
      table.addSites(*heir, id);
    if (!trace.principals.empty() || !heirs.empty())
      ledger.noteSurvival(id, Phase::Selection);
  }
  if (hasBlockSites)
    placeBlockSites();
}

void mlir::md::detail::placeSites(MachineFunction &function, Ledger &ledger) {
  Placer(function, ledger, ledger.ranges.lookup(&function.getFunction())).run();
}
