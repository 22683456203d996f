//===- Registration.h - Registering the dialect ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_REGISTRATION_H
#define MD_DIALECT_MD_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::md {

/// Registers the dialect, with the models that tell it about upstream's ops.
void registerMDDialect(DialectRegistry &registry);

} // namespace mlir::md

#endif // MD_DIALECT_MD_REGISTRATION_H
