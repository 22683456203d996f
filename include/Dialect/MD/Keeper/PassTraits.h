//===- PassTraits.h - Traits by the name of a pass ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_KEEPER_PASSTRAITS_H
#define MD_DIALECT_MD_KEEPER_PASSTRAITS_H

#include "md/Dialect/MD/IR/PassTraits.h"

namespace mlir::md {

/// Sets the traits of any pass with this command-line argument, or for a pass
/// without one, this name. They hold in the whole process, and overrule those
/// in a context's `PassTraitsRegistry`, which is the better place for them.
void setPassTraits(StringRef pass, PassTraits traits);

/// The traits that were set for this name, or else those that upstream's pass
/// of this name has with its default options.
PassTraits getPassTraits(StringRef pass);

/// The traits that `pass` has when it runs in `context`.
PassTraits getPassTraits(Pass &pass, MLIRContext *context);

} // namespace mlir::md

#endif // MD_DIALECT_MD_KEEPER_PASSTRAITS_H
