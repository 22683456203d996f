//===- Placement.cpp - Finding what each instruction became ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "llvm/ADT/TinyPtrVector.h"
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
using Instrs = TinyPtrVector<MachineInstr *>;

class Placer {
public:
  Placer(MachineFunction &function, Ledger &ledger, Ledger::Range range)
      : function(function), ledger(ledger), range(range), table(*ledger.table),
        traces(range.end - range.begin),
        blocks(function.getFunction().getMaxBlockNumber()) {}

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
  template <typename AnyInstruction>
  Trace *findTrace(const AnyInstruction &instruction) {
    std::optional<SiteID> id = table.getTag(instruction);
    return id && range.contains(*id) ? &getTrace(*id) : nullptr;
  }
  ArrayRef<MachineInstr *> getPrincipals(const Instruction &instruction);
  void gather();
  const Value *getFirstCopy(const Value *address, unsigned depth = 3);
  void noteUnscopedAccesses(MachineInstr &instruction);
  void choosePrincipals(SiteID id);
  Instrs findHeirs(SiteKind kind, const Instruction &source);
  Instrs findTwin(const Instruction &source);
  Instrs findResizedAccess(const Instruction &source);
  Instrs findConsumer(const Instruction &source);
  void placeRest(SiteID id);
  void placeBlockSites();

  MachineFunction &function;
  Ledger &ledger;
  Ledger::Range range;
  SiteTable &table;
  bool sharesNodes = table.sharesNodes(function.getFunction());
  SmallVector<Trace, 128> traces;
  /// What each block became, by its number.
  SmallVector<TinyPtrVector<MachineBasicBlock *>, 32> blocks;
  /// The accesses that name no site, until they are first asked for.
  SmallVector<MachineInstr *, 32> unscopedInstructions;
  /// By opcode, type and operands.
  DenseMap<std::tuple<unsigned, Type *, const Value *, const Value *>,
           const Value *>
      firstCopies;
  /// By block and base pointer.
  DenseMap<std::pair<const BasicBlock *, const Value *>, SmallVector<Access, 1>>
      unscoped;
};
} // namespace

ArrayRef<MachineInstr *> Placer::getPrincipals(const Instruction &instruction) {
  if (Trace *trace = findTrace(instruction))
    return trace->principals;
  return {};
}

void Placer::gather() {
  for (const BasicBlock &block : function.getFunction())
    for (const Instruction &instruction : block) {
      std::optional<SiteID> id = table.getTag(instruction);
      if (!id || !range.contains(*id))
        continue;
      const Instruction *&source = getTrace(*id).source;
      if (!source || getSiteKind(instruction) == table.getKind(*id))
        source = &instruction;
      ledger.noteSurvival(*id, Phase::Preparation);
    }
  for (MachineBasicBlock &block : function) {
    if (const BasicBlock *source = block.getBasicBlock())
      blocks[source->getNumber()].push_back(&block);
    for (MachineInstr &instruction : block) {
      if (Trace *trace = findTrace(instruction))
        trace->tagged.push_back(&instruction);
      if (instruction.memoperands_empty())
        continue;
      if (!SiteTable::hasScopes(instruction)) {
        unscopedInstructions.push_back(&instruction);
        continue;
      }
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
  if (trace.tagged.empty())
    return;
  SiteKind kind = table.getKind(id);
  bool isInMemoryOperands = !trace.principals.empty();
  if (!isInMemoryOperands) {
    for (MachineInstr *instruction : trace.tagged)
      if (canStandFor(*instruction, kind))
        trace.principals.push_back(instruction);
    keepPrincipals(trace.principals, kind);
    // GlobalISel gives a constant the location of its one user.
    if (kind == SiteKind::Arithmetic &&
        function.getProperties().hasSelected() && trace.source &&
        !all_of(trace.source->operand_values(), IsaPred<Constant>))
      erase_if(trace.principals,
               [](MachineInstr *part) { return part->isMoveImmediate(); });
  }
  // Where nodes are shared, nothing is moved, and no location is of use.
  for (MachineInstr *instruction : trace.tagged) {
    if (!table.getMarks(id) || !is_contained(trace.principals, instruction)) {
      instruction->setDebugLoc(sharesNodes ? nullptr
                                           : ledger.entries[id].location);
    } else if (isMemory(kind) && table.needsScope(kind)) {
      if (!isInMemoryOperands)
        table.addSites(*instruction, id);
    } else if (!sharesNodes) {
      table.pinTag(*instruction);
    }
  }
}

/// Selection computes an operation once in a block, however often it is
/// written.
Instrs Placer::findTwin(const Instruction &source) {
  unsigned budget = kSearchLimit;
  bool isRead = source.mayReadFromMemory();
  for (const Instruction *other = source.getPrevNode(); other && budget--;
       other = other->getPrevNode()) {
    if (isRead && other->mayWriteToMemory())
      break;
    if (other->getOpcode() == source.getOpcode() &&
        other->isIdenticalToWhenDefined(&source) &&
        !getPrincipals(*other).empty())
      return Instrs(getPrincipals(*other));
  }
  return {};
}

/// Each access is given its own copy of the arithmetic for its address. This
/// stands for all that compute the same.
const Value *Placer::getFirstCopy(const Value *address, unsigned depth) {
  if (depth == 0 || !isa<GetElementPtrInst, BinaryOperator, CastInst>(address))
    return address;
  const auto &step = *cast<Instruction>(address);
  if (step.getNumOperands() > 2)
    return address;
  const auto *gep = dyn_cast<GetElementPtrInst>(&step);
  auto key = std::tuple(
      step.getOpcode(), gep ? gep->getSourceElementType() : step.getType(),
      getFirstCopy(step.getOperand(0), depth - 1),
      step.getNumOperands() == 2 ? getFirstCopy(step.getOperand(1), depth - 1)
                                 : nullptr);
  return firstCopies.try_emplace(key, address).first->second;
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
    unscoped[{instruction.getParent()->getBasicBlock(), getFirstCopy(base)}]
        .push_back(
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
  auto candidates = unscoped.find({source.getParent(), getFirstCopy(base)});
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
    const Trace *trace = findTrace(*current);
    if (!trace || trace->principals.empty())
      continue;
    // A comparison is often selected as a part of the branch that tests it.
    if (isa<CmpInst>(source))
      for (MachineInstr *part : trace->tagged)
        if (part->isCompare())
          return Instrs(part);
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
    for (MachineBasicBlock *block : blocks[source.getParent()->getNumber()])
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
    for (MachineBasicBlock *part : blocks[block.getNumber()])
      for (MachineInstr *anchor : getBlockAnchors(*part)) {
        table.addSites(*anchor, ids);
        for (SiteID id : ids)
          ledger.noteSurvival(id, Phase::Selection);
      }
  }
}

void Placer::placeRest(SiteID id) {
  SiteKind kind = table.getKind(id);
  Trace &trace = getTrace(id);
  // A folded access must not depend on its scopes alone: stack coloring clears
  // them.
  for (MachineInstr *principal : trace.principals)
    if (table.getTag(*principal) != id)
      table.addSites(*principal, id);
  if (!trace.principals.empty())
    return;

  Instrs heirs;
  if (auto twin = ledger.mergedInto.find(id); twin != ledger.mergedInto.end())
    heirs = getTrace(twin->second).principals;
  else if (trace.source)
    heirs = findHeirs(kind, *trace.source);
  for (MachineInstr *heir : heirs)
    table.addSites(*heir, id);
  if (!heirs.empty())
    ledger.noteSurvival(id, Phase::Selection);
}

void Placer::run() {
  SiteRows::Batch batch(table);
  if (sharesNodes)
    table.setNumbering(function.getFunction(),
                       {range.begin, range.end - range.begin, table.size()});
  gather();

  // What may end up on the instructions of other sites comes second.
  SmallVector<SiteID, 64> rest;
  bool hasBlockSites = false;
  for (SiteID id : seq(range.begin, range.end)) {
    const Instrs &principals = getTrace(id).principals;
    bool isInMemoryOperands = !principals.empty();
    choosePrincipals(id);
    hasBlockSites |= table.getKind(id) == SiteKind::Block;
    if (!table.getMarks(id))
      continue;
    if (!principals.empty())
      ledger.noteSurvival(id, Phase::Selection);
    if (principals.empty() || isInMemoryOperands)
      rest.push_back(id);
  }
  for (SiteID id : rest)
    placeRest(id);
  if (hasBlockSites)
    placeBlockSites();
}

void mlir::md::detail::placeSites(MachineFunction &function, Ledger &ledger) {
  Placer(function, ledger, ledger.ranges.lookup(&function.getFunction())).run();
}
