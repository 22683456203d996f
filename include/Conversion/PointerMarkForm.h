//===- PointerMarkForm.h - Marked pointers in LLVM IR ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CONVERSION_POINTERMARKFORM_H
#define MD_CONVERSION_POINTERMARKFORM_H

#include "llvm/ADT/StringRef.h"

namespace mlir::md {

/// A marked pointer is a call of `llvm.ptr.annotation` whose text is a global
/// with this attachment, laid out as `!md.mark` is. Passes may drop the
/// metadata of a call, but not its operands.
constexpr llvm::StringLiteral kPointerMarkAttachment = "md.pointer_mark";

} // namespace mlir::md

#endif // MD_CONVERSION_POINTERMARKFORM_H
