//===- Arithmetic.h - The integer ops in subscripts -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_ANALYSIS_ARITHMETIC_H
#define MD_LIB_ANALYSIS_ARITHMETIC_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::md::detail {

enum class Arithmetic { Add, Sub, Mul, Cast, Other };

inline Arithmetic getArithmetic(Operation *op) {
  return llvm::StringSwitch<Arithmetic>(op->getName().getStringRef())
      .Cases({"arith.addi", "index.add", "llvm.add"}, Arithmetic::Add)
      .Cases({"arith.subi", "index.sub", "llvm.sub"}, Arithmetic::Sub)
      .Cases({"arith.muli", "index.mul", "llvm.mul"}, Arithmetic::Mul)
      .Cases({"arith.extsi", "arith.index_cast", "llvm.sext"}, Arithmetic::Cast)
      .Default(Arithmetic::Other);
}

/// The checks that compare accesses give up after this many comparisons.
constexpr unsigned kMaxComparisons = 1 << 22;

} // namespace mlir::md::detail

#endif // MD_LIB_ANALYSIS_ARITHMETIC_H
