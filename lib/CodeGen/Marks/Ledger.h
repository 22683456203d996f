//===- Ledger.h - Accounting for marks in code generation -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_LEDGER_H
#define MD_LIB_CODEGEN_MARKS_LEDGER_H

#include "MergeWatcher.h"
#include "llvm/ADT/MapVector.h"

#include <memory>
#include <vector>

namespace llvm {
class AsmPrinterHandler;
class AsmPrinter;
} // namespace llvm

namespace mlir::md::detail {

/// The phases of code generation, at the end of each of which sites are
/// counted.
enum class Phase : uint8_t {
  Preparation,
  Selection,
  MachineOptimization,
  RegisterAllocation,
  Emission,
  Done,
};

/// The sites that code generation began with, and how far each has got.
struct Ledger {
  struct Entry {
    /// The location that the instruction had.
    llvm::DILocation *location;
    /// Its marks, if they are a `NumberedSet`: to fetch the nodes from memory
    /// again would cost more than all else that is done with them.
    const llvm::MDString *key;
    int32_t number;
    /// The first phase that the site is not known to have come through.
    Phase phase;
  };
  /// What `followRewrites` goes by.
  struct Origin {
    /// The instruction, and one use of its result. LLVM may have deleted either
    /// instruction since, so they are only compared.
    const llvm::Instruction *original = nullptr, *user = nullptr;
    unsigned operand = 0;
  };
  struct Range {
    SiteID begin = 0, end = 0;
    llvm::StringRef function;
    bool contains(SiteID id) const { return begin <= id && id < end; }
  };

  void noteSurvival(SiteID id, Phase phase) {
    if (id < entries.size())
      entries[id].phase = static_cast<Phase>(static_cast<unsigned>(phase) + 1);
  }

  /// From when code generation starts.
  std::optional<SiteTable> table;
  /// By site. There are origins only if LLVM optimizes.
  llvm::SmallVector<Entry, 0> entries;
  std::vector<Origin> origins;
  /// The site of the instruction that another was merged into, in IR.
  llvm::DenseMap<SiteID, SiteID> mergedInto;
  llvm::MapVector<const llvm::Function *, Range> ranges;
  /// From selection until the function is printed.
  llvm::DenseMap<const llvm::MachineFunction *, std::unique_ptr<MergeWatcher>>
      watchers;
};

/// The attachment that names a block's site on its anchors, until selection.
constexpr llvm::StringLiteral kBlockSiteAttachment = "md.block_site";

/// Turns each marked pointer into marks on the accesses through it.
void resolvePointerMarks(llvm::Module &module);

/// Gives a site to each marked instruction and block, in place of its
/// attachment. `needsOrigins` says that LLVM will optimize.
void assignSites(llvm::Module &module, Ledger &ledger, bool needsOrigins);

/// Right before selection: finds the sites of instructions that were merged, or
/// computed anew as strength reduction does.
void followRewrites(llvm::Function &function, Ledger &ledger);

/// Right after selection: leaves each site on the instructions that its own
/// became, and on no others.
void placeSites(llvm::MachineFunction &function, Ledger &ledger);

/// Labels marked code as it is printed, and writes the marks section.
std::unique_ptr<llvm::AsmPrinterHandler>
createSectionWriter(llvm::AsmPrinter &printer, std::shared_ptr<Ledger> ledger);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_LEDGER_H
