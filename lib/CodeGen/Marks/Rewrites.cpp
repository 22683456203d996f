//===- Rewrites.cpp - Marks through the last passes on IR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace mlir::md::detail;

void mlir::md::detail::followRewrites(Function &function, Ledger &ledger) {
  Ledger::Range range = ledger.ranges.lookup(&function);
  SiteTable &table = *ledger.table;
  auto getSite = [&](const Instruction &instruction) {
    std::optional<SiteID> id = table.getTag(instruction);
    return id && range.contains(*id) ? id : std::nullopt;
  };
  BitVector isPresent(range.end - range.begin);
  for (Instruction &instruction : instructions(function)) {
    std::optional<SiteID> own = getSite(instruction);
    if (own)
      isPresent.set(*own - range.begin);
    if (!isa<CallBase>(instruction) && !instruction.isAtomic())
      continue;
    // Of two that were merged, at most one location is left, but both scopes.
    SiteList merged;
    table.getScopes().read(instruction.getMetadata(LLVMContext::MD_alias_scope),
                           merged);
    for (SiteID id : merged) {
      if (id == own || !range.contains(id) ||
          table.getKind(id) != getSiteKind(instruction))
        continue;
      if (own) {
        ledger.mergedInto[id] = *own;
      } else {
        own = id;
        instruction.setDebugLoc(
            table.tag(instruction.getDebugLoc(), id, function));
      }
    }
  }

  SmallDenseMap<const Instruction *, SiteList> missingOperands;
  for (SiteID id : seq(range.begin, range.end))
    if (ledger.origins[id].user && !isPresent.test(id - range.begin))
      missingOperands[ledger.origins[id].user].push_back(id);
  if (missingOperands.empty())
    return;

  // A new instruction has no site, or that of the one it was put in front of.
  auto isOriginal = [&](const Instruction &instruction) {
    std::optional<SiteID> id = getSite(instruction);
    return id && ledger.origins[*id].original == &instruction;
  };
  for (Instruction &user : instructions(function))
    for (SiteID id : missingOperands.lookup(&user)) {
      Ledger::Origin &origin = ledger.origins[id];
      if (!isOriginal(user) || origin.operand >= user.getNumOperands())
        continue;
      auto *heir = dyn_cast<Instruction>(user.getOperand(origin.operand));
      if (!isa_and_present<BinaryOperator, GetElementPtrInst>(heir) ||
          isOriginal(*heir))
        continue;
      // An instruction in a block without marks has no site either.
      if (heir->getParent() != user.getParent() && !getSite(*heir))
        continue;
      heir->setDebugLoc(table.tag(heir->getDebugLoc(), id, function));
      origin.original = heir;
    }
}
