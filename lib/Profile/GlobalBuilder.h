//===- GlobalBuilder.h - Builds tables as LLVM globals --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_GLOBALBUILDER_H
#define MD_LIB_PROFILE_GLOBALBUILDER_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::md::profile {

/// Appends globals to a module. Values are built in the initializer that was
/// opened last.
class GlobalBuilder : public ImplicitLocOpBuilder {
public:
  explicit GlobalBuilder(ModuleOp module);

  /// A private global, whose initializer is then open.
  LLVM::GlobalOp open(const Twine &name, Type type);

  /// Ends the open initializer with an aggregate of `fields`.
  void close(ArrayRef<Value> fields);

  LLVM::GlobalOp addZeroedWords(const Twine &name, uint64_t count);
  LLVM::GlobalOp addBytes(const Twine &name, StringRef bytes);

  Type getPointerType() { return LLVM::LLVMPointerType::get(getContext()); }
  Value getInteger(Type type, uint64_t value);
  Value getNull();

  /// The address of a global or a function; null for a null `symbol`.
  Value getAddress(Operation *symbol);

  ModuleOp getModule() const { return module; }

private:
  LLVM::GlobalOp add(const Twine &name, Type type, Attribute value);

  ModuleOp module;
};

/// `callee`, a function or a pointer, as a pointer.
Value castToPointer(OpBuilder &builder, Location loc, Value callee);

/// The address of a `func.func` or an `llvm.func`, as a pointer.
Value buildFunctionAddress(OpBuilder &builder, Location loc,
                           FunctionOpInterface function);

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_GLOBALBUILDER_H
