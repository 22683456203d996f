//===- MachineMarks.cpp - Marks, for back-end passes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Marks/MachineMarks.h"

#include "SiteTable.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::Granularity;
using mlir::md::MarkSet;

void mlir::md::addBackEndPass(TargetPassConfig &config, BackEndStage stage,
                              llvm::Pass *pass) {
  // Each runs once at every level, after marks have been placed.
  config.insertPass(stage == BackEndStage::AfterSelection
                        ? &LocalStackSlotAllocationID
                        : &ExpandPostRAPseudosID,
                    pass);
}

static bool hasGranularity(const SiteTable &table, SiteID id,
                           Granularity granularity) {
  return (table.getKind(id) == SiteKind::Block) ==
         (granularity == Granularity::Block);
}

static SiteList getSites(const SiteTable &table,
                         const MachineInstr &instruction,
                         Granularity granularity) {
  SiteList ids = table.getSites(instruction);
  erase_if(ids,
           [&](SiteID id) { return !hasGranularity(table, id, granularity); });
  return ids;
}

static SiteList getSites(const SiteTable &table,
                         const MachineBasicBlock &block) {
  SiteList ids;
  for (const MachineInstr &instruction : block.instrs())
    for (SiteID id : getSites(table, instruction, Granularity::Block))
      insertSite(ids, id);
  return ids;
}

static MarkSet readMarks(const SiteTable &table, ArrayRef<SiteID> ids) {
  MarkSet marks;
  for (SiteID id : ids)
    marks.merge(MarkSet::fromNode(table.getMarks(id)));
  return marks;
}

static MDNode *withoutKey(MDNode *node, StringRef key) {
  if (!node || key.empty())
    return nullptr;
  MarkSet marks = MarkSet::fromNode(node);
  if (!marks.contains(key))
    return node;
  marks.erase(key);
  return marks.toNode(node->getContext());
}

static void scrub(MachineInstr &instruction, StringRef key,
                  Granularity granularity) {
  SiteTable table(*instruction.getMF());
  SiteList before = table.getSites(instruction), after;
  for (SiteID id : before) {
    MDNode *rest = withoutKey(table.getMarks(id), key);
    if (!hasGranularity(table, id, granularity) || rest == table.getMarks(id)) {
      insertSite(after, id);
      continue;
    }
    table.noteScrubbed(id);
    if (rest)
      insertSite(after, table.add(table.getKind(id), rest));
  }
  if (after == before)
    return;
  table.clearSites(instruction);
  table.addSites(instruction, after);
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

MarkSet mlir::md::getMarks(const MachineInstr &instruction) {
  SiteTable table(*instruction.getMF());
  return readMarks(table,
                   getSites(table, instruction, Granularity::Instruction));
}

static SiteKind classify(const MachineInstr &instruction) {
  for (SiteKind kind :
       {SiteKind::Call, SiteKind::Branch, SiteKind::Store, SiteKind::Load})
    if (canStandFor(instruction, kind))
      return kind;
  return SiteKind::Arithmetic;
}

void mlir::md::addMarks(MachineInstr &instruction, const MarkSet &marks) {
  MachineFunction &function = *instruction.getMF();
  SiteTable table(function);
  if (MDNode *node = marks.toNode(function.getFunction().getContext()))
    table.addSites(instruction, table.add(classify(instruction), node));
}

void mlir::md::mergeMarks(MachineInstr &into, const MachineInstr &from) {
  SiteTable table(*into.getMF());
  // Within a block, `from` may be what holds the block's marks.
  table.addSites(into, into.getParent() == from.getParent()
                           ? table.getSites(from)
                           : getSites(table, from, Granularity::Instruction));
}

void mlir::md::scrubMarks(MachineInstr &instruction, StringRef key) {
  scrub(instruction, key, Granularity::Instruction);
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

MarkSet mlir::md::getMarks(const MachineBasicBlock &block) {
  SiteTable table(*block.getParent());
  return readMarks(table, getSites(table, block));
}

static bool addSites(SiteTable &table, MachineBasicBlock &block,
                     ArrayRef<SiteID> ids) {
  SmallVector<MachineInstr *> anchors = getBlockAnchors(block);
  for (MachineInstr *anchor : anchors)
    table.addSites(*anchor, ids);
  return !anchors.empty();
}

bool mlir::md::addMarks(MachineBasicBlock &block, const MarkSet &marks) {
  SiteTable table(*block.getParent());
  MDNode *node = marks.toNode(block.getParent()->getFunction().getContext());
  return !node || addSites(table, block, table.add(SiteKind::Block, node));
}

bool mlir::md::mergeMarks(MachineBasicBlock &into,
                          const MachineBasicBlock &from) {
  SiteTable table(*into.getParent());
  return addSites(table, into, getSites(table, from));
}

void mlir::md::scrubMarks(MachineBasicBlock &block, StringRef key) {
  for (MachineInstr &instruction : block.instrs())
    scrub(instruction, key, Granularity::Block);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

MarkSet mlir::md::getMarks(const MachineFunction &function) {
  return MarkSet::fromNode(function.getFunction().getMetadata(kMarkAttachment));
}

void mlir::md::addMarks(MachineFunction &function, const MarkSet &marks) {
  Function &ir = function.getFunction();
  ir.setMetadata(kMarkAttachment, uniteMarks(ir.getMetadata(kMarkAttachment),
                                             marks.toNode(ir.getContext())));
}

void mlir::md::scrubMarks(MachineFunction &function, StringRef key) {
  Function &ir = function.getFunction();
  ir.setMetadata(kMarkAttachment,
                 withoutKey(ir.getMetadata(kMarkAttachment), key));
}
