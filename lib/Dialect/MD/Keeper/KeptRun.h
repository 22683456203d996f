//===- KeptRun.h - The keeper's work around one pass ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_KEPTRUN_H
#define MD_LIB_DIALECT_MD_KEEPER_KEPTRUN_H

#include "Focus.h"
#include "Trackers/BlockMarks.h"
#include "Trackers/Choices.h"
#include "Trackers/Latches.h"
#include "Trackers/Loops.h"
#include "Trackers/ParallelLoops.h"
#include "Trackers/Signatures.h"
#include "Trackers/Translations.h"
#include "Trackers/ValueFacts.h"

namespace mlir::md::detail {

/// What the runs on one root hand on to each other, to save work.
struct History {
  TokenPool tokenPool;
  size_t numRecords = 0;
  /// The ops after the last pass. They may have been freed.
  std::vector<Operation *> ops;
};

/// One run of a pass on one root. Before it, each tracker watches the ops that
/// it needs and the metadata is hidden. After it, they read the account of what
/// it did, and tell the `Placement` where each item goes.
class KeptRun {
public:
  /// Whether there is anything under `root` to keep or to refuse.
  static bool isNeeded(Operation *root, const PassTraits &traits);

  /// With `isVisible`, the attributes stay on for the pass.
  KeptRun(Operation *root, StringRef pass, PassTraits traits, bool isVisible,
          History &history, const Focus &focus = {});

  /// A pass with these traits has run inside this one.
  void weakenTraits(const PassTraits &nested);

  void end(AuditLog &log);

  /// The pass is about to translate `module` to LLVM IR. If the metadata is
  /// hidden, ends this run, and returns one for the rest of the pass.
  std::unique_ptr<KeptRun> revealTo(Operation *module, AuditLog &log);

  /// It is about to translate something that cannot be given its metadata.
  void noteBlindTranslation();

private:
  void watch(const Record &record, Watcher &watcher);
  void collect();
  void place(const Record &record, const Placing &placing);
  void report(const Record &record, const Placement &placement, AuditLog &log);

  Operation *root;
  StringRef passName;
  PassTraits traits;
  bool isVisible;
  History &history;

  Roles roles;
  Tokens tokens;
  Snapshot snapshot;
  Inventory inventory;
  /// After the pass, the ops that wrap loops.
  SmallVector<Operation *, 0> wrappers;

  MergeTracker merges;
  GuardTracker guards;
  CopyTracker copies;
  ChoiceTracker choices;
  LoopTracker loops;
  LatchTracker latches;
  BlockMarkTracker blockMarks;
  ParallelLoopTracker parallelLoops;
  TranslationTracker translations;
  ValueFactTracker valueFacts;
  SignatureTracker signatures;
  /// What happened before the pass, if facts were moved for it.
  std::optional<AuditLog> earlyLog;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_KEPTRUN_H
