//===- PassTraits.h - What the keeper may assume of a pass ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_KEEPER_PASSTRAITS_H
#define MD_DIALECT_MD_KEEPER_PASSTRAITS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::md {

/// The facts that are known to stay true through a pass.
enum class FactsKept {
  None,
  /// Those about values, such as `range` and `mustprogress`. The pass may
  /// rearrange loops and buffers, so it may falsify a parallel claim.
  Values,
  All,
};

/// The defaults assume nothing, and are what an unknown pass gets.
struct PassTraits {
  FactsKept keeps = FactsKept::None;
  /// Each loop runs as many iterations as before, whatever its new bounds.
  bool keepsTripCounts = false;
  /// The pass deletes no code, so an item whose op is gone was dropped.
  bool isLowering = false;
  /// The keeper stays out: the pass leaves ops in place, or carries and reports
  /// their metadata itself. The passes of a pipeline that it runs are kept.
  bool managesMetadata = false;
  /// The pass makes loops parallel, assuming that buffers do not overlap.
  bool assumesDistinctBuffers = false;
  /// The pass may turn the parallel dimensions of an op into parallel loops,
  /// where a dependence that the op made plain no longer is.
  bool makesParallelLoops = false;

  /// The traits of a conversion that keeps every fact.
  static PassTraits lowering() {
    return {FactsKept::All, /*keepsTripCounts=*/true, /*isLowering=*/true};
  }
};

/// Sets the traits of the pass with this command-line argument, or for a pass
/// without one, this name. They hold in the whole process.
void setPassTraits(StringRef pass, PassTraits traits);

PassTraits getPassTraits(StringRef pass);

} // namespace mlir::md

#endif // MD_DIALECT_MD_KEEPER_PASSTRAITS_H
