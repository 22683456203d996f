//===- Keeper.h - Keeping metadata true through passes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_KEEPER_KEEPER_H
#define MD_DIALECT_MD_KEEPER_KEEPER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlir {
class MLIRContext;
class Operation;
class OpPassManager;
class PassManager;
} // namespace mlir

namespace mlir::md {

class AuditLog;
struct PassTraits;

/// Has `pm` keep metadata true through each pass that it runs, and report what
/// cannot be kept. Call it after adding instrumentation that prints the IR, so
/// that what is printed has its metadata.
///
/// A pass does not see the md attributes, so it does what it would do without
/// them, unless it lists `MDDialect` among its dependent dialects.
void installKeeper(PassManager &pm);

/// Call it after adding the last pass. In strict mode a loss makes its pass
/// fail; where MLIR hears of that too late, as in version 21, it makes the next
/// pass fail, and this adds one for the purpose.
void endKeptPipeline(OpPassManager &pm, MLIRContext *context);

/// For a pass that owns a pipeline: runs it on `op` with the keeper. If the
/// pass itself runs under one, calls `runNested`, which should be its
/// `runPipeline`. The pass must have the trait `managesMetadata`.
LogicalResult runWithKeeper(OpPassManager &pipeline, Operation *op,
                            function_ref<LogicalResult()> runNested);

/// For a pass with the trait `managesMetadata`: calls `rewrite` as if it were a
/// pass called `name` that runs on `root`. It has the first of `traits`, and
/// runs passes with the others inside it. `log` gets what became of each item.
/// If there is a `focus`, it changes only those ops and what they hold.
void rewriteWithKeeper(Operation *root, StringRef name,
                       ArrayRef<PassTraits> traits, AuditLog &log,
                       function_ref<void()> rewrite,
                       ArrayRef<Operation *> focus = {});

/// A pass that runs under a keeper.
struct KeptPass {
  Operation *op;
  /// What the keeper will report when the pass has ended.
  AuditLog &log;

  /// The innermost on this thread, if any.
  static std::optional<KeptPass> getCurrent();
};

} // namespace mlir::md

#endif // MD_DIALECT_MD_KEEPER_KEEPER_H
