//===- Async.cpp - Traits of the passes for async -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Conversion/AsyncToLLVM/AsyncToLLVM.h"
#include "mlir/Dialect/Async/Passes.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::md;

void md::detail::addAsyncPasses(PassTraitsRegistry &passes) {
  addAll(passes, threading(), createAsyncParallelForPass());
  addAll(passes, PassTraits::lowering(), createAsyncFuncToAsyncRuntimePass(),
         createAsyncToAsyncRuntimePass(), createConvertAsyncToLLVMPass());
  addAll(passes, simplifying(), createAsyncRuntimePolicyBasedRefCountingPass(),
         createAsyncRuntimeRefCountingOptPass(),
         createAsyncRuntimeRefCountingPass());
}
