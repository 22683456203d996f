//===- LoopSwitches.h - Two spellings of a loop switch --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TARGET_LLVMIR_LOOPSWITCHES_H
#define MD_TARGET_LLVMIR_LOOPSWITCHES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class MDTuple;
class Metadata;
} // namespace llvm

namespace mlir::md {

/// Whether `STEM.enable` has an `i1` up to LLVM 22. Later versions have
/// `STEM.enable` and `STEM.disable`, without an operand.
bool isLoopSwitchStem(llvm::StringRef stem);

/// The later spelling of the property with these operands; null unless it is a
/// switch in the earlier one.
llvm::MDTuple *getPairedLoopSwitch(llvm::ArrayRef<llvm::Metadata *> operands);

} // namespace mlir::md

#endif // MD_TARGET_LLVMIR_LOOPSWITCHES_H
