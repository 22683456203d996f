//===- MarkOpsToLLVM.h - Lowering the ops that mark a pointer -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CONVERSION_MARKOPSTOLLVM_H
#define MD_CONVERSION_MARKOPSTOLLVM_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::md {

/// Has `--convert-to-llvm` lower the ops that mark a pointer.
void registerMarkOpsToLLVM(DialectRegistry &registry);

} // namespace mlir::md

#endif // MD_CONVERSION_MARKOPSTOLLVM_H
