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

class PassTraitsRegistry;

/// Registers the dialect, with the models that tell it about upstream's ops and
/// the traits of upstream's passes.
void registerMDDialect(DialectRegistry &registry);

/// Adds those traits alone, but for passes that have some already.
void addUpstreamPassTraits(PassTraitsRegistry &passes);

} // namespace mlir::md

#endif // MD_DIALECT_MD_REGISTRATION_H
