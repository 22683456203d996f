//===- Ledger.h - Accounting for marks in code generation -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_LEDGER_H
#define MD_LIB_CODEGEN_MARKS_LEDGER_H

#include "MergeWatcher.h"
#include "llvm/ADT/DenseMap.h"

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
  struct Entry : Site {
    /// The first phase that the site is not known to have come through.
    Phase phase = Phase::Preparation;
    /// The instruction, and one use of its result. LLVM may have deleted either
    /// instruction since, so they are only compared.
    const llvm::Instruction *original = nullptr, *user = nullptr;
    unsigned operand = 0;
    /// The site of the instruction that this one was merged into, in IR.
    std::optional<SiteID> mergedInto = std::nullopt;
  };
  struct Range {
    SiteID begin = 0, end = 0;
    bool contains(SiteID id) const { return begin <= id && id < end; }
  };

  void noteSurvival(SiteID id, Phase phase) {
    if (id < entries.size())
      entries[id].phase = static_cast<Phase>(static_cast<unsigned>(phase) + 1);
  }

  /// From when code generation starts.
  std::optional<SiteTable> table;
  /// By site.
  std::vector<Entry> entries;
  llvm::DenseMap<const llvm::Function *, Range> ranges;
  /// From selection until the function is printed.
  llvm::DenseMap<const llvm::MachineFunction *, std::unique_ptr<MergeWatcher>>
      watchers;
};

/// The attachment that names a block's site on its anchors, until selection.
constexpr llvm::StringLiteral kBlockSiteAttachment = "md.block_site";

/// Turns each marked pointer into marks on the accesses through it.
void resolvePointerMarks(llvm::Module &module);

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
