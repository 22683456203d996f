//===- Runtime.h - Calling the runtime, and linking it in -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CHECK_RUNTIME_H
#define MD_LIB_CHECK_RUNTIME_H

#include "Plan.h"
#include "Runtime/Protocol.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::md::check {

/// Begins the name of each symbol that checking adds.
constexpr StringLiteral kSymbolPrefix = "__md_check_";

/// The functions in Runtime/, and the texts that their reports are made of.
class Runtime {
public:
  /// Null after an error.
  static std::unique_ptr<Runtime> load(ModuleOp module);

  /// The function that the C files call `name`.
  LLVM::LLVMFuncOp getFunction(StringRef name);
  /// The globals for the runtime's `Site` and `Fact`.
  LLVM::GlobalOp getSite(Location loc);
  LLVM::GlobalOp getFact(const Statement &statement);

  /// Moves all that has been asked for into the module.
  LogicalResult link();

private:
  Runtime(ModuleOp module, OwningOpRef<ModuleOp> library);
  LLVM::GlobalOp getText(const std::string &text, bool isFact);
  LogicalResult shareDeclaration(LLVM::LLVMFuncOp ours, Operation *theirs,
                                 SymbolTable &table);

  ModuleOp module;
  OwningOpRef<ModuleOp> library;
  SymbolTable symbols;
  SetVector<Operation *> used;
  llvm::StringMap<LLVM::GlobalOp> texts;
};

/// Builds checks, all at one location.
class Emitter : public OpBuilder {
public:
  Emitter(const OpBuilder &builder, Location loc, Runtime &runtime)
      : OpBuilder(builder), loc(loc), runtime(runtime) {}

  template <typename OpT, typename... Args>
  OpT make(Args &&...args) {
    return OpT::create(*this, loc, std::forward<Args>(args)...);
  }

  Type getPointerType() { return getType<LLVM::LLVMPointerType>(); }
  Value getNumber(uint64_t number);
  /// An integer or a pointer as an `i64`.
  Value toNumber(Value value, bool isSigned = false);
  Value add(Value number, uint64_t constant);
  Value getSite(Location place);
  Value getFact(const Statement &statement);

  /// The bytes that `count` values of `type` take in an array.
  Value getArraySize(Type type, Value count);
  Value getNumLanes(VectorType type);

  /// Calls the runtime. Integers and pointers are converted to its `uint64_t`,
  /// and null stands for 0.
  Value call(StringRef name, ArrayRef<Value> arguments);

  Location loc;
  Runtime &runtime;
};

} // namespace mlir::md::check

#endif // MD_LIB_CHECK_RUNTIME_H
