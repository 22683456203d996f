//===- LoopAnnotation.h - Upstream's spelling of a bag --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CONVERSION_LOOPANNOTATION_H
#define MD_LIB_CONVERSION_LOOPANNOTATION_H

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

namespace mlir::md::detail {

/// The bag that says what `annotation` does. Null, after an error, if invalid.
LoopAttr raiseLoopAnnotation(EmitErrorFn emitError,
                             LLVM::LoopAnnotationAttr annotation);

/// The annotation for those items of `bag` that upstream's exporter emits as
/// LLVM reads them, or null if there are none. `rest` gets the other items.
LLVM::LoopAnnotationAttr lowerToLoopAnnotation(LoopAttr bag, LoopAttr &rest);

} // namespace mlir::md::detail

#endif // MD_LIB_CONVERSION_LOOPANNOTATION_H
