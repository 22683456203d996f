//===- LoopAnnotation.td - Upstream's fields beside md's keys -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CONVERSION_LOOPANNOTATION_TD
#define MD_LIB_CONVERSION_LOOPANNOTATION_TD

include "md/Dialect/MD/IR/LoopKinds.td"
include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"

#endif // MD_LIB_CONVERSION_LOOPANNOTATION_TD
