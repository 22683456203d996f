//===- Carriers.h - The roles of ops that carry metadata ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_CARRIERS_H
#define MD_DIALECT_MD_IR_CARRIERS_H

#include "md/Dialect/MD/IR/KindRecord.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"

namespace mlir::md {

/// Whether `op` is a loop with a region, or stands for a nest.
bool isLoop(Operation *op);

/// The loop that `op` wraps, through any number of wrappers, or else `op`.
Operation *unwrapLoop(Operation *op);

/// The dimensions of `op`, outermost first; none if it is no loop.
SmallVector<LoopDim, 2> getLoopDims(Operation *op);

/// Whether `op` is a call, or an intrinsic that becomes one.
bool isCall(Operation *op);

/// Whether `op` allocates its result.
bool isAllocation(Operation *op);

/// Whether `op` loads or stores, and is neither a call nor holds other ops.
bool isAccess(Operation *op);

/// Whether `op` is a symbol that is neither a function nor a symbol table.
bool isGlobal(Operation *op);

/// Whether `op` is, or may be lowered to, one of these. Exact for the ops of
/// the LLVM dialect.
bool mayBecome(Operation *op, Carrier carriers);

/// Whether `op` has the role that `#md.kind` calls `role`. Nothing if there is
/// no such role.
std::optional<bool> hasRole(Operation *op, StringRef role);

/// Whether `name` is one of the roles of `#md.kind`.
bool isRoleName(StringRef name);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_CARRIERS_H
