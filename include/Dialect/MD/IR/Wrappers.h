//===- Wrappers.h - Metadata of wrapped loops -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_WRAPPERS_H
#define MD_DIALECT_MD_IR_WRAPPERS_H

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Metadata.h"

// Upstream parses the attributes of `omp.loop_nest`, but does not print them.
// So the metadata of a wrapped loop rests on its wrapper, and comes down only
// while a pass works on it. Where both have a key, the inner op has its way,
// and `log` hears of the other item.
namespace mlir::md {

/// Gives `wrapper` the metadata of the loop that it holds, if it holds one.
void moveToWrapper(Operation *wrapper, StringRef pass, AuditLog &log);

/// Gives `loop` the metadata of the ops that wrap it. Returns whether any does.
bool moveFromWrappers(Operation *loop, StringRef pass, AuditLog &log);

/// The metadata that `loop` and its wrappers have together.
Metadata uniteWithWrappers(Operation *loop, StringRef pass, AuditLog &log);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_WRAPPERS_H
