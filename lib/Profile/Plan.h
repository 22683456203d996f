//===- Plan.h - What is counted in a function, and where ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_PLAN_H
#define MD_LIB_PROFILE_PLAN_H

#include "Sizes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ProfileData/InstrProf.h"

#include <array>
#include <vector>

namespace mlir::md::profile {

/// The one description of a function's record, which instrumenting and applying
/// both follow. It depends only on what the fingerprint covers.
struct Plan {
  /// An index into `counts`.
  using CountId = unsigned;

  struct Counter {
    enum class Place {
      /// Adds one before `op`.
      Before,
      /// Adds one on entering `block`.
      Entry,
      /// Adds one on the way from `op` to its successor `index`.
      Edge,
      /// Adds the condition of `op`.
      Condition,
      /// Before the loop `op`, adds the iterations of dimension `index`.
      Trips,
    };
    Place place;
    Operation *op = nullptr;
    Block *block = nullptr;
    unsigned index = 0;
  };

  /// A counter's value, or else what is left of `whole` without `part`.
  struct Count {
    std::optional<unsigned> counter;
    CountId whole = 0, part = 0;
  };

  /// A choice with a count for each arm, or a call with its own.
  struct Weighted {
    Operation *op;
    SmallVector<CountId, 2> weights;
  };

  /// `counts` has the entries, then the iterations of each counted dimension.
  struct Loop {
    Operation *op;
    SmallVector<CountId, 2> counts;
  };

  /// Records a value before `op`: a size, or else the callee of a call or the
  /// bytes of a copy.
  struct ValueSite {
    Operation *op;
    std::optional<Size> size;
    CountId total;
  };

  struct SizeUse {
    Operation *op;
    SizeRef ref;
    unsigned site;
  };

  explicit Plan(FunctionOpInterface function);

  /// Whether `record` has the counters and sites of this plan.
  bool fits(const llvm::InstrProfRecord &record) const;

  /// The value of each count, given those of the counters.
  std::vector<uint64_t> evaluate(ArrayRef<uint64_t> counterValues) const;

  /// The first counts the function's entries.
  std::vector<Counter> counters;
  std::vector<Count> counts;
  std::vector<Weighted> weighted;
  std::vector<Loop> loops;
  /// LLVM's kinds `IPVK_IndirectCallTarget` and `IPVK_MemOPSize`.
  std::vector<ValueSite> targetSites, sizeSites;
  /// Those of one op are adjacent.
  std::vector<SizeUse> sizeUses;
};

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_PLAN_H
