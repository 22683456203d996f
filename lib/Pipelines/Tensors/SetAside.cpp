//===- SetAside.cpp - Functions that have no tensors ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;
using namespace mlir::md::detail;

static bool contains(Operation *root, function_ref<bool(Operation *)> test) {
  return root
      ->walk([&](Operation *op) -> WalkResult { return failure(test(op)); })
      .wasInterrupted();
}

BufferFunctions::BufferFunctions(ModuleOp module) {
  // Any memref may then be a tensor's buffer, which has yet to be placed.
  if (contains(module, llvm::IsaPred<bufferization::ToBufferOp>))
    return;
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>())) {
    if (function.isExternal() || contains(function, [](Operation *op) {
          return needsTensorLowering(op) ||
                 op->getName().getDialectNamespace() == "tosa";
        }))
      continue;
    OpBuilder builder(function);
    auto declaration =
        func::FuncOp::create(builder, function.getLoc(), function.getName(),
                             function.getFunctionType());
    declaration.setPrivate();
    function->remove();
    functions.emplace_back(declaration, function);
  }
}

void BufferFunctions::restore() {
  for (auto [declaration, function] : std::exchange(functions, {})) {
    OpBuilder(declaration).insert(function);
    declaration.erase();
  }
}
