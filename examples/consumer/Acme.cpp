//===- Acme.cpp - The dialect and its lowering ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acme.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace acme;

#include "AcmeDialect.cpp.inc"

#define GET_OP_CLASSES
#include "AcmeOps.cpp.inc"

void AcmeDialect::initialize() { addOperations<RepeatOp>(); }

LogicalResult RepeatOp::verify() {
  Region &body = getBodyRegion();
  if (body.getNumArguments() != 1 || !body.getArgument(0).getType().isIndex())
    return emitOpError("needs one block argument, of type index");
  return success();
}

/// Copies no attributes. Giving the new ops the loop's location is all that the
/// keeper needs.
static void lower(RepeatOp op) {
  Location loc = op.getLoc();
  OpBuilder builder(op);
  Value zero = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(0));
  Value one = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(1));

  Block *before = op->getBlock();
  Block *after = before->splitBlock(op);
  Block *header = builder.createBlock(after, builder.getIndexType(), loc);
  Block *body = builder.createBlock(after);
  Value index = header->getArgument(0);
  op.getBodyRegion().getArgument(0).replaceAllUsesWith(index);
  body->getOperations().splice(body->end(),
                               op.getBodyRegion().front().getOperations());

  builder.setInsertionPointToEnd(before);
  cf::BranchOp::create(builder, loc, header, zero);
  builder.setInsertionPointToEnd(header);
  Value more = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                                     index, op.getCount());
  cf::CondBranchOp::create(builder, loc, more, body, after);
  builder.setInsertionPointToEnd(body);
  Value next = arith::AddIOp::create(builder, loc, index, one);
  cf::BranchOp::create(builder, loc, header, next);
  op.erase();
}

namespace {
struct LowerPass : PassWrapper<LowerPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerPass)

  StringRef getArgument() const override { return "acme-lower"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, cf::ControlFlowDialect>();
  }

  void runOnOperation() override {
    // Outermost first, so that each loop is in a region that can hold blocks.
    SmallVector<RepeatOp> loops;
    getOperation()->walk<WalkOrder::PreOrder>(
        [&](RepeatOp op) { loops.push_back(op); });
    llvm::for_each(loops, lower);
  }
};
} // namespace

std::unique_ptr<Pass> acme::createLowerPass() {
  return std::make_unique<LowerPass>();
}
