//===- HiddenMarks.h - Marks, out of the way of upstream ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_HIDDENMARKS_H
#define MD_LIB_TARGET_LLVMIR_HIDDENMARKS_H

#include "md/Dialect/MD/IR/Metadata.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvm {
class MDNode;
} // namespace llvm

namespace mlir::md::detail {

/// Upstream's exporter builds and searches a new dictionary for each op whose
/// attributes are one of a kind, and any op may have a mark of its own. So
/// while this lives, the ops that have only marks share an empty set.
class HiddenMarks {
public:
  /// Announces the translation first, as the keeper must see the true marks.
  explicit HiddenMarks(Operation *module);
  HiddenMarks(const HiddenMarks &) = delete;
  HiddenMarks &operator=(const HiddenMarks &) = delete;
  ~HiddenMarks();

  static bool hasAnnounced(Operation *module);
  /// Makes the nodes of all hidden marks in one go. Made in turn with the
  /// instructions, they would spread those over several times the memory, which
  /// slows every pass. `exportMarks` may return null.
  static void prepareNodes(function_ref<llvm::MDNode *(SetAttr)> exportMarks);
  /// If this thread has hidden the marks of `op`, gives them back, and returns
  /// the node that was prepared for them, or null.
  static std::optional<llvm::MDNode *> reveal(Operation *op);

private:
  struct Marks {
    /// Null once they are revealed.
    DictionaryAttr attrs;
    llvm::MDNode *node = nullptr;
  };

  Operation *module;
  llvm::MapVector<Operation *, Marks> hidden;
  llvm::SaveAndRestore<HiddenMarks *> scope;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_HIDDENMARKS_H
