//===- SiteTable.h - How machine instructions hold sites ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SITETABLE_H
#define MD_LIB_CODEGEN_MARKS_SITETABLE_H

#include "SiteRows.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace mlir::md::detail {

/// As `DebugLoc::get`, which is a call into LLVM's library.
inline llvm::DILocation *getLocation(const llvm::DebugLoc &location) {
  return llvm::cast_if_present<llvm::DILocation>(location.getAsMDNode());
}

/// The numbers by which a function's locations and scopes name its sites. They
/// are the ids, unless the function shares these nodes with others. Then they
/// count its own sites, and go on with the rows that came after selection.
struct SiteNumbering {
  SiteID first = 0, count = 0, firstLate = 0;

  bool isShared() const { return count != 0; }
  SiteID getID(unsigned number) const {
    return number < count ? first + number : firstLate + (number - count);
  }
  unsigned getNumber(SiteID id) const {
    return id - first < count ? id - first : count + (id - firstLate);
  }
};

/// The sites of a module in code generation. An instruction names its sites in
/// up to three places, since each machine pass keeps only some:
/// - its debug location, which every selector passes on, and passes copy to
///   the instructions that they build;
/// - its MMRA slot, which stays when it is moved and loses its location;
/// - the alias scopes of its memory operands, which follow a load into the
///   instruction that it is folded into.
class SiteTable : public SiteRows {
public:
  explicit SiteTable(llvm::Module &module);
  explicit SiteTable(const llvm::MachineFunction &function);

  /// Saves on what only optimizations need, for a code generator that has none.
  void assumeNoOptimization() { isOptimized = false; }
  /// Whether a site of this kind is also named by alias scopes.
  bool needsScope(SiteKind kind) const {
    return isOptimized ? isMemory(kind) || kind == SiteKind::Call
                       : isMemory(kind) && kind != SiteKind::Store;
  }

  /// New nodes for each site would weigh where LLVM does not optimize. No code
  /// leaves its function there, so those without debug information share them.
  bool sharesNodes(const llvm::Function &function) const {
    return !isOptimized && !function.getSubprogram();
  }
  /// Makes `instruction` name the new site `id`. `first` is the first site of
  /// its function, if that shares nodes.
  void assign(llvm::Instruction &instruction, SiteID id,
              std::optional<SiteID> first);
  /// Must follow selection in a function that shares nodes.
  void setNumbering(llvm::Function &function, SiteNumbering numbering);

  /// A location that reads as `location`, which may be null, and names `id`.
  llvm::DILocation *tag(llvm::DILocation *location, SiteID id,
                        const llvm::Function &function);
  /// The id that `tag` put in the instruction's location.
  std::optional<SiteID> getTag(const llvm::MachineInstr &instruction) const {
    return getTag(getLocation(instruction.getDebugLoc()),
                  getFunction(instruction));
  }
  std::optional<SiteID> getTag(const llvm::Instruction &instruction) const {
    return getTag(getLocation(instruction.getDebugLoc()),
                  *instruction.getParent()->getParent());
  }

  /// False for most of the instructions that name no site.
  static bool mayHaveSites(const llvm::MachineInstr &instruction) {
    return instruction.getDebugLoc().getAsMDNode() || getPin(instruction) ||
           hasScopes(instruction);
  }
  static bool hasScopes(const llvm::MachineInstr &instruction) {
    for (const llvm::MachineMemOperand *operand : instruction.memoperands())
      if (operand->getAAInfo().Scope)
        return true;
    return false;
  }
  /// The sites of `instruction`, its block's among them.
  LLVM_ATTRIBUTE_ALWAYS_INLINE SiteList
  getSites(const llvm::MachineInstr &instruction) const;
  /// Those that its memory operands name.
  SiteList getMemorySites(const llvm::MachineInstr &instruction) const;

  void addSites(llvm::MachineInstr &instruction, llvm::ArrayRef<SiteID> ids);
  void clearSites(llvm::MachineInstr &instruction);
  /// Makes the tag of its location the instruction's own, to keep when moved.
  void pinTag(llvm::MachineInstr &instruction) const;

  const SiteScopes &getScopes() const { return scopes; }

private:
  static const llvm::Function &
  getFunction(const llvm::MachineInstr &instruction) {
    return instruction.getParent()->getParent()->getFunction();
  }
  static const llvm::DILocation *getPin(const llvm::MachineInstr &instruction) {
    return llvm::dyn_cast_if_present<llvm::DILocation>(
        instruction.getMMRAMetadata());
  }

  const SiteNumbering &getNumbering(const llvm::Function &function) const {
    if (&function != lastFunction)
      readNumbering(function);
    return lastNumbering;
  }
  void readNumbering(const llvm::Function &function) const;

  LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<SiteID>
  getTag(const llvm::DILocation *location,
         const llvm::Function &function) const {
    if (!location)
      return std::nullopt;
    if (location->getRawScope() == briefScope && location->getLine() != 0)
      return getNumbering(function).getID(location->getLine() - 1);
    return readTag(*location, function);
  }
  std::optional<SiteID> readTag(const llvm::DILocation &location,
                                const llvm::Function &function) const;
  llvm::DILocalScope *getPlaceholderScope();
  llvm::DILocation *createBriefTag(unsigned number);

  /// The marked sites that its location or its MMRA slot names.
  LLVM_ATTRIBUTE_ALWAYS_INLINE SiteList
  getOwnSites(const llvm::MachineInstr &instruction) const;
  SiteList getGroupSites(const llvm::MachineInstr &instruction,
                         SiteID group) const;
  void addMemorySites(const llvm::MachineInstr &instruction,
                      SiteList &ids) const;

  struct SharedNodes {
    llvm::DILocation *location = nullptr;
    llvm::MDNode *scopes = nullptr;
  };
  SharedNodes &getSharedNodes(unsigned number) {
    while (LLVM_UNLIKELY(sharedNodes.size() <= number))
      sharedNodes.push_back({createBriefTag(sharedNodes.size())});
    return sharedNodes[number];
  }

  llvm::DILocalScope *placeholderScope = nullptr, *briefScope = nullptr;
  llvm::SmallVector<SharedNodes, 0> sharedNodes;
  mutable const llvm::Function *lastFunction = nullptr;
  mutable SiteNumbering lastNumbering;
  SiteScopes scopes;
  bool isOptimized = true;
};

/// Whether `instruction` does the work of a site of this kind, as opposed to
/// the copies, spills and frame code that get the same location.
bool canStandFor(const llvm::MachineInstr &instruction, SiteKind kind);

/// The instructions that hold the sites of `block`.
llvm::SmallVector<llvm::MachineInstr *>
getBlockAnchors(llvm::MachineBasicBlock &block);

// These two are asked of every instruction that is printed.

SiteList SiteTable::getOwnSites(const llvm::MachineInstr &instruction) const {
  const llvm::DILocation *pin = getPin(instruction);
  std::optional<SiteID> tag =
      getTag(pin ? pin : getLocation(instruction.getDebugLoc()),
             getFunction(instruction));
  if (tag && isGroup(*tag))
    return getGroupSites(instruction, *tag);
  SiteList ids;
  if (tag && getMarks(*tag) && (pin || canStandFor(instruction, getKind(*tag))))
    ids.push_back(*tag);
  return ids;
}

SiteList SiteTable::getSites(const llvm::MachineInstr &instruction) const {
  SiteList ids = getOwnSites(instruction);
  if (hasScopes(instruction))
    addMemorySites(instruction, ids);
  return ids;
}

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_SITETABLE_H
