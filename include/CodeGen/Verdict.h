//===- Verdict.h - Whether LLVM followed a hint ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_VERDICT_H
#define MD_CODEGEN_VERDICT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::md {

/// The `hint` of a verdict on a loop that has neither a hint nor a claim. It
/// counts as a claim, and is applied if the loop was vectorized or unrolled.
constexpr StringLiteral kPlainLoop = "loop";

/// What became of one hint or one parallel claim.
struct Verdict {
  /// Where the op is. The line is 0 if its location names no file.
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  /// The function that holds the op.
  std::string function;
  /// As it is spelt in a bag: `unroll.count = 4`, `parallel`.
  std::string hint;
  /// A claim permits and does not ask, so it is no fault if it goes unused.
  bool isClaim = false;
  bool applied = false;
  /// What LLVM did, or why it did not.
  std::string detail;
  /// Empty, unless following the hint may have changed the results.
  std::string warning;
};

/// Prints a line for each verdict, and one for each warning.
void printVerdicts(ArrayRef<Verdict> verdicts, raw_ostream &os);

/// Prints `{"version": 1, "verdicts": [...]}`.
void printVerdictsAsJSON(ArrayRef<Verdict> verdicts, raw_ostream &os);

} // namespace mlir::md

#endif // MD_CODEGEN_VERDICT_H
