//===- Samples.h - Asking upstream what it gives back ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_SAMPLES_H
#define MD_LIB_TARGET_LLVMIR_SAMPLES_H

#include "mlir/Support/LLVM.h"
#include "llvm/IR/Module.h"

#include <memory>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace mlir::md::detail {

/// A small module of instructions and symbols that are like those of the input,
/// to send through upstream's import and export. What comes back shows what
/// they keep, in whichever version of MLIR this is.
class Samples {
public:
  explicit Samples(const llvm::Module &input);

  /// Adds a copy of `value` that refers to nothing else, and returns its
  /// number. None if `value` cannot stand alone.
  std::optional<unsigned> add(const llvm::Value &value);

  /// Sends the samples there and back. Emits no diagnostic.
  void roundTrip(MLIRContext *context, bool preferUnregisteredIntrinsics);

  /// What a sample has become. Null if it did not come back.
  llvm::Value *getResult(unsigned number) const;

  bool keptDataLayout(const llvm::DataLayout &layout) const {
    return !module || module->getDataLayout() == layout;
  }

private:
  void addSymbol(const llvm::GlobalValue &symbol, const Twine &name);
  bool addInstruction(const llvm::Instruction &original, const Twine &name);

  std::unique_ptr<llvm::Module> module;
  /// For each sample its opcode, or zero for a symbol.
  SmallVector<unsigned> opcodes;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_SAMPLES_H
