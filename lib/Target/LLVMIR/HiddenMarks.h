//===- HiddenMarks.h - Marks, out of the way of upstream ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_HIDDENMARKS_H
#define MD_LIB_TARGET_LLVMIR_HIDDENMARKS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/SaveAndRestore.h"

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
  /// Gives `op` its marks back, and returns whether this thread had hidden any.
  static bool reveal(Operation *op);

private:
  Operation *module;
  DenseMap<Operation *, DictionaryAttr> hidden;
  llvm::SaveAndRestore<HiddenMarks *> scope;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_HIDDENMARKS_H
