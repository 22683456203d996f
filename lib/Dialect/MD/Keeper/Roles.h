//===- Roles.h - What ops are for -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_ROLES_H
#define MD_LIB_DIALECT_MD_KEEPER_ROLES_H

#include "mlir/IR/Operation.h"

namespace mlir::md::detail {

/// What an op is for, which decides the principal among the ops that it
/// becomes.
enum class Role : uint8_t {
  Symbol,
  Loop,
  Choice,
  Jump,
  Load,
  Store,
  Atomic,
  /// Touches memory in some other way, as a copy does.
  Memory,
  /// An intrinsic that does not say what it touches.
  Intrinsic,
  Allocation,
  Call,
  Terminator,
  Other,
};

/// Asks interfaces and traits once for each kind of op, since that is slow.
class Roles {
public:
  Role get(Operation *op) {
    Role role = describe(op).role;
    return role == Role::Symbol && !isSymbol(op) ? Role::Other : role;
  }

  /// Whether `op` does something, so that no pass simply deletes it.
  bool hasEffect(Operation *op);

  /// An op in `op` that is likely to outlast a rewrite of it, or null.
  Operation *findBodyOp(Operation *op);

private:
  struct Description {
    Role role;
    bool isPure, isTerminator, isConstant;
  };

  Description describe(Operation *op) {
    auto known = descriptions.find(op->getName().getAsOpaquePointer());
    return known != descriptions.end() ? known->second : describeAnew(op);
  }
  Description describeAnew(Operation *op);
  static bool isSymbol(Operation *op);

  DenseMap<const void *, Description> descriptions;
};

/// The name of the function that a call names, or null.
StringAttr getCallee(Operation *op);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_ROLES_H
