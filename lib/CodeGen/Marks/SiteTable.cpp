//===- SiteTable.cpp - How machine instructions hold sites ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SiteTable.h"

#include "md/Support/Capabilities.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mlir::md::detail;

// Two lists run in parallel, so that a plain site needs no node of its own. One
// has a code: a `SiteKind`, or one below. The other has the marks, or the ids.
static constexpr StringLiteral kTableName = "md.sites";
static constexpr StringLiteral kCodesName = "md.sites.codes";
static constexpr unsigned kGroupCode =
    static_cast<unsigned>(SiteKind::Function) + 1;
static constexpr unsigned kScrubbedCode = kGroupCode + 1;
static constexpr StringLiteral kPlaceholderName = "md.sites.scope";

static unsigned readNumber(const MDOperand &operand) {
  return mdconst::extract<ConstantInt>(operand)->getZExtValue();
}

static Metadata *writeNumber(LLVMContext &context, unsigned number) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(context), number));
}

SiteTable::SiteTable(Module &module)
    : module(module), scopes(module.getContext()) {}

SiteTable::SiteTable(const MachineFunction &function)
    : SiteTable(const_cast<Module &>(*function.getFunction().getParent())) {}

unsigned SiteTable::size() const {
  if (!entries) {
    entries = module.getNamedMetadata(kTableName);
    codes = module.getNamedMetadata(kCodesName);
  }
  return entries ? entries->getNumOperands() : 0;
}

SiteID SiteTable::append(unsigned code, MDNode *entry) {
  LLVMContext &context = module.getContext();
  if (codeNodes.empty()) {
    entries = module.getOrInsertNamedMetadata(kTableName);
    codes = module.getOrInsertNamedMetadata(kCodesName);
    codeNodes.resize(kScrubbedCode + 1);
  }
  MDNode *&node = codeNodes[code];
  if (!node)
    node = MDNode::get(context, writeNumber(context, code));
  SiteID id = size();
  codes->addOperand(node);
  entries->addOperand(entry ? entry : node);
  if (id == rows.size())
    rows.push_back({entry, code});
  return id;
}

SiteID SiteTable::appendIDs(unsigned code, ArrayRef<SiteID> ids) {
  LLVMContext &context = module.getContext();
  StringRef bytes(reinterpret_cast<const char *>(ids.data()),
                  ids.size() * sizeof(SiteID));
  return append(code,
                MDNode::getDistinct(context, MDString::get(context, bytes)));
}

static SiteList readIDs(const MDNode &entry) {
  StringRef bytes = cast<MDString>(entry.getOperand(0))->getString();
  SiteList ids(bytes.size() / sizeof(SiteID));
  llvm::copy(bytes, reinterpret_cast<char *>(ids.data()));
  return ids;
}

SiteID SiteTable::add(SiteKind kind, MDNode *marks) {
  return append(static_cast<unsigned>(kind), marks);
}

SiteTable::Row SiteTable::readRow(SiteID id) const {
  if (id >= size())
    return {nullptr, kScrubbedCode};
  MDNode *entry = entries->getOperand(id), *code = codes->getOperand(id);
  return {entry == code ? nullptr : entry, readNumber(code->getOperand(0))};
}

void SiteTable::noteScrubbed(SiteID id) { appendIDs(kScrubbedCode, id); }

SmallVector<SiteID> SiteTable::getScrubbed() const {
  SmallVector<SiteID> ids;
  for (SiteID id : seq(size()))
    if (Row row = getRow(id); row.code == kScrubbedCode)
      append_range(ids, readIDs(*row.node));
  return ids;
}

//===----------------------------------------------------------------------===//
// Tags in locations
//===----------------------------------------------------------------------===//

// A tag is a `DILexicalBlockFile` without a file, whose discriminator is the
// id. DWARF sees through such scopes, and takes file and discriminator from the
// innermost, so another with the true ones goes on top.
//
// That makes three nodes, which weighs where LLVM does not optimize. There, if
// no debug information is wanted, a brief tag has the low bits of the id as its
// column, and shares its scopes with the sites around it.

static constexpr unsigned kBrief = 1U << 31, kColumnBits = 15;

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

static bool isBrief(const DILexicalBlockFile &tag) {
  return (tag.getDiscriminator() & kBrief) != 0;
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
  if (isBrief(*tag))
    return DILocation::get(location->getContext(), location->getLine(),
                           /*Column=*/0, tag->getScope(),
                           location->getInlinedAt());
  return moveTo(tag->getScope(), *location);
}

DILocation *SiteTable::tagBriefly(DILocation *location, SiteID id) {
  LLVMContext &context = module.getContext();
  DILexicalBlockFile *old = getTagScope(location);
  DILocalScope *parent = old        ? old->getScope()
                         : location ? location->getScope()
                                    : getPlaceholderScope();
  unsigned high = kBrief | id >> kColumnBits;
  auto *tag =
      briefScope ? cast<DILexicalBlockFile>(briefScope->getScope()) : nullptr;
  if (!tag || tag->getScope() != parent || tag->getDiscriminator() != high)
    briefScope = DILexicalBlockFile::getDistinct(
        context,
        DILexicalBlockFile::getDistinct(context, parent, nullptr, high),
        parent->getFile() ? parent->getFile() : DIFile::get(context, "", ""),
        /*Discriminator=*/0);
  // Where LLVM merges locations, the column becomes zero.
  return DILocation::getDistinct(
      context, location ? location->getLine() : 0,
      (id & maskTrailingOnes<unsigned>(kColumnBits)) + 1, briefScope,
      location ? location->getInlinedAt() : nullptr);
}

DILocation *SiteTable::tag(DILocation *location, SiteID id,
                           const Function &function) {
  if (!isOptimized && !function.getSubprogram())
    return tagBriefly(location, id);
  LLVMContext &context = module.getContext();
  auto getScope = [&](DILocalScope *parent, DIFile *file, unsigned number) {
    return DILexicalBlockFile::getDistinct(context, parent, file, number);
  };
  location = untag(location);
  if (!location && function.getSubprogram())
    location = DILocation::get(context, 0, 0, function.getSubprogram());
  if (!location)
    return DILocation::getDistinct(
        context, 0, 0, getScope(getPlaceholderScope(), nullptr, id));
  DILocalScope *tag = getScope(location->getScope(), nullptr, id);
  DIFile *file =
      location->getFile() ? location->getFile() : DIFile::get(context, "", "");
  return moveTo(getScope(tag, file, location->getDiscriminator()), *location);
}

std::optional<SiteID> SiteTable::getTag(const DILocation *location) {
  const DILexicalBlockFile *scope = getTagScope(location);
  if (!scope || (isBrief(*scope) && location->getColumn() == 0))
    return std::nullopt;
  if (!isBrief(*scope))
    return scope->getDiscriminator();
  return (scope->getDiscriminator() ^ kBrief) << kColumnBits |
         (location->getColumn() - 1);
}

void SiteTable::pinTag(MachineInstr &instruction) {
  DILocation *location = instruction.getDebugLoc();
  if (!isa_and_present<MDTuple>(instruction.getMMRAMetadata()))
    instruction.setMMRAMetadata(*instruction.getMF(),
                                getTag(location) ? location : nullptr);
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

SiteList SiteTable::getOwnSites(const MachineInstr &instruction) const {
  const auto *pinned =
      dyn_cast_if_present<DILocation>(instruction.getMMRAMetadata());
  std::optional<SiteID> tag =
      getTag(pinned ? pinned : instruction.getDebugLoc().get());
  SiteList ids;
  if (!tag)
    return ids;
  Row row = getRow(*tag);
  if (row.code != kGroupCode) {
    if (row.node &&
        (pinned || canStandFor(instruction, static_cast<SiteKind>(row.code))))
      ids.push_back(*tag);
    return ids;
  }
  ids = readIDs(*row.node);
  // Layout rebuilds a branch, with all that was folded into it.
  if (!pinned && !instruction.isConditionalBranch())
    erase_if(ids,
             [&](SiteID id) { return !canStandFor(instruction, getKind(id)); });
  return ids;
}

SiteList SiteTable::getMemorySites(const MachineInstr &instruction) const {
  SiteList ids;
  for (const MachineMemOperand *operand : instruction.memoperands())
    scopes.read(operand->getAAInfo().Scope, ids);
  erase_if(ids, [&](SiteID id) {
    return !contains(id) ||
           (getKind(id) == SiteKind::Load && !instruction.mayLoad()) ||
           (getKind(id) == SiteKind::Store && !instruction.mayStore());
  });
  return ids;
}

SiteList SiteTable::getSites(const MachineInstr &instruction) const {
  SiteList ids = getOwnSites(instruction);
  if (!instruction.memoperands_empty())
    for (SiteID id : getMemorySites(instruction))
      if (getMarks(id))
        insertSite(ids, id);
  return ids;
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
  SiteList own = getOwnSites(instruction);
  SiteList inMemory;
  for (SiteID id : ids) {
    insertSite(own, id);
    if (isOptimized && isMemory(getKind(id)) &&
        !is_contained(getMemorySites(instruction), id))
      insertSite(inMemory, id);
  }
  if (!inMemory.empty())
    updateScopes(instruction, [&](const MDNode *list) {
      SiteList all = inMemory;
      scopes.read(list, all);
      return scopes.write(list, all);
    });

  SiteID id = own.front();
  if (own.size() > 1 || instruction.isConditionalBranch())
    id = appendIDs(kGroupCode, own);
  if (getTag(instruction.getDebugLoc()) != id)
    instruction.setDebugLoc(
        tag(instruction.getDebugLoc(), id, instruction.getMF()->getFunction()));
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
