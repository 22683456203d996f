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

MergeWatcher::MergeWatcher(MachineFunction &function)
    : function(function), table(function) {
  function.setDelegate(this);
}

void MergeWatcher::MF_HandleInsertion(MachineInstr &instruction) {
  if (std::exchange(hasRemoved, false))
    justBuilt.clear();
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

void MergeWatcher::MF_HandleRemoval(MachineInstr &instruction) {
  hasRemoved = true;
  erase(justBuilt, &instruction);
  SiteList own, ofBlock;
  for (SiteID id : table.getSites(instruction)) {
    SiteKind kind = table.getKind(id);
    if (kind == SiteKind::Block)
      ofBlock.push_back(id);
    else if (kind == SiteKind::Arithmetic)
      own.push_back(id);
  }
  if (MachineInstr *heir = own.empty() ? nullptr : findHeir(instruction))
    table.addSites(*heir, own);
  if (ofBlock.empty() || instruction.isTerminator())
    return;
  for (MachineInstr *neighbour :
       {instruction.getPrevNode(), instruction.getNextNode()})
    if (neighbour && !neighbour->isMetaInstruction() && !neighbour->isPHI())
      return table.addSites(*neighbour, ofBlock);
}
