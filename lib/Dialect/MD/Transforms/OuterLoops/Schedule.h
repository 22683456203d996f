//===- Schedule.h - The loops around the tiles ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_SCHEDULE_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_SCHEDULE_H

#include "Plan.h"

namespace mlir::md::outer {

/// Builds the loops that run `plan` before the copy in `nest`. `panel` is the
/// flat buffer for its packed input, if it has one.
void emitSchedule(OpBuilder &builder, Nest &nest, const Plan &plan,
                  Value panel);

/// Whether what `nest` and `plan` assume holds, or null if it always does.
Value emitGuard(OpBuilder &builder, Nest &nest, const Plan &plan);

/// If a `linalg.fill` just before the nest only gives its accumulators their
/// first value, has them start from that value, and returns the fill.
Operation *absorbFill(Nest &nest);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_SCHEDULE_H
