//===- MergeWatcher.cpp - Marks through machine optimization --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MergeWatcher.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using mlir::md::detail::MergeWatcher;

static constexpr size_t kMaxJustBuilt = 4;
static constexpr unsigned kMaxUsersSearched = 64;
static constexpr unsigned kMaxBlocksSearched = 256;

MergeWatcher::MergeWatcher(MachineFunction &function, SiteTable &table)
    : function(function), table(table) {
  reattach();
}

/// The function does not say, so this has it announce a change that is none.
bool MergeWatcher::isDelegate() {
  wasCalled = false;
  auto block = llvm::find_if(
      function, [](const MachineBasicBlock &block) { return !block.empty(); });
  if (block == function.end())
    return isAttached;
  function.handleChangeDesc(block->front(), block->front().getDesc());
  return wasCalled;
}

void MergeWatcher::stop() {
  if (isDelegate())
    function.resetDelegate(this);
  isAttached = false;
}

void MergeWatcher::reattach() {
  if (isDelegate())
    return;
  // These may have been removed since.
  justBuilt.clear();
  nextErased = nextKept = nullptr;
  function.setDelegate(this);
  isAttached = true;
}

static bool readsFrame(const MachineInstr &instruction) {
  return instruction.mayLoad() &&
         any_of(instruction.operands(),
                [](const MachineOperand &operand) { return operand.isFI(); });
}

/// A load from the frame that is folded gets a new memory operand. The result
/// has its user's location, so that is made one of a kind.
DILocation *MergeWatcher::tagUser(const MachineInstr &load) {
  const MachineOperand &result = load.getOperand(0);
  if (!result.isReg() || !result.getReg().isVirtual() ||
      !function.getRegInfo().hasOneNonDBGUser(result.getReg()))
    return nullptr;
  MachineInstr &user =
      *function.getRegInfo().use_instr_nodbg_begin(result.getReg());
  if (!table.getTag(user))
    user.setDebugLoc(table.tag(user.getDebugLoc(),
                               table.add(SiteKind::Arithmetic, nullptr),
                               function.getFunction()));
  return user.getDebugLoc();
}

void MergeWatcher::pause() {
  stop();
  for (MachineBasicBlock &block : function)
    for (MachineInstr &instruction : block) {
      // Folding and pairing keep only the scopes, which stack coloring may have
      // cleared.
      if (instruction.hasOneMemOperand() &&
          !instruction.memoperands().front()->getAAInfo())
        table.addSites(instruction, table.getSites(instruction));
      Clue clue;
      if (instruction.canFoldAsLoad() && readsFrame(instruction)) {
        for (SiteID id : table.getSites(instruction))
          if (table.getKind(id) == SiteKind::Load &&
              (clue.user = tagUser(instruction)))
            clues.try_emplace(id, clue);
      } else if (instruction.isCompare() && !instruction.all_uses().empty()) {
        clue.compared = instruction.all_uses().begin()->getReg();
        for (SiteID id : table.getSites(instruction))
          if (table.getKind(id) == SiteKind::Arithmetic &&
              clue.compared.isVirtual())
            clues.try_emplace(id, clue);
      }
    }
}

void MergeWatcher::resume() {
  reattach();
  if (clues.empty())
    return;
  DenseMap<DILocation *, MachineInstr *> frameReaders;
  for (MachineBasicBlock &block : function)
    for (MachineInstr &instruction : block) {
      for (SiteID id : table.getSites(instruction))
        clues.erase(id);
      if (readsFrame(instruction))
        frameReaders[instruction.getDebugLoc()] = &instruction;
    }
  auto setsFlags = [](const MachineOperand &result) {
    return result.isImplicit() && !result.isDead();
  };
  for (auto [id, clue] : clues) {
    // A comparison is left to the flags that its operand's definition sets.
    MachineInstr *heir =
        clue.user ? frameReaders.lookup(clue.user)
                  : function.getRegInfo().getUniqueVRegDef(clue.compared);
    if (heir &&
        (clue.user || (!heir->isCall() && any_of(heir->all_defs(), setsFlags))))
      table.addSites(*heir, id);
  }
  clues.clear();
}

void MergeWatcher::MF_HandleInsertion(MachineInstr &instruction) {
  if (std::exchange(hasRemoved, false))
    justBuilt.clear();
  if (!function.getProperties().hasIsSSA())
    return;
  if (justBuilt.size() == kMaxJustBuilt)
    justBuilt.erase(justBuilt.begin());
  justBuilt.push_back(&instruction);
}

MachineInstr *MergeWatcher::findHeir(const MachineInstr &removed) const {
  SmallVector<Register, 4> sources;
  for (const MachineOperand &operand : removed.all_uses())
    if (operand.getReg().isVirtual())
      sources.push_back(operand.getReg());
  if (sources.empty())
    return nullptr;

  // A combination, such as a multiply-add, reads all that its parts did.
  for (MachineInstr *built : reverse(justBuilt))
    if (built->getParent() == removed.getParent() && !built->isTransient() &&
        all_of(sources, [&](Register source) {
          return built->readsVirtualRegister(source);
        }))
      return built;

  unsigned budget = kMaxUsersSearched;
  for (MachineInstr &user :
       function.getRegInfo().use_nodbg_instructions(sources.front())) {
    if (&user != &removed &&
        user.isIdenticalTo(removed, MachineInstr::IgnoreVRegDefs))
      return &user;
    if (--budget == 0)
      break;
  }

  return nullptr;
}

/// The first instruction from `instruction` on that tail merging compares.
static MachineInstr *skipUncounted(MachineInstr *instruction) {
  while (instruction &&
         (instruction->isDebugInstr() || instruction->isCFIInstruction()))
    instruction = instruction->getNextNode();
  return instruction;
}

static bool haveSameTail(MachineInstr *erased, MachineInstr *kept) {
  for (; erased && kept && erased->isIdenticalTo(*kept);
       kept = skipUncounted(kept->getNextNode()))
    erased = skipUncounted(erased->getNextNode());
  return !erased && (!kept || kept->isUnconditionalBranch());
}

/// The start of the one block nearby that consists of the tail from `removed`.
static MachineInstr *findSameTail(MachineInstr &removed) {
  SmallVector<MachineInstr *, 2> found;
  MachineBasicBlock *before = removed.getParent(), *after = before;
  for (unsigned step = 0; step < kMaxBlocksSearched && (before || after);
       ++step) {
    before = before ? before->getPrevNode() : nullptr;
    after = after ? after->getNextNode() : nullptr;
    for (MachineBasicBlock *block : {before, after})
      if (block && !block->empty() &&
          haveSameTail(&removed, skipUncounted(&block->front())))
        found.push_back(skipUncounted(&block->front()));
  }
  // Blocks that differ only in where they go on to cannot be told apart.
  return found.size() == 1 ? found.front() : nullptr;
}

/// Tail merging cuts a block off from its successors, and erases in order the
/// instructions that make up all of another block. Returns the twin of
/// `removed` there, if that is what is going on.
MachineInstr *MergeWatcher::followMergedTail(MachineInstr &removed) {
  if (skipUncounted(&removed) != &removed)
    return nullptr;
  MachineInstr *twin = &removed == nextErased ? nextKept : nullptr;
  if (!twin && removed.getParent()->succ_empty() &&
      !removed.isMetaInstruction())
    twin = findSameTail(removed);
  nextErased = twin ? skipUncounted(removed.getNextNode()) : nullptr;
  nextKept = twin ? skipUncounted(twin->getNextNode()) : nullptr;
  return twin;
}

void MergeWatcher::MF_HandleRemoval(MachineInstr &instruction) {
  hasRemoved = true;
  erase(justBuilt, &instruction);
  // By the time of tail merging, only physical registers are left.
  if (function.getProperties().hasNoVRegs())
    if (MachineInstr *twin = followMergedTail(instruction))
      return table.addSites(*twin, table.getSites(instruction));

  // Most of what is removed is a copy, with the location of its neighbour.
  if (instruction.isCopy() && !instruction.getMMRAMetadata())
    return;
  SiteList own, ofBlock;
  for (SiteID id : table.getSites(instruction)) {
    SiteKind kind = table.getKind(id);
    if (kind == SiteKind::Block)
      ofBlock.push_back(id);
    else if (kind == SiteKind::Arithmetic)
      own.push_back(id);
  }
  if (!own.empty() && function.getProperties().hasIsSSA())
    if (MachineInstr *heir = findHeir(instruction))
      table.addSites(*heir, own);
  if (ofBlock.empty() || instruction.isTerminator())
    return;
  for (MachineInstr *neighbour :
       {instruction.getPrevNode(), instruction.getNextNode()})
    if (neighbour && !neighbour->isMetaInstruction() && !neighbour->isPHI())
      return table.addSites(*neighbour, ofBlock);
}
