//===- Arithmetic.h - The integer ops in subscripts -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_ANALYSIS_ARITHMETIC_H
#define MD_LIB_ANALYSIS_ARITHMETIC_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::md::detail {

enum class Arithmetic { Add, Sub, Mul, Cast, Other };

inline Arithmetic getArithmetic(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (llvm::is_contained({"arith.addi", "index.add", "llvm.add"}, name))
    return Arithmetic::Add;
  if (llvm::is_contained({"arith.subi", "index.sub", "llvm.sub"}, name))
    return Arithmetic::Sub;
  if (llvm::is_contained({"arith.muli", "index.mul", "llvm.mul"}, name))
    return Arithmetic::Mul;
  if (llvm::is_contained({"arith.extsi", "arith.index_cast", "llvm.sext"},
                         name))
    return Arithmetic::Cast;
  return Arithmetic::Other;
}

/// The checks that compare accesses give up after this many comparisons.
constexpr unsigned kMaxComparisons = 1 << 22;

} // namespace mlir::md::detail

#endif // MD_LIB_ANALYSIS_ARITHMETIC_H
