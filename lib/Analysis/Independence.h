//===- Independence.h - When to withhold a claim --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_INDEPENDENCE_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_INDEPENDENCE_H

#include "LoopBody.h"
#include "Withhold.h"

namespace mlir::md::detail {

/// Why the iterations of `body` must not be claimed independent, if there is a
/// reason: the claim is visibly false, or LLVM 22 could miscompile it.
std::optional<Objection> findObjection(const LoopBody &body);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_INDEPENDENCE_H
