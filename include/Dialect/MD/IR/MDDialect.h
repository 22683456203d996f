//===- MDDialect.h - The md dialect ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDDIALECT_H
#define MD_DIALECT_MD_IR_MDDIALECT_H

#include "mlir/IR/Dialect.h"

#include <memory>

namespace mlir::md {
struct AuditOptions;
class KindRegistry;
namespace detail {
struct DialectState;
} // namespace detail
} // namespace mlir::md

#include "md/Dialect/MD/IR/MDDialect.h.inc"

#endif // MD_DIALECT_MD_IR_MDDIALECT_H
