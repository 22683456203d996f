//===- Extension.h - Registering md's transform ops -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMOPS_EXTENSION_H
#define MD_DIALECT_MD_TRANSFORMOPS_EXTENSION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::md {

/// Adds the `transform.md` ops, and has the keeper work around each step of a
/// script that upstream's interpreter runs, not around the whole.
void registerTransformDialectExtension(DialectRegistry &registry);

} // namespace mlir::md

#endif // MD_DIALECT_MD_TRANSFORMOPS_EXTENSION_H
