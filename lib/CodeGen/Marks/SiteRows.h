//===- SiteRows.h - The sites of a module, kept in it ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SITEROWS_H
#define MD_LIB_CODEGEN_MARKS_SITEROWS_H

#include "Sites.h"

namespace llvm {
class Module;
class NamedMDNode;
} // namespace llvm

namespace mlir::md::detail {

/// What each `SiteID` of a module in code generation stands for. The rows are
/// in the module, so separately built plugins agree on them. They never change.
class SiteRows {
public:
  explicit SiteRows(llvm::Module &module) : module(module) {}

  /// While one lives, new rows are held back, and then enter the module as one
  /// node. No other `SiteRows` may add any meanwhile.
  class Batch {
  public:
    explicit Batch(SiteRows &rows) : rows(rows) { rows.setBatching(true); }
    Batch(const Batch &) = delete;
    Batch &operator=(const Batch &) = delete;
    ~Batch() { rows.setBatching(false); }

  private:
    SiteRows &rows;
  };

  unsigned size() const;

  /// `marks` is null for an instruction that is only followed in case a marked
  /// one is merged into it.
  SiteID add(SiteKind kind, llvm::MDNode *marks) {
    return append({marks, {0, 0, static_cast<unsigned>(kind)}});
  }
  bool isSite(SiteID id) const { return getRow(id).record.code < kGroup; }
  SiteKind getKind(SiteID id) const {
    return static_cast<SiteKind>(getRow(id).record.code);
  }
  llvm::MDNode *getMarks(SiteID id) const { return getRow(id).marks; }

  /// An id that stands for `site` and for `rest`, a site or another group.
  SiteID addGroup(SiteID site, SiteID rest) {
    return append({nullptr, {site, rest, kGroup}});
  }
  bool isGroup(SiteID id) const { return getRow(id).record.code == kGroup; }
  SiteList getMembers(SiteID group) const;

  /// Records that a pass removed the site on purpose.
  void noteScrubbed(SiteID id) { append({nullptr, {id, 0, kScrubbed}}); }
  /// Those that the rows from `first` on record.
  llvm::SmallVector<SiteID> getScrubbed(SiteID first) const;

protected:
  llvm::Module &module;

private:
  /// The codes that are no `SiteKind`.
  enum : uint8_t {
    kGroup = static_cast<unsigned>(SiteKind::Function) + 1,
    kScrubbed,
    kMissing,
  };
  struct Record {
    SiteID site;
    SiteID rest : 28;
    unsigned code : 4;
  };
  struct Row {
    llvm::MDNode *marks;
    Record record;
  };

  const Row &getRow(SiteID id) const {
    return LLVM_LIKELY(id - firstCopied < copies.size())
               ? copies[id - firstCopied]
               : readRow(id);
  }
  /// Valid until the next call.
  const Row &readRow(SiteID id) const;
  SiteID append(Row row) {
    if (!isBatching)
      return appendAlone(row);
    copies.push_back(row);
    return firstCopied + copies.size() - 1;
  }
  SiteID appendAlone(Row row);
  void setBatching(bool value);
  /// Null until the module has a row, which another `SiteRows` may add.
  llvm::NamedMDNode *getBatches() const;

  mutable llvm::NamedMDNode *batches = nullptr;
  mutable Row lastRead = {};
  /// Some of the rows from the first that this object added.
  llvm::SmallVector<Row, 0> copies;
  SiteID firstCopied = 0;
  /// The first row that is held back.
  SiteID firstInBatch = 0;
  bool isBatching = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_MARKS_SITEROWS_H
