//===- AllocaScopes.cpp - Lowering scopes that hold loops -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace mlir::md;

/// Whether an op in `scope` may take stack that no inner scope gives back.
static bool mayAllocate(memref::AllocaScopeOp scope) {
  WalkResult result = scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != scope && isa<memref::AllocaScopeOp>(op))
      return WalkResult::skip();
    return isa<memref::AllocaOp, memref::CopyOp, LLVM::AllocaOp>(op) ||
                   llvm::any_of(op->getResultTypes(),
                                llvm::IsaPred<UnrankedMemRefType>)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return result.wasInterrupted();
}

namespace {
struct InlineAllocaScopes
    : WithPassTraits<PassWrapper<InlineAllocaScopes, OperationPass<>>,
                     PassTraits::partialLowering> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InlineAllocaScopes)

  StringRef getName() const override { return "md-inline-alloca-scopes"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    SmallVector<std::pair<memref::AllocaScopeOp, bool>> scopes;
    getOperation()->walk([&](memref::AllocaScopeOp scope) {
      scopes.emplace_back(scope, mayAllocate(scope));
    });
    IRRewriter rewriter(&getContext());
    for (auto [scope, allocates] : scopes) {
      Block *body = scope.getBody();
      Operation *end = body->getTerminator();
      if (allocates) {
        rewriter.setInsertionPoint(scope);
        Value stack = LLVM::StackSaveOp::create(
            rewriter, scope.getLoc(),
            rewriter.getType<LLVM::LLVMPointerType>());
        rewriter.setInsertionPoint(end);
        LLVM::StackRestoreOp::create(rewriter, scope.getLoc(), stack);
      }
      rewriter.inlineBlockBefore(body, scope);
      rewriter.replaceOp(scope, end->getOperands());
      rewriter.eraseOp(end);
    }
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createInlineAllocaScopes() {
  return std::make_unique<InlineAllocaScopes>();
}
