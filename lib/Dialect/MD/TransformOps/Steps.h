//===- Steps.h - The keeper around each step of a script ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMOPS_STEPS_H
#define MD_LIB_DIALECT_MD_TRANSFORMOPS_STEPS_H

#include "md/Dialect/MD/IR/Audit.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "llvm/Support/RWMutex.h"

namespace mlir::md::detail {

/// Upstream's interpreter calls no hook between two transform ops. But it
/// reaches each through `TransformOpInterface`, whose table of methods belongs
/// to the context, so the keeper puts a function of its own in that table.
class StepHooks : public transform::TransformDialectData<StepHooks> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StepHooks)
  explicit StepHooks(MLIRContext *context) : TransformDialectData(context) {}
  using Apply = decltype(transform::TransformOpInterface::Concept::apply);

  /// Hooks each transform op that the context of `op` has by now.
  static LogicalResult install(Operation *op);

  /// The method that the hook of this op has replaced.
  static Apply getOriginal(OperationName name);

private:
  static const StepHooks &get(MLIRContext *context);

  mutable DenseMap<OperationName, Apply> originals;
  mutable llvm::sys::SmartRWMutex<true> mutex;
};

/// Logs the items of `before` that `step` has taken from `op`, or changed.
void logOverrides(Operation *step, Operation *op, Family family, SetAttr before,
                  AuditLog &log);

/// Adds to the audit of the script, which then no longer says that these items
/// have moved.
void reportEdits(AuditLog &&edits);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_TRANSFORMOPS_STEPS_H
