//===- Advice.h - Making a verdict useful to its reader -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_EXPLAIN_ADVICE_H
#define MD_LIB_CODEGEN_EXPLAIN_ADVICE_H

#include "md/CodeGen/Verdict.h"
#include "mlir/IR/Location.h"

namespace mlir::md::detail {

/// An argument of a function, which may be gone by now.
struct Argument {
  unsigned number;
  Location loc;
};

/// The arguments of the function around `loop` that it accesses, and that may
/// overlap another buffer where one of the two is written.
SmallVector<Argument, 2> findOverlappingArguments(Operation *loop);

/// Whether `loop` stands for a nest, or has a loop in it.
bool holdsSeveralLoops(Operation *loop);

/// What the user can do about an ignored hint or claim; empty if nothing.
std::string findCure(const Verdict &verdict, ArrayRef<Argument> overlapping);

/// The same for the reason why md has left a nest to LLVM.
std::string findCureForNest(StringRef obstacle, ArrayRef<Argument> overlapping);

/// Leaves out of the detail each position that its line has given already.
void removeRepeatedPositions(Verdict &verdict);

/// Tells apart sorted verdicts that have one position and one hint.
void numberLoopsThatSharePositions(MutableArrayRef<Verdict> verdicts);

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_EXPLAIN_ADVICE_H
