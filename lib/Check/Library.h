//===- Library.h - What the C library does to memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CHECK_LIBRARY_H
#define MD_LIB_CHECK_LIBRARY_H

#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::md::check {

/// What a function of the C library, of C++'s or of MLIR's does to memory.
struct Model {
  enum Effect { Allocates, Frees, Copies, Fills, CopiesMemRef } effect;
  StringLiteral name;
  /// A `p` for each pointer that it takes, and an `i` for each integer. The
  /// size is the product of those that are `n`.
  StringLiteral parameters;
};

/// Null unless `call` is of such a function.
const Model *findModel(CallOpInterface call);

/// Empty for an indirect call.
StringRef getCalleeName(CallOpInterface call);

} // namespace mlir::md::check

#endif // MD_LIB_CHECK_LIBRARY_H
