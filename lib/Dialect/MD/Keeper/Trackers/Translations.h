//===- Translations.h - Translations inside a pass ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_TRANSLATIONS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_TRANSLATIONS_H

#include "../Placement.h"

#include <atomic>

namespace mlir::md::detail {

/// Learns of a translation to LLVM IR inside the pass. The exporter calls md
/// for a module only if that has an md attribute, so each gets an empty one for
/// the length of the pass.
class TranslationTracker {
public:
  explicit TranslationTracker(MLIRContext *context);

  /// For the root and each op that `isScope`, before and after the pass.
  void watch(Operation *module);
  void collect(Operation *module) const;

  /// The translation of `module` will see the metadata of its ops.
  void noteSeen(Operation *module, ArrayRef<Record> records);
  /// A translation has run without the metadata. Thread-safe.
  void noteBlind() { wasBlind = true; }

  /// Whether the recorded op has become LLVM IR, and is gone.
  bool isConsumed(const Record &record, const PassAccount &pass) const;
  /// Reports what a translation has not seen.
  void report(ArrayRef<Record> records, const PassAccount &pass,
              AuditLog &log) const;

private:
  AttachAttr marker;
  /// The modules whose empty attribute is the user's.
  SmallPtrSet<Operation *, 2> premarked;
  DenseSet<unsigned> seen;
  std::atomic<bool> wasBlind = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_TRANSLATIONS_H
