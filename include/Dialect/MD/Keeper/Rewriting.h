//===- Rewriting.h - Carrying metadata in a pattern -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_KEEPER_REWRITING_H
#define MD_DIALECT_MD_KEEPER_REWRITING_H

#include "md/Dialect/MD/IR/Kind.h"

namespace mlir {
class OpBuilder;
class RewriterBase;
} // namespace mlir

// For passes that see the md attributes, and know better than the keeper which
// op stands for which. Each function reports what it cannot carry in the name
// of `pass`, and fails only if that is an error, as it is in strict mode.
// Weights keep their order, and facts are taken to stay true.
namespace mlir::md {

/// Gives `to` the metadata of `from`, beside what it has.
LogicalResult copyMetadata(Operation *from, Operation *to, StringRef pass);

/// Replaces `op` by `replacement`, which inherits its metadata.
LogicalResult replaceOpWithMetadata(RewriterBase &rewriter, Operation *op,
                                    Operation *replacement, StringRef pass);

/// Clones `op`. The clone takes `share` of the counts in it and in the ops that
/// it holds, and the original keeps the rest.
FailureOr<Operation *> cloneWithMetadata(OpBuilder &builder, Operation *op,
                                         Share share, StringRef pass);

/// Replaces `other` by `kept`, combining their metadata kind by kind.
LogicalResult mergeOpsWithMetadata(RewriterBase &rewriter, Operation *kept,
                                   Operation *other, MergeMode mode,
                                   StringRef pass);

} // namespace mlir::md

#endif // MD_DIALECT_MD_KEEPER_REWRITING_H
