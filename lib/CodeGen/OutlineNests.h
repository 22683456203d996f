//===- OutlineNests.h - Keeping functions small for LLVM ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_OUTLINENESTS_H
#define MD_LIB_CODEGEN_OUTLINENESTS_H

#include "mlir/Pass/Pass.h"

namespace mlir::md::detail {

/// An outlined function has the name of its caller, this, and a number.
constexpr StringLiteral kOutlinedInfix = ".nest.";

/// LLVM's time grows with the square of the loops in a function. Where there
/// are many, this moves each long-running nest to a function of its own.
std::unique_ptr<Pass> createOutlineNests();

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_OUTLINENESTS_H
