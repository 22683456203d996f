//===- CompileUnits.h - The lists of a compile unit -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_COMPILEUNITS_H
#define MD_LIB_TARGET_LLVMIR_COMPILEUNITS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class MDNode;
class Module;
} // namespace llvm

namespace mlir::md::detail {

/// Named metadata that stands for `llvm.dbg.cu` while a module is in MLIR.
/// Upstream knows a unit only as the scope of something else, and has no fields
/// for what it lists. Each node is
///
///     !{unit, !{!"globals", ...}, !{!"enums", ...}, ...}
constexpr StringLiteral kCompileUnitsName = "md.compile_units";

/// Those nodes for the units of `module`.
SmallVector<llvm::MDNode *, 1> describeCompileUnits(llvm::Module &module);

/// Gives each unit the lists that such a node has for it, and removes the node.
void restoreCompileUnits(llvm::Module &module);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_COMPILEUNITS_H
