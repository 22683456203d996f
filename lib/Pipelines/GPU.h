//===- GPU.h - Lowering kernels -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PIPELINES_GPU_H
#define MD_LIB_PIPELINES_GPU_H

#include "mlir/Pass/Pass.h"

namespace mlir::md::detail {

/// Lowers each `gpu.module` that has an NVVM or a ROCDL target, and no loop or
/// vector op left, to the LLVM dialect.
std::unique_ptr<Pass> createLowerGPUModules(unsigned indexWidth);

} // namespace mlir::md::detail

#endif // MD_LIB_PIPELINES_GPU_H
