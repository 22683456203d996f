//===- Passes.h - Conversions to and from the LLVM dialect ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CONVERSION_PASSES_H
#define MD_CONVERSION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace mlir::md {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "md/Conversion/Passes.h.inc"

/// Has the keeper run `--convert-md-to-llvm` on each `gpu.module` before
/// `--gpu-module-to-binary` translates it, which upstream's pipelines leave no
/// room for.
void registerGPUModuleConversion(DialectRegistry &registry);

} // namespace mlir::md

#endif // MD_CONVERSION_PASSES_H
