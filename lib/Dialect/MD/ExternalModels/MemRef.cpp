//===- MemRef.cpp - Models of the memref dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "Models.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::memref;

static Access describeLoad(LoadOp op) {
  return makeRead(op.getMemRef(), op.getIndices(), op.getType());
}

static Access describeStore(StoreOp op) {
  return makeWrite(op.getMemRef(), op.getIndices(),
                   op.getValueToStore().getType());
}

template <typename OpT>
static Access describeAtomic(OpT op) {
  return makeAtomic(op.getMemref(), op.getIndices(), op.getResult().getType());
}

void md::detail::registerMemRefModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, MemRefDialect *) {
    attachAccess<LoadOp, describeLoad>(context);
    attachAccess<StoreOp, describeStore>(context);
    attachAccess<AtomicRMWOp, describeAtomic>(context);
    attachAccess<GenericAtomicRMWOp, describeAtomic>(context);
  });
}
