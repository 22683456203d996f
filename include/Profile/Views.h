//===- Views.h - Ways to look at an applied profile -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PROFILE_VIEWS_H
#define MD_PROFILE_VIEWS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::md {

/// Prints the `top` hottest functions and loops. Fails if `module` has no
/// counts.
LogicalResult printProfileReport(ModuleOp module, unsigned top,
                                 raw_ostream &os);

/// Prints the control flow of a function in Graphviz's language. An empty
/// `name` picks the hottest. Fails if there is no such function, or it has no
/// counts.
LogicalResult printProfileGraph(ModuleOp module, StringRef name,
                                raw_ostream &os);

} // namespace mlir::md

#endif // MD_PROFILE_VIEWS_H
