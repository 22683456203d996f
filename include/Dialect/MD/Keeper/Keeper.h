//===- Keeper.h - Keeping metadata true through passes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_KEEPER_KEEPER_H
#define MD_DIALECT_MD_KEEPER_KEEPER_H

#include "mlir/Support/LLVM.h"

namespace mlir {
class Operation;
class OpPassManager;
class PassManager;
} // namespace mlir

namespace mlir::md {

/// Has `pm` keep metadata true through each pass that it runs, and report what
/// cannot be kept. Call it after adding instrumentation that prints the IR, so
/// that what is printed has its metadata.
///
/// A pass does not see the md attributes, so it does what it would do without
/// them, unless it lists `MDDialect` among its dependent dialects.
void installKeeper(PassManager &pm);

/// For a pass that owns a pipeline: runs it on `op` with the keeper. If the
/// pass itself runs under one, calls `runNested`, which should be its
/// `runPipeline`. The pass must have the trait `managesMetadata`.
LogicalResult runWithKeeper(OpPassManager &pipeline, Operation *op,
                            function_ref<LogicalResult()> runNested);

} // namespace mlir::md

#endif // MD_DIALECT_MD_KEEPER_KEEPER_H
