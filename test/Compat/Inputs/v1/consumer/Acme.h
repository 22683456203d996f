//===- Acme.h - A dialect that knows nothing of md ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_EXAMPLES_CONSUMER_ACME_H
#define MD_EXAMPLES_CONSUMER_ACME_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "AcmeDialect.h.inc"

#define GET_OP_CLASSES
#include "AcmeOps.h.inc"

namespace mlir {
class Pass;
} // namespace mlir

namespace acme {

/// `acme-lower`: turns each `acme.repeat` into blocks and branches.
std::unique_ptr<mlir::Pass> createLowerPass();

} // namespace acme

#endif // MD_EXAMPLES_CONSUMER_ACME_H
