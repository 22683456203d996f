//===- FactOps.h - The op that states facts of any value ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_FACTOPS_H
#define MD_DIALECT_MD_IR_FACTOPS_H

#include "md/Dialect/MD/IR/MDDialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::md {
/// What `md.assume` writes, so that it is neither erased nor hoisted.
struct AssumptionResource : SideEffects::Resource::Base<AssumptionResource> {
  StringRef getName() final { return "<Assumptions>"; }
};
} // namespace mlir::md

#define GET_OP_CLASSES
#include "md/Dialect/MD/IR/FactOps.h.inc"

#endif // MD_DIALECT_MD_IR_FACTOPS_H
