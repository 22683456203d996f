//===- Withhold.h - Saying why a claim is not made ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_WITHHOLD_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_WITHHOLD_H

#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/Audit.h"

namespace mlir::md::detail {

/// Reports that `claim` is withheld, and returns `bag` without its claims. One
/// that the user made counts as dropped.
inline LoopAttr withhold(const Claim &claim, LoopAttr bag, StringRef pass,
                         AuditLog &log) {
  Location loc = claim.loop->getLoc();
  if (const auto &listener =
          AuditOptions::get(loc.getContext()).withheldClaimListener) {
    listener(claim);
  } else {
    InFlightDiagnostic remark = emitRemark(loc, claim.describeWithholding());
    for (auto [op, note] : claim.notes)
      remark.attachNote(op->getLoc()) << note;
  }

  for (NamedAttribute item : bag)
    if (item.getName() == keys::kParallelAccesses ||
        (item.getName() == keys::kParallel && !isDerivedClaim(item)))
      log.add(Fate::Dropped, loc, Family::Loop, item, pass, claim.reason);
  return bag.erase(keys::kParallel).erase(keys::kParallelAccesses);
}

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_WITHHOLD_H
