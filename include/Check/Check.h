//===- Check.h - Turning facts into run-time checks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CHECK_CHECK_H
#define MD_CHECK_CHECK_H

#include "mlir/IR/BuiltinOps.h"

#include <memory>

namespace mlir::md {

namespace check {
class Plan;
} // namespace check

/// A function of checked code that takes a `void (*)(const char *)`. That then
/// gets each report that would end the process, and may jump out of the code.
constexpr StringLiteral kSetCheckHandlerSymbol = "__md_check_setHandler";

/// A `void()` function of checked code, for a thread to call after something
/// else has jumped out of that code.
constexpr StringLiteral kResetChecksSymbol = "__md_check_reset";

/// Takes the facts out of one module while it is lowered, and puts checks in
/// their place. Facts are read where they were written, since lowering drops
/// those that LLVM has no use for. Accesses are read once they are the LLVM
/// dialect's, where every kind of copy and vector op has become one of a few.
/// Call each step once, in this order, and not under the keeper.
class FactChecker {
public:
  /// With `derivesClaims`, what parallel ops assert is checked too.
  FactChecker(ModuleOp module, unsigned indexBitwidth, bool derivesClaims);
  ~FactChecker();

  static void getDependentDialects(DialectRegistry &registry);

  /// Whether `module` has its checks already.
  static bool isChecked(ModuleOp module);

  /// Marks the facts of values, while there still are tensors. Fails, after an
  /// error, on a module that cannot be checked.
  LogicalResult markValues();

  /// Marks the facts of buffers, and the claims of loops, after
  /// `--convert-llvm-to-md` and bufferization.
  void markBuffersAndLoops();

  /// Builds the checks and adds their runtime, before `--convert-md-to-llvm`.
  /// Warns of each fact that is unchecked, and of code that is unseen.
  LogicalResult instrument();

private:
  ModuleOp module;
  std::unique_ptr<check::Plan> plan;
};

} // namespace mlir::md

#endif // MD_CHECK_CHECK_H
