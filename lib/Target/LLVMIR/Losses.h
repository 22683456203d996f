//===- Losses.h - What import has no way to keep --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_LOSSES_H
#define MD_LIB_TARGET_LLVMIR_LOSSES_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"

#include <map>
#include <set>
#include <string>

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace mlir::md::detail {

/// A warning, or in strict mode an error.
InFlightDiagnostic emitLoss(Location loc);

/// Gathers what is lost, other than attachments, into a warning for each sort.
class Losses {
public:
  /// `what` is in LLVM's words, and `where` is an instruction or a symbol.
  void add(const Twine &what, const llvm::Value &where);

  /// Looks for losses in the constants and the debug info of `module`.
  void scan(llvm::Module &module);

  /// Reports them all. Fails if there are any in strict mode.
  LogicalResult emit(ModuleOp imported, Location loc);

private:
  struct Loss {
    std::string firstPlace;
    size_t count = 0;
  };

  void scanConstants(llvm::Module &module);
  void scanDebugInfo(llvm::Module &module);

  llvm::MapVector<std::string, Loss, std::map<std::string, unsigned>> losses;
  /// For each kind of debug node, the fields that are lost; none if all is.
  std::map<std::string, std::set<std::string>> debugInfo;
  /// How many debug records should each become an op.
  size_t numRecords = 0;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_LOSSES_H
