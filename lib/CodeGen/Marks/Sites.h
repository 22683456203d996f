//===- Sites.h - The marked places in a program ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SITES_H
#define MD_LIB_CODEGEN_MARKS_SITES_H

#include "md/CodeGen/Marks/MarkSet.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/DebugLoc.h"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace mlir::md::detail {

/// What sort of code a site is, and so what may inherit its marks.
enum class SiteKind : uint8_t {
  Load,
  Store,
  /// An atomic, or an intrinsic that touches memory or has side effects.
  Access,
  Call,
  Branch,
  Arithmetic,
  Block,
  Function,
};

inline bool isMemory(SiteKind kind) { return kind <= SiteKind::Access; }

SiteKind getSiteKind(const llvm::Instruction &instruction);

/// An instruction, block or function, as it was when tracking began.
struct Site {
  SiteKind kind;
  llvm::MDNode *marks;
  llvm::DILocation *location;
  llvm::StringRef function;
};

/// A site's index. A list of them is sorted, without repeats.
using SiteID = unsigned;
using SiteList = llvm::SmallVector<SiteID, 2>;

/// Returns whether `id` is new to the list.
bool insertSite(SiteList &list, SiteID id);

/// The site for the marks of a function, which must have some.
Site getFunctionSite(llvm::Function &function, llvm::StringRef name);

/// The instructions that stand for a block: those that LLVM will not move away
/// from the rest, or failing that the likeliest to stay, and the terminator.
llvm::SmallVector<llvm::Instruction *> getBlockAnchors(llvm::BasicBlock &block);

/// Asks the processor for a node, which may be null, and for its last operands,
/// which lie before it.
inline void prefetchNode(const llvm::Metadata *node) {
  constexpr size_t kOperandBytes = 32;
  if (!node)
    return;
  LLVM_PREFETCH(node, /*rw=*/0, /*locality=*/3);
  LLVM_PREFETCH(reinterpret_cast<const char *>(node) - kOperandBytes, 0, 3);
}

/// A mark is a chain of four nodes, seldom in the cache. Fetching many chains
/// link by link has the waits overlap.
void prefetchMarks(llvm::ArrayRef<llvm::MDNode *> sets);

/// Emits a `MarkLoss`.
void reportLoss(const Site &site, llvm::StringRef stage,
                llvm::StringRef reason);

/// The marks of `site`, without any malformed part, which is reported as lost.
/// Null if none are left.
llvm::MDNode *getValidMarks(const Site &site);

/// Writes sites as alias scopes. No other metadata is united when LLVM merges
/// or vectorizes instructions, and also reaches `MachineMemOperand`. No
/// `!noalias` names their domain, so they tell alias analysis nothing.
class SiteScopes {
public:
  explicit SiteScopes(llvm::LLVMContext &context);

  /// Adds the sites in `scopes`, which may be null, to `sites`. Returns whether
  /// `scopes` came from `write`.
  bool read(const llvm::MDNode *scopes, SiteList &sites) const;

  /// `scopes` with exactly these sites. Even no sites leave a scope, since LLVM
  /// unites only the domains that both instructions have.
  llvm::MDNode *write(const llvm::MDNode *scopes,
                      llvm::ArrayRef<SiteID> sites) const;

  /// As `write`, for the first use of `site`, so that no node need be looked
  /// up.
  llvm::MDNode *writeNew(const llvm::MDNode *scopes, SiteID site) const;

  /// `scopes` without anything that `write` added; null if that is all.
  llvm::MDNode *strip(const llvm::MDNode *scopes) const;

private:
  llvm::SmallVector<llvm::Metadata *, 4>
  getOthers(const llvm::MDNode *scopes) const;

  llvm::MDNode *domain;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_SITES_H
