//===- LLVM.cpp - Models of the LLVM dialect ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models.h"
#include "Traits.h"
#include "md/Support/Capabilities.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/OpenMPToLLVM/ConvertOpenMPToLLVM.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"

#include MD_LLVM_TARGET_PASSES_HEADER

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::md;
using namespace mlir::md::detail;

static ConditionStep describeXOr(XOrOp op) {
  return describeXor(op.getLhs(), op.getRhs());
}

template <typename OpT>
static ConditionStep describeCmp(OpT op) {
  return describeComparison(stringifyEnum(op.getPredicate()),
                            std::is_same_v<OpT, FCmpOp>);
}

template <typename OpT>
static Access withOrdering(OpT op, Access access) {
  access.isOrdered =
      op.getVolatile_() || op.getOrdering() != AtomicOrdering::not_atomic;
  return access;
}

static Access describeLoad(LoadOp op) {
  return withOrdering(op, makeRead(op.getAddr(), {}, op.getType()));
}

static Access describeStore(StoreOp op) {
  return withOrdering(op, makeWrite(op.getAddr(), {}, op.getValue().getType()));
}

static Access describeMaskedLoad(MaskedLoadOp op) {
  return makeRead(op.getData(), {}, op.getType());
}

static Access describeMaskedStore(MaskedStoreOp op) {
  return makeWrite(op.getData(), {}, op.getValue().getType());
}

template <typename OpT>
static Access describeAtomic(OpT op) {
  return makeAtomic(op.getPtr(), {}, op.getVal().getType());
}

void md::detail::registerLLVMModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, LLVMDialect *) {
    attachChoice<CondBrOp, describeBranch>(context);
    attachChoice<SwitchOp, describeSwitch>(context);
    attachChoice<SelectOp, describeSelect>(context);
    attachCondition<XOrOp, describeXOr>(context);
    attachCondition<ICmpOp, describeCmp>(context);
    attachCondition<FCmpOp, describeCmp>(context);
    attachCondition<TruncOp, describeCast>(context);
    attachCondition<ZExtOp, describeCast>(context);
    attachCondition<SExtOp, describeCast>(context);
    attachAccess<LoadOp, describeLoad>(context);
    attachAccess<StoreOp, describeStore>(context);
    attachAccess<MaskedLoadOp, describeMaskedLoad>(context);
    attachAccess<MaskedStoreOp, describeMaskedStore>(context);
    attachAccess<AtomicRMWOp, describeAtomic>(context);
    attachAccess<AtomicCmpXchgOp, describeAtomic>(context);
  });
}

void md::detail::addLLVMPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createConvertOpenMPToLLVMPass(),
         createConvertToLLVMPass());
  addAll(passes, simplifying(), createLLVMLegalizeForExportPass());
  // These rebuild no op, and the first would be misled by a token.
  addAll(passes, PassTraits::managing(), createDIScopeForLLVMFuncOpPass(),
         createLLVMAddComdats(), createLLVMRequestCWrappersPass(),
         createLLVMTargetToDataLayout(), createLLVMTargetToTargetFeatures(),
         createLLVMUseDefaultVisibilityPass(),
         createSetLLVMModuleDataLayoutPass());
}
