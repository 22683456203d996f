//===- Outlining.h - Facts for a function that was outlined ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_ANALYSIS_OUTLINING_H
#define MD_ANALYSIS_OUTLINING_H

#include "md/Dialect/MD/IR/Facts.h"

namespace mlir::md {

/// The facts of `value` that hold wherever it is passed, and however late.
FactAttr getLastingFacts(Value value);

/// Gives the arguments of `kernel`, which many threads run at once with
/// `operands`, the facts of those that still hold in each thread.
void giveFactsToKernel(ValueRange operands, FunctionOpInterface kernel);

} // namespace mlir::md

#endif // MD_ANALYSIS_OUTLINING_H
