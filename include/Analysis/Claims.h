//===- Claims.h - Whether a loop may be called parallel -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_ANALYSIS_CLAIMS_H
#define MD_ANALYSIS_CLAIMS_H

#include "mlir/IR/Operation.h"

#include <optional>
#include <string>

namespace mlir::md {

class LoopBody;

/// Begins the remark that a loop's parallel claim is not passed on to LLVM.
constexpr StringLiteral kWithheldPrefix = "withheld the parallel claim";

enum class ClaimOrigin {
  /// A bag has `parallel` or `parallel_accesses`.
  Written,
  /// The op asserts it, as `scf.parallel` and linalg's iterators do.
  Derived,
};

enum class ClaimStatus {
  /// Nothing speaks against it.
  Holds,
  /// It holds, but LLVM 22 could miscompile a loop that it is told so of.
  UnsafeInLLVM,
  /// The op or its body shows a dependence, or is too large to check.
  MayBeFalse,
  /// The bag has `parallel = false`.
  Refused,
};

/// The claim that the iterations of one dimension of a loop are independent.
struct Claim {
  /// The loop op, or a latch of a loop of blocks.
  Operation *loop;
  unsigned dim = 0, numDims = 1;
  ClaimOrigin origin = ClaimOrigin::Written;
  ClaimStatus status = ClaimStatus::Holds;
  /// Unless it holds: why not, and the ops that show it.
  std::string reason = {};
  SmallVector<std::pair<Operation *, StringRef>, 2> notes = {};

  /// Whether a transformation may rely on it.
  bool isTrusted() const {
    return status == ClaimStatus::Holds || status == ClaimStatus::UnsafeInLLVM;
  }

  /// `kWithheldPrefix`, with the dimension and the reason.
  std::string describeWithholding() const;
};

/// The claim on dimension `dim` of `loop`, judged by the op alone. Nothing if
/// it is neither written nor asserted. The dialect must be loaded.
std::optional<Claim> getClaim(Operation *loop, unsigned dim);

/// Judges `claim` by the accesses in its loop, unless it is in doubt already.
void checkClaim(Claim &claim, const LoopBody &body);

/// `getClaim`, then `checkClaim` if the op has a body with induction variables.
std::optional<Claim> analyzeClaim(Operation *loop, unsigned dim);

/// Writes `parallel = derived` for each dimension of a loop under `root` that
/// has a body, and asserts independence that can be trusted.
void writeDerivedClaims(Operation *root);

/// Writes `parallel = false` for a dimension whose claim would be derived. One
/// that the user has written stands.
void refuseDerivedClaim(Operation *loop, unsigned dim);

} // namespace mlir::md

#endif // MD_ANALYSIS_CLAIMS_H
