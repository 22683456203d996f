//===- CopyBody.cpp - Accesses and ops in the plain form ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NestBuilder.h"

#include "md/Dialect/MD/IR/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

/// A larger body has enough to do in one iteration.
static constexpr unsigned kMaxOps = 400;

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

Buffer *NestBuilder::getBuffer(Operation *user, Value memref) {
  if (auto *known = nest.buffers.find(memref); known != nest.buffers.end())
    return &known->second;
  if (!canFlatten(memref.getType()) || nest.contains(memref)) {
    (void)refuse(user, "uses no fixed, strided buffer of scalars");
    return nullptr;
  }

  OpBuilder::InsertionGuard guard(b);
  moveToSetup();
  return &nest.buffers.insert({memref, flatten(b, memref, nest.assumptions)})
              .first->second;
}

FailureOr<Value> NestBuilder::load(Operation *op, Value memref,
                                   ValueRange subscripts) {
  Buffer *buffer = getBuffer(op, memref);
  if (!buffer)
    return failure();
  return memref::LoadOp::create(b, buffer->flat,
                                buffer->getIndex(b, subscripts))
      .getResult();
}

LogicalResult NestBuilder::store(Operation *op, Value value, Value memref,
                                 ValueRange subscripts) {
  Buffer *buffer = getBuffer(op, memref);
  if (!buffer)
    return failure();
  buffer->isWritten = true;
  memref::StoreOp::create(b, value, buffer->flat,
                          buffer->getIndex(b, subscripts));
  return success();
}

SmallVector<Value, 8> NestBuilder::getSourceSubscripts(memref::SubViewOp view,
                                                       ValueRange subscripts) {
  SmallVector<Value, 8> source;
  llvm::SmallBitVector dropped = view.getDroppedDims();
  auto next = subscripts.begin();
  for (auto [axis, offset, stride] :
       llvm::enumerate(view.getMixedOffsets(), view.getMixedStrides())) {
    source.push_back(lookup(offset));
    if (!dropped[axis])
      source.back() = b.createOrFold<arith::AddIOp>(
          b.createOrFold<arith::MulIOp>(*next++, lookup(stride)),
          source.back());
  }
  return source;
}

LogicalResult NestBuilder::copyAccess(AccessOpInterface op) {
  Access access = op.getAccess();
  if (auto isNontemporal = op->getAttrOfType<BoolAttr>("nontemporal");
      isNontemporal && isNontemporal.getValue())
    return refuse(op, "is nontemporal");
  if (access.writes && nest.isStructured())
    return refuse(op, "writes from the body of a linalg op");
  // The op's claim was judged by its operands alone.
  if (auto structured = dyn_cast<linalg::LinalgOp>(band.getRoot());
      structured && llvm::any_of(structured.getDpsInits(), [&](Value output) {
        return haveSameRoot(output, access.base);
      }))
    return refuse(op, "reads an output from the body of a linalg op");
  SmallVector<Value, 8> subscripts(lookup(access.indices));
  if (access.map)
    subscripts = apply(access.map, subscripts);
  Value memref = access.base;
  while (skippedViews.contains(memref)) {
    auto view = memref.getDefiningOp<memref::SubViewOp>();
    subscripts = getSourceSubscripts(view, subscripts);
    memref = view.getSource();
  }
  memref = mapping.lookupOrDefault(memref);
  if (access.writes)
    return store(op, mapping.lookupOrDefault(op->getOperand(0)), memref,
                 subscripts);
  FailureOr<Value> loaded = load(op, memref, subscripts);
  if (succeeded(loaded))
    mapping.map(op->getResult(0), *loaded);
  return loaded;
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

/// Whether each lane can afford to run both arms, and pick.
static bool isCheapChoice(scf::IfOp op) {
  constexpr unsigned kMaxArmOps = 24;
  unsigned count = 0;
  auto check = [&](Operation *inner) -> WalkResult {
    return success(++count <= kMaxArmOps &&
                   (isa<scf::IfOp, scf::YieldOp>(inner) ||
                    isa<arith::ArithDialect>(inner->getDialect())));
  };
  return op.getNumResults() != 0 && isPure(op) &&
         !op->walk(check).wasInterrupted();
}

LogicalResult NestBuilder::copyIf(scf::IfOp op) {
  if (isCheapChoice(op)) {
    if (failed(copyBlock(*op.thenBlock())) ||
        failed(copyBlock(*op.elseBlock())))
      return failure();
    for (auto [result, yes, no] :
         llvm::zip_equal(op.getResults(), lookup(op.thenYield().getOperands()),
                         lookup(op.elseYield().getOperands())))
      mapping.map(result,
                  b.createOrFold<arith::SelectOp>(
                      mapping.lookupOrDefault(op.getCondition()), yes, no));
    return success();
  }
  auto copy = scf::IfOp::create(
      b, op.getResultTypes(), mapping.lookupOrDefault(op.getCondition()),
      /*addThenBlock=*/true, /*addElseBlock=*/op.elseBlock() != nullptr);
  for (auto [from, to] : llvm::zip(op->getRegions(), copy->getRegions())) {
    if (from.empty())
      continue;
    b.setInsertionPointToEnd(&to.front());
    if (failed(copyBlock(from.front())))
      return failure();
    scf::YieldOp::create(b, lookup(from.front().back().getOperands()));
  }
  b.setInsertionPointAfter(copy);
  mapping.map(op.getResults(), copy.getResults());
  return success();
}

bool NestBuilder::hoistIfInvariant(Operation *op) {
  auto varies = [&](Value operand) {
    Value copy = mapping.lookupOrDefault(operand);
    return nest.contains(copy) ||
           band.getRoot()->isAncestor(copy.getParentRegion()->getParentOp());
  };
  if (op->getNumRegions() != 0 || !isPure(op) || isa<linalg::IndexOp>(op) ||
      llvm::any_of(op->getOperands(), varies))
    return false;
  OpBuilder::InsertionGuard guard(b);
  moveToSetup();
  Metadata().applyTo(b.clone(*op, mapping));
  return true;
}

LogicalResult NestBuilder::copyOp(Operation *op) {
  b.setLoc(op->getLoc());
  if (++numOps > kMaxOps)
    return refuse(band.getRoot(), "has too large a body");
  auto isShaped = llvm::IsaPred<ShapedType>;
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>))
    return refuse(op, "works on vectors already");
  if (isa<AssumeOp>(op) || hoistIfInvariant(op))
    return success();
  if (auto view = dyn_cast<memref::SubViewOp>(op)) {
    skippedViews.insert(view);
    return success();
  }
  if (isa<memref::LoadOp, memref::StoreOp, affine::AffineLoadOp,
          affine::AffineStoreOp>(op))
    return copyAccess(cast<AccessOpInterface>(op));
  if (llvm::any_of(op->getResultTypes(), isShaped) ||
      llvm::any_of(op->getOperandTypes(), isShaped))
    return refuse(op, "does not work on scalars");
  if (isLoop(op))
    return copyInnerLoop(op);
  if (auto choice = dyn_cast<scf::IfOp>(op))
    return copyIf(choice);
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op))
    return refuse(op, "has regions or effects of its own");

  if (auto index = dyn_cast<linalg::IndexOp>(op))
    mapping.map(index.getResult(), iteration[index.getDim()]);
  else if (auto affineOp = dyn_cast<affine::AffineApplyOp>(op))
    mapping.map(affineOp.getResult(),
                apply(affineOp.getMap(), lookup(op->getOperands())).front());
  else
    Metadata().applyTo(b.clone(*op, mapping));
  return success();
}

LogicalResult NestBuilder::copyBlock(Block &block) {
  for (Operation &op : block.without_terminator())
    if (failed(copyOp(&op)))
      return failure();
  return success();
}
