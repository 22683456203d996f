//===- Remarks.h - Remarks that others listen for -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMS_REMARKS_H
#define MD_DIALECT_MD_TRANSFORMS_REMARKS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::md {

/// Begins the remark that a loop's parallel claim is not passed on to LLVM.
constexpr llvm::StringLiteral kWithheldPrefix = "withheld the parallel claim";

} // namespace mlir::md

#endif // MD_DIALECT_MD_TRANSFORMS_REMARKS_H
