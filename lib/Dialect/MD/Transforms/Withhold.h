//===- Withhold.h - Saying why a claim is not made ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_WITHHOLD_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_WITHHOLD_H

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/Transforms/Remarks.h"

namespace mlir::md::detail {

/// Why a loop must not be claimed parallel, and the ops that show it.
struct Objection {
  std::string reason;
  SmallVector<std::pair<Operation *, StringRef>, 2> notes = {};
};

/// Emits the remark for dimension `dim` of a loop with `numDims`, and returns
/// `bag` without its claims. One that the user made counts as dropped.
inline LoopAttr withhold(Location loc, unsigned dim, unsigned numDims,
                         LoopAttr bag, const Objection &objection,
                         StringRef pass, AuditLog &log) {
  InFlightDiagnostic remark = emitRemark(loc, kWithheldPrefix);
  if (numDims > 1)
    remark << " of dimension " << dim;
  remark << ": " << objection.reason;
  for (auto [op, note] : objection.notes)
    remark.attachNote(op->getLoc()) << note;

  for (NamedAttribute item : bag)
    if (item.getName() == keys::kParallelAccesses ||
        (item.getName() == keys::kParallel && !isDerivedClaim(item)))
      log.add(Fate::Dropped, loc, Family::Loop, item, pass, objection.reason);
  return bag.erase(keys::kParallel).erase(keys::kParallelAccesses);
}

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_WITHHOLD_H
