//===- Rewriting.cpp - Carrying metadata in a pattern ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/Keeper/Rewriting.h"

#include "md/Dialect/MD/IR/Audit.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::md;

/// Logs what became of the items that the op at `loc` had.
static void logChanges(AuditLog &log, Location loc, const Metadata &before,
                       const Metadata &after, Fate fate, StringRef pass,
                       const Twine &reason) {
  before.forEach([&](Family family, NamedAttribute item) {
    Attribute value = after.lookup(family, item.getName());
    if (fate != Fate::Rescaled || value != item.getValue())
      log.add(value ? fate : Fate::Dropped, loc, family, item, pass, reason);
  });
}

LogicalResult md::copyMetadata(Operation *from, Operation *to, StringRef pass) {
  Metadata source = Metadata::of(from);
  if (source.empty())
    return success();
  KindTable kinds(from);
  Metadata carried = source;
  carried.update([&](Family family, NamedAttribute item) {
    return succeeded(kinds.verifyCarrier(nullptr, to, family, item))
               ? item.getValue()
               : Attribute();
  });
  Metadata joined = kinds.unite(Metadata::of(to), carried);
  joined.applyTo(to);

  AuditLog log(from->getContext());
  logChanges(log, from->getLoc(), source, joined, Fate::Moved, pass,
             "its op became '" + to->getName().getStringRef() + "'");
  return log.emit();
}

LogicalResult md::replaceOpWithMetadata(RewriterBase &rewriter, Operation *op,
                                        Operation *replacement,
                                        StringRef pass) {
  rewriter.startOpModification(replacement);
  LogicalResult result = copyMetadata(op, replacement, pass);
  rewriter.finalizeOpModification(replacement);
  rewriter.replaceOp(op, replacement);
  return result;
}

FailureOr<Operation *> md::cloneWithMetadata(OpBuilder &builder, Operation *op,
                                             Share share, StringRef pass) {
  Operation *clone = builder.clone(*op);
  KindTable kinds(op);
  AuditLog log(op->getContext());
  auto rescale = [&](Operation *root, Share part) {
    root->walk([&](Operation *nested) {
      Metadata before = Metadata::of(nested);
      Metadata after = kinds.clone({part, before, {}});
      if (after == before)
        return;
      after.applyTo(nested);
      logChanges(log, nested->getLoc(), before, after, Fate::Rescaled, pass,
                 "its op was cloned");
    });
  };
  rescale(clone, share);
  rescale(op, Share(std::max(0.0L, 1 - share.getFraction())));
  if (failed(log.emit()))
    return failure();
  return clone;
}

LogicalResult md::mergeOpsWithMetadata(RewriterBase &rewriter, Operation *kept,
                                       Operation *other, MergeMode mode,
                                       StringRef pass) {
  Metadata merged =
      KindTable(kept).combine(Metadata::of(kept), Metadata::of(other), mode);
  AuditLog log(kept->getContext());
  for (Operation *op : {kept, other})
    logChanges(log, op->getLoc(), Metadata::of(op), merged, Fate::Merged, pass,
               "two ops became one");
  rewriter.modifyOpInPlace(kept, [&] { merged.applyTo(kept); });
  rewriter.replaceOp(other, kept);
  return log.emit();
}
