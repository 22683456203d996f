//===- AtomicLoops.cpp - Atomics that need a loop -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Conversion/GPUCommon/GPUCommonPass.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

/// LLVM's `atomicrmw` cannot multiply.
static void expandProduct(memref::AtomicRMWOp op) {
  if (op.getKind() != arith::AtomicRMWKind::mulf &&
      op.getKind() != arith::AtomicRMWKind::muli)
    return;
  IRRewriter rewriter(op);
  auto generic = memref::GenericAtomicRMWOp::create(
      rewriter, op.getLoc(), op.getMemref(), op.getIndices());
  rewriter.setInsertionPointToEnd(&generic.getAtomicBody().front());
  Value product =
      arith::getReductionOp(op.getKind(), rewriter, op.getLoc(),
                            generic.getCurrentValue(), op.getValue());
  memref::AtomicYieldOp::create(rewriter, op.getLoc(), product);
  rewriter.replaceOp(op, generic);
}

/// LLVM's `cmpxchg` takes no floats, so compare their bits.
static void swapBits(LLVM::AtomicCmpXchgOp op) {
  auto type = dyn_cast<FloatType>(op.getVal().getType());
  if (!type)
    return;
  OpBuilder builder(op);
  Type bits = builder.getIntegerType(type.getWidth());
  for (OpOperand *operand : {&op.getCmpMutable(), &op.getValMutable()})
    operand->set(
        LLVM::BitcastOp::create(builder, op.getLoc(), bits, operand->get()));
  op.getRes().setType(LLVM::LLVMStructType::getLiteral(
      op.getContext(), {bits, builder.getI1Type()}));
  for (Operation *user : op->getUsers()) {
    Value old = user->getResult(0);
    if (old.getType() != type)
      continue;
    old.setType(bits);
    builder.setInsertionPointAfter(user);
    auto cast = LLVM::BitcastOp::create(builder, op.getLoc(), type, old);
    old.replaceAllUsesExcept(cast, cast);
  }
}

/// NVPTX and AMDGPU agree on the spaces that atomics make sense in.
static void addGPUMemorySpaces(TypeConverter &converter) {
  populateGpuMemorySpaceAttributeConversions(
      converter, [](gpu::AddressSpace space) -> unsigned {
        if (space == gpu::AddressSpace::Global)
          return 1;
        return space == gpu::AddressSpace::Workgroup ? 3 : 0;
      });
}

namespace {
struct LowerAtomicLoops
    : md::WithPassTraits<PassWrapper<LowerAtomicLoops, OperationPass<ModuleOp>>,
                         md::PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerAtomicLoops)

  StringRef getName() const override { return "LowerAtomicLoops"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    module.walk(expandProduct);

    LowerToLLVMOptions options(&getContext());
    options.overrideIndexBitwidth(indexWidth);
    LLVMTypeConverter converter(&getContext(), options);
    addGPUMemorySpaces(converter);
    RewritePatternSet patterns(&getContext());
    populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal([](Operation *op) {
      auto atomic = dyn_cast<memref::GenericAtomicRMWOp>(op);
      return !atomic || !isa<FloatType>(atomic.getType());
    });
    if (failed(applyPartialConversion(module, target, std::move(patterns))))
      return signalPassFailure();
    module.walk(swapBits);
  }

  unsigned indexWidth = 0;
};
} // namespace

std::unique_ptr<Pass> md::detail::createLowerAtomicLoops(unsigned indexWidth) {
  auto pass = std::make_unique<LowerAtomicLoops>();
  pass->indexWidth = indexWidth;
  return pass;
}
