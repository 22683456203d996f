//===- SiteTable.h - How machine instructions hold sites ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SITETABLE_H
#define MD_LIB_CODEGEN_MARKS_SITETABLE_H

#include "Sites.h"

#include <vector>

namespace llvm {
class DILexicalBlockFile;
class DILocalScope;
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
class Module;
class NamedMDNode;
} // namespace llvm

namespace mlir::md::detail {

/// The sites of a module in code generation. All of its state is in the module,
/// so separately built plugins agree on it. An instruction names its sites in
/// up to three places, since each machine pass keeps only some:
/// - its debug location, which every selector passes on, and passes copy to
///   the instructions that they build;
/// - its MMRA slot, which stays when it is moved and loses its location;
/// - the alias scopes of its memory operands, which follow a load into the
///   instruction that it is folded into.
class SiteTable {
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

  unsigned size() const;

  /// `marks` is null for an instruction that is only followed in case a marked
  /// one is merged into it.
  SiteID add(SiteKind kind, llvm::MDNode *marks);
  SiteKind getKind(SiteID id) const {
    return static_cast<SiteKind>(getRow(id).code);
  }
  llvm::MDNode *getMarks(SiteID id) const { return getRow(id).node; }

  /// Records that a pass removed the site on purpose.
  void noteScrubbed(SiteID id);
  llvm::SmallVector<SiteID> getScrubbed() const;

  /// A location that reads as `location`, which may be null, and names `id`.
  llvm::DILocation *tag(llvm::DILocation *location, SiteID id,
                        const llvm::Function &function);
  /// The id that `tag` put in a location.
  static std::optional<SiteID> getTag(const llvm::DILocation *location);

  /// The sites of `instruction`, its block's among them.
  SiteList getSites(const llvm::MachineInstr &instruction) const;
  /// Those that its memory operands name.
  SiteList getMemorySites(const llvm::MachineInstr &instruction) const;

  void addSites(llvm::MachineInstr &instruction, llvm::ArrayRef<SiteID> ids);
  void clearSites(llvm::MachineInstr &instruction);
  /// Makes the tag of its location the instruction's own, to keep when moved.
  static void pinTag(llvm::MachineInstr &instruction);

  const SiteScopes &getScopes() const { return scopes; }

private:
  struct Row {
    llvm::MDNode *node;
    unsigned code;
  };

  bool contains(SiteID id) const { return id < rows.size() || id < size(); }
  Row getRow(SiteID id) const {
    return id < rows.size() ? rows[id] : readRow(id);
  }
  Row readRow(SiteID id) const;
  SiteID append(unsigned code, llvm::MDNode *entry);
  SiteID appendIDs(unsigned code, llvm::ArrayRef<SiteID> ids);
  /// The marked sites that its location or its MMRA slot names.
  SiteList getOwnSites(const llvm::MachineInstr &instruction) const;
  llvm::DILocalScope *getPlaceholderScope();
  llvm::DILocation *tagBriefly(llvm::DILocation *location, SiteID id);

  llvm::Module &module;
  /// Null until the module has a site, which another table may add.
  mutable llvm::NamedMDNode *entries = nullptr, *codes = nullptr;
  /// A copy of the first rows, if this table added them. Rows never change.
  std::vector<Row> rows;
  llvm::SmallVector<llvm::MDNode *, 10> codeNodes;
  llvm::DILocalScope *placeholderScope = nullptr;
  /// The scope of the last brief tag.
  llvm::DILexicalBlockFile *briefScope = nullptr;
  SiteScopes scopes;
  bool isOptimized = true;
};

/// Whether `instruction` does the work of a site of this kind, as opposed to
/// the copies, spills and frame code that get the same location.
bool canStandFor(const llvm::MachineInstr &instruction, SiteKind kind);

/// The instructions that hold the sites of `block`.
llvm::SmallVector<llvm::MachineInstr *>
getBlockAnchors(llvm::MachineBasicBlock &block);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_SITETABLE_H
