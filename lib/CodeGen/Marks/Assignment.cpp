//===- Assignment.cpp - From attachments to sites -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "SectionEncoder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mlir::md::detail;

namespace {
class Assigner {
public:
  Assigner(Module &module, Ledger &ledger, bool needsOrigins)
      : ledger(ledger), table(*ledger.table), needsOrigins(needsOrigins),
        markKind(module.getMDKindID(mlir::md::kMarkAttachment)),
        blockKind(module.getMDKindID(mlir::md::kBlockMarkAttachment)) {}

  void run(Function &function);

private:
  bool takeAttachments(Function &function);
  void assign(BasicBlock &block, ArrayRef<MDNode *> own,
              ArrayRef<MDNode *> ofBlock);
  SiteID addSite(SiteKind kind, MDNode *marks, Instruction &instruction);

  Ledger &ledger;
  SiteTable &table;
  bool needsOrigins;
  unsigned markKind, blockKind;
  StringRef functionName;
  /// The first site of the function, if that shares nodes.
  std::optional<SiteID> sharedFirst;
  /// For each instruction of the function.
  SmallVector<MDNode *, 0> ownMarks, blockMarks;
  /// For each block, the number of its instructions.
  SmallVector<unsigned, 0> blockSizes;
};
} // namespace

static Ledger::Origin getOrigin(const Instruction &instruction, bool needsUse) {
  Ledger::Origin origin = {&instruction};
  if (needsUse)
    for (const Use &use : instruction.uses())
      if (!origin.user || isa<PHINode>(origin.user)) {
        origin.user = cast<Instruction>(use.getUser());
        origin.operand = use.getOperandNo();
      }
  return origin;
}

SiteID Assigner::addSite(SiteKind kind, MDNode *marks,
                         Instruction &instruction) {
  DILocation *location = getLocation(instruction.getDebugLoc());
  auto set =
      marks ? section::NumberedSet::match(*marks) : section::NumberedSet();
  if (!set.key)
    marks = getValidMarks({kind, marks, location, functionName});
  ledger.entries.push_back({location, set.key, set.number, Phase::Preparation});
  if (needsOrigins)
    ledger.origins.push_back(
        getOrigin(instruction, marks && kind == SiteKind::Arithmetic));
  return table.add(kind, marks);
}

void Assigner::assign(BasicBlock &block, ArrayRef<MDNode *> own,
                      ArrayRef<MDNode *> ofBlock) {
  auto isNull = [](const MDNode *marks) { return marks == nullptr; };
  SiteList blockSites;
  if (!all_of(ofBlock, isNull))
    for (auto [instruction, marks] : zip(block, ofBlock))
      if (marks)
        if (SiteID site = addSite(SiteKind::Block, marks, instruction);
            table.getMarks(site))
          blockSites.push_back(site);
  if (!blockSites.empty())
    for (Instruction *anchor : getBlockAnchors(block))
      anchor->setMetadata(kBlockSiteAttachment,
                          table.getScopes().write(nullptr, blockSites));

  // Its unmarked neighbours are followed too: it may be folded into one.
  if (!all_of(own, isNull))
    for (auto [instruction, marks] : zip(block, own))
      table.assign(instruction,
                   addSite(getSiteKind(instruction), marks, instruction),
                   sharedFirst);
}

/// An instruction without attachments spares LLVM's passes many a look-up.
bool Assigner::takeAttachments(Function &function) {
  ownMarks.clear();
  blockMarks.clear();
  blockSizes.clear();
  bool hasMarks = false;
  auto take = [&](unsigned kind, MDNode *node) {
    if (kind != markKind && kind != blockKind)
      return false;
    (kind == markKind ? ownMarks : blockMarks).back() = node;
    return hasMarks = true;
  };
  for (BasicBlock &block : function) {
    size_t begin = ownMarks.size();
    for (Instruction &instruction : block) {
      ownMarks.push_back(nullptr);
      blockMarks.push_back(nullptr);
      if (!instruction.hasMetadataOtherThanDebugLoc())
        continue;
      prefetchNode(getLocation(instruction.getDebugLoc()));
      instruction.eraseMetadataIf(take);
    }
    blockSizes.push_back(ownMarks.size() - begin);
  }
  return hasMarks;
}

void Assigner::run(Function &function) {
  functionName = function.getName();
  if (function.hasMetadata(markKind))
    function.setMetadata(
        markKind, getValidMarks(getFunctionSite(function, functionName)));
  if (!takeAttachments(function))
    return;
  prefetchMarks(ownMarks);

  SiteRows::Batch batch(table);
  SiteID first = table.size();
  sharedFirst =
      table.sharesNodes(function) ? std::optional(first) : std::nullopt;
  size_t begin = 0;
  for (auto [block, size] : zip(function, blockSizes)) {
    assign(block, ArrayRef(ownMarks).slice(begin, size),
           ArrayRef(blockMarks).slice(begin, size));
    begin += size;
  }
  ledger.ranges[&function] = {first, table.size(), functionName};
}

void mlir::md::detail::assignSites(Module &module, Ledger &ledger,
                                   bool needsOrigins) {
  Assigner assigner(module, ledger, needsOrigins);
  for (Function &function : module)
    if (!function.isDeclarationForLinker())
      assigner.run(function);
}
