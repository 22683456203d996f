//===- InitAllMD.h - Everything that md's tools register ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_INITALLMD_H
#define MD_INITALLMD_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::md {

/// Registers every upstream dialect and extension, and md with its models, its
/// lowerings and its translation to LLVM IR.
void registerAllDialects(DialectRegistry &registry);

/// Registers md's passes, for command lines and textual pipelines.
void registerMDPasses();

} // namespace mlir::md

#endif // MD_INITALLMD_H
