//===- StandIns.h - Calls that upstream cannot import ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_STANDINS_H
#define MD_LIB_TARGET_LLVMIR_STANDINS_H

#include "NodeImporter.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"

namespace llvm {
class CallInst;
class FunctionType;
} // namespace llvm

namespace mlir::md::detail {

/// Upstream refuses a call with a metadata operand, and cannot export one to a
/// function that only has the name of an intrinsic. Such a call is imported as
/// one to a stand-in, and then restored.
class CallStandIns {
public:
  struct Call {
    std::string callee;
    /// For each operand, the metadata that it was, or null.
    SmallVector<llvm::Metadata *, 4> metadata;
    /// The operands that wrap a local value, and are now that value.
    SmallVector<unsigned, 0> locals;
  };

  /// Whether `call` needs a stand-in, if upstream has no op for it.
  static bool isNeeded(const llvm::CallInst &call);

  /// Points `call` at a stand-in that takes no metadata.
  Call replace(llvm::CallInst &call);

  /// Turns `op` back into `call`. Returns the op that now stands for it; null
  /// after an error.
  Operation *restore(Operation *op, const Call &call, const NodeImporter &nodes,
                     NativeForms &native);

  /// Erases what the stand-ins left in `symbols`.
  void cleanUp(SymbolTable &symbols);

private:
  llvm::MapVector<std::pair<llvm::Function *, llvm::FunctionType *>,
                  llvm::Function *>
      functions;
  SmallVector<std::string> names;
  llvm::SetVector<Operation *> placeholders;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_STANDINS_H
