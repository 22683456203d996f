//===- SiteTable.cpp - How machine instructions hold sites ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SiteTable.h"

#include "md/Support/Capabilities.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mlir::md::detail;

static constexpr StringLiteral kPlaceholderName = "md.sites.scope";
static constexpr StringLiteral kNumberingAttachment = "md.site_numbering";

SiteTable::SiteTable(Module &module)
    : SiteRows(module), scopes(module.getContext()) {}

SiteTable::SiteTable(const MachineFunction &function)
    : SiteTable(const_cast<Module &>(*function.getFunction().getParent())) {}

void SiteTable::setNumbering(Function &function, SiteNumbering numbering) {
  LLVMContext &context = module.getContext();
  StringRef bytes(reinterpret_cast<const char *>(&numbering),
                  sizeof(numbering));
  function.setMetadata(
      kNumberingAttachment,
      MDNode::getDistinct(context, MDString::get(context, bytes)));
  lastFunction = &function;
  lastNumbering = numbering;
}

void SiteTable::readNumbering(const Function &function) const {
  lastFunction = &function;
  lastNumbering = {};
  if (const MDNode *node = function.getMetadata(kNumberingAttachment))
    llvm::copy(cast<MDString>(node->getOperand(0))
                   ->getString()
                   .take_front(sizeof(lastNumbering)),
               reinterpret_cast<char *>(&lastNumbering));
}

void SiteTable::assign(Instruction &instruction, SiteID id,
                       std::optional<SiteID> first) {
  unsigned number = id - first.value_or(0);
  SharedNodes *shared = first ? &getSharedNodes(number) : nullptr;
  instruction.setDebugLoc(
      shared ? shared->location
             : tag(instruction.getDebugLoc(), id, *instruction.getFunction()));
  if (!needsScope(getKind(id)))
    return;
  MDNode *list = instruction.getMetadata(LLVMContext::MD_alias_scope);
  if (shared && !list && !shared->scopes)
    shared->scopes = scopes.writeNew(nullptr, number);
  instruction.setMetadata(LLVMContext::MD_alias_scope,
                          shared && !list ? shared->scopes
                                          : scopes.writeNew(list, number));
}

//===----------------------------------------------------------------------===//
// Tags in locations
//===----------------------------------------------------------------------===//

// A tag is a `DILexicalBlockFile` without a file, whose discriminator is the
// id. DWARF sees through such scopes, and takes file and discriminator from the
// innermost, so another with the true ones goes on top.
//
// Where no debug information is wanted, one node will do. Such a brief tag has
// a scope with the discriminator `kBrief`, and the site's number as its line.

static constexpr unsigned kBrief = ~0U;

/// A scope for code without debug information, which produces none.
DILocalScope *SiteTable::getPlaceholderScope() {
  if (placeholderScope)
    return placeholderScope;
  NamedMDNode *holder = module.getOrInsertNamedMetadata(kPlaceholderName);
  if (!holder->getNumOperands()) {
    DIBuilder builder(module);
    DIFile *file = builder.createFile("<marks>", "");
    builder.createCompileUnit(
        mlir::md::compat::SourceLanguage(dwarf::DW_LANG_C), file, "md",
        /*isOptimized=*/true, /*Flags=*/"", /*RV=*/0,
        /*SplitName=*/"", DICompileUnit::NoDebug);
    holder->addOperand(builder.createFunction(
        file, kPlaceholderName, "", file, /*LineNo=*/0,
        builder.createSubroutineType(builder.getOrCreateTypeArray({})),
        /*ScopeLine=*/0, DINode::FlagZero, DISubprogram::SPFlagDefinition));
    builder.finalize();
    if (!module.getModuleFlag("Debug Info Version"))
      module.addModuleFlag(Module::Warning, "Debug Info Version",
                           DEBUG_METADATA_VERSION);
  }
  return placeholderScope = cast<DILocalScope>(holder->getOperand(0));
}

static DILexicalBlockFile *getTagScope(const DILocation *location) {
  auto *scope =
      location ? dyn_cast<DILexicalBlockFile>(location->getScope()) : nullptr;
  if (scope && scope->getRawFile())
    scope = dyn_cast<DILexicalBlockFile>(scope->getScope());
  return scope && !scope->getRawFile() ? scope : nullptr;
}

static DILocation *moveTo(DILocalScope *scope, const DILocation &location) {
  return DILocation::getDistinct(
      location.getContext(), location.getLine(), location.getColumn(), scope,
      location.getInlinedAt(), location.isImplicitCode(),
      location.getAtomGroup(), location.getAtomRank());
}

static DILocation *untag(DILocation *location) {
  DILexicalBlockFile *tag = getTagScope(location);
  if (!tag)
    return location;
  if (tag == location->getScope())
    return nullptr;
  return moveTo(tag->getScope(), *location);
}

DILocation *SiteTable::createBriefTag(unsigned number) {
  LLVMContext &context = module.getContext();
  if (!briefScope)
    briefScope = DILexicalBlockFile::get(context, getPlaceholderScope(),
                                         /*File=*/nullptr, kBrief);
  // Where LLVM merges locations, the line becomes zero.
  return DILocation::getDistinct(context, number + 1, /*Column=*/0, briefScope);
}

DILocation *SiteTable::tag(DILocation *location, SiteID id,
                           const Function &function) {
  const SiteNumbering &numbering = getNumbering(function);
  if (numbering.isShared() && !sharedNodes.empty())
    return getSharedNodes(numbering.getNumber(id)).location;
  DISubprogram *subprogram = function.getSubprogram();
  // LLVM passes a location on more readily if it has a line, so none is made up
  // where it optimizes.
  if (!subprogram &&
      (numbering.isShared() || (location && location->getLine())))
    return createBriefTag(numbering.getNumber(id));

  LLVMContext &context = module.getContext();
  auto getScope = [&](DILocalScope *parent, DIFile *file, unsigned number) {
    return DILexicalBlockFile::getDistinct(context, parent, file, number);
  };
  location = untag(location);
  if (!subprogram)
    return DILocation::getDistinct(
        context, 0, 0, getScope(getPlaceholderScope(), nullptr, id));
  if (!location)
    location = DILocation::get(context, 0, 0, subprogram);
  DILocalScope *tag = getScope(location->getScope(), nullptr, id);
  DIFile *file =
      location->getFile() ? location->getFile() : DIFile::get(context, "", "");
  return moveTo(getScope(tag, file, location->getDiscriminator()), *location);
}

std::optional<SiteID> SiteTable::readTag(const DILocation &location,
                                         const Function &function) const {
  const DILexicalBlockFile *scope = getTagScope(&location);
  if (scope && scope->getDiscriminator() != kBrief)
    return scope->getDiscriminator();
  if (scope && location.getLine() != 0)
    return getNumbering(function).getID(location.getLine() - 1);
  return std::nullopt;
}

void SiteTable::pinTag(MachineInstr &instruction) const {
  if (!isa_and_present<MDTuple>(instruction.getMMRAMetadata()))
    instruction.setMMRAMetadata(*instruction.getMF(),
                                getTag(instruction)
                                    ? instruction.getDebugLoc().getAsMDNode()
                                    : nullptr);
}

//===----------------------------------------------------------------------===//
// Machine instructions
//===----------------------------------------------------------------------===//

/// Whether all that `instruction` accesses is the code generator's own: spill
/// slots, constant pools, the GOT.
static bool accessesOnlyInternals(const MachineInstr &instruction) {
  return !instruction.memoperands_empty() &&
         all_of(
             instruction.memoperands(), [&](const MachineMemOperand *operand) {
               const PseudoSourceValue *value = operand->getPseudoValue();
               if (const auto *slot =
                       dyn_cast_if_present<FixedStackPseudoSourceValue>(value))
                 return instruction.getMF()
                     ->getFrameInfo()
                     .isSpillSlotObjectIndex(slot->getFrameIndex());
               return value != nullptr;
             });
}

static bool isArithmetic(const MachineInstr &instruction) {
  const TargetInstrInfo &info =
      *instruction.getMF()->getSubtarget().getInstrInfo();
  if (instruction.isTransient() || instruction.isBranch() ||
      info.isFrameInstr(instruction) || info.isCopyInstr(instruction))
    return false;
  int slot = 0;
  return !instruction.mayLoadOrStore() ||
         !(info.isLoadFromStackSlotPostFE(instruction, slot) ||
           info.isStoreToStackSlotPostFE(instruction, slot) ||
           (instruction.canFoldAsLoad() && accessesOnlyInternals(instruction)));
}

bool mlir::md::detail::canStandFor(const MachineInstr &instruction,
                                   SiteKind kind) {
  if (instruction.isMetaInstruction())
    return false;
  if (kind == SiteKind::Branch)
    return instruction.isBranch() || instruction.isReturn();
  if (kind == SiteKind::Call)
    return instruction.isCall();
  if (instruction.getFlag(MachineInstr::FrameSetup) ||
      instruction.getFlag(MachineInstr::FrameDestroy))
    return false;
  switch (kind) {
  case SiteKind::Load:
    return instruction.mayLoad() && !accessesOnlyInternals(instruction);
  case SiteKind::Store:
    return instruction.mayStore() && !accessesOnlyInternals(instruction);
  case SiteKind::Access:
    return instruction.isCall() || instruction.isInlineAsm() ||
           (instruction.mayLoadOrStore()
                ? !accessesOnlyInternals(instruction)
                : instruction.hasUnmodeledSideEffects() &&
                      isArithmetic(instruction));
  case SiteKind::Arithmetic:
    return isArithmetic(instruction);
  default:
    return true;
  }
}

SmallVector<MachineInstr *>
mlir::md::detail::getBlockAnchors(MachineBasicBlock &block) {
  SmallVector<MachineInstr *> anchors;
  MachineInstr *last = nullptr;
  bool isAnchored = false;
  for (MachineInstr &instruction : block) {
    if (instruction.isMetaInstruction() || instruction.isPHI())
      continue;
    if (instruction.mayStore() || instruction.isCall() ||
        instruction.isTerminator()) {
      anchors.push_back(&instruction);
      // Layout may yet remove a jump.
      isAnchored |= !instruction.isUnconditionalBranch();
    } else if (!last || last->isTransient() || !instruction.isTransient()) {
      last = &instruction;
    }
  }
  if (!isAnchored && last)
    anchors.push_back(last);
  return anchors;
}

SiteList SiteTable::getGroupSites(const MachineInstr &instruction,
                                  SiteID group) const {
  SiteList ids = getMembers(group);
  // Layout rebuilds a branch, with all that was folded into it.
  if (!getPin(instruction) && !instruction.isConditionalBranch())
    erase_if(ids,
             [&](SiteID id) { return !canStandFor(instruction, getKind(id)); });
  return ids;
}

SiteList SiteTable::getMemorySites(const MachineInstr &instruction) const {
  SiteList ids;
  for (const MachineMemOperand *operand : instruction.memoperands())
    scopes.read(operand->getAAInfo().Scope, ids);
  for (SiteID &id : ids)
    id = getNumbering(getFunction(instruction)).getID(id);
  erase_if(ids, [&](SiteID id) {
    return !isSite(id) ||
           (getKind(id) == SiteKind::Load && !instruction.mayLoad()) ||
           (getKind(id) == SiteKind::Store && !instruction.mayStore());
  });
  return ids;
}

void SiteTable::addMemorySites(const MachineInstr &instruction,
                               SiteList &ids) const {
  for (SiteID id : getMemorySites(instruction))
    if (getMarks(id))
      insertSite(ids, id);
}

/// Replaces the scope list of each memory operand. The operands may be shared
/// with other instructions, so they are copied.
static void updateScopes(MachineInstr &instruction,
                         function_ref<MDNode *(const MDNode *)> update) {
  MachineFunction &function = *instruction.getMF();
  SmallVector<MachineMemOperand *, 2> operands;
  for (const MachineMemOperand *old : instruction.memoperands()) {
    AAMDNodes info = old->getAAInfo();
    info.Scope = update(info.Scope);
    operands.push_back(function.getMachineMemOperand(
        old->getPointerInfo(), old->getFlags(), old->getMemoryType(),
        old->getBaseAlign(), info, old->getRanges(), old->getSyncScopeID(),
        old->getSuccessOrdering(), old->getFailureOrdering()));
  }
  if (!operands.empty())
    instruction.setMemRefs(function, operands);
}

void SiteTable::addSites(MachineInstr &instruction, ArrayRef<SiteID> ids) {
  if (ids.empty())
    return;
  const Function &function = getFunction(instruction);
  SiteList inMemory;
  if (isOptimized && !getNumbering(function).isShared())
    for (SiteID id : ids)
      if (isMemory(getKind(id)) &&
          !is_contained(getMemorySites(instruction), id))
        insertSite(inMemory, id);
  if (!inMemory.empty())
    updateScopes(instruction, [&](const MDNode *list) {
      SiteList all = inMemory;
      scopes.read(list, all);
      return scopes.write(list, all);
    });

  // A pinned tag stands for all that it names, so it can be built on.
  SiteList own = getOwnSites(instruction), added;
  std::optional<SiteID> whole;
  if (getPin(instruction) && !own.empty())
    whole = getTag(getPin(instruction), function);
  else
    added = own;
  for (SiteID id : ids)
    if (insertSite(own, id))
      added.push_back(id);
  for (SiteID id : added)
    whole = whole ? addGroup(id, *whole) : id;
  if (instruction.isConditionalBranch() && !isGroup(*whole))
    whole = addGroup(*whole, *whole);
  if (getTag(instruction) != whole)
    instruction.setDebugLoc(tag(instruction.getDebugLoc(), *whole, function));
  pinTag(instruction);
  // When layout rebuilds a pair of branches, it keeps a location that they
  // share.
  if (!instruction.isBranch())
    return;
  MachineInstr &first = *instruction.getParent()->getFirstTerminator();
  if (first.isConditionalBranch() && first.getNextNode() &&
      first.getMMRAMetadata())
    first.getNextNode()->setDebugLoc(first.getDebugLoc());
}

void SiteTable::clearSites(MachineInstr &instruction) {
  updateScopes(instruction,
               [&](const MDNode *list) { return scopes.strip(list); });
  instruction.setDebugLoc(untag(instruction.getDebugLoc()));
  pinTag(instruction);
}
