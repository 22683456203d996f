//===- Extrema.cpp - Floating-point maxima by integer comparisons ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nest.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;
using arith::CmpIPredicate;

// IEEE's maximum and minimum propagate NaN and put -0 below +0, which takes x86
// five dependent steps. The same element is always one of three that take a
// step each, and that LLVM may find in any order: the one whose bits are the
// greatest signed number, the greatest unsigned number, or the least.

static Value pickExtremum(ImplicitLocOpBuilder &b, FloatType type,
                          bool isMaximum, Value greatestSigned,
                          Value greatestUnsigned, Value leastUnsigned) {
  auto choose = [&](CmpIPredicate predicate, Value candidate,
                    const APInt &bound, Value otherwise) -> Value {
    Value limit = arith::ConstantOp::create(
        b, b.getIntegerAttr(candidate.getType(), bound));
    return arith::SelectOp::create(
        b, arith::CmpIOp::create(b, predicate, candidate, limit), candidate,
        otherwise);
  };
  APInt zero = APInt::getZero(type.getWidth());
  APInt infinity = APFloat::getInf(type.getFloatSemantics(),
                                   /*Negative=*/isMaximum)
                       .bitcastToAPInt();
  // The largest magnitude of the wanted sign, or else the smallest of the
  // other, unless that sign has a NaN.
  Value bits =
      isMaximum
          ? choose(CmpIPredicate::sge, greatestSigned, zero, leastUnsigned)
          : choose(CmpIPredicate::slt, greatestUnsigned, zero, leastUnsigned);
  bits = isMaximum
             ? choose(CmpIPredicate::ugt, greatestUnsigned, infinity, bits)
             : choose(CmpIPredicate::sgt, greatestSigned, infinity, bits);
  return arith::BitcastOp::create(b, type, bits);
}

/// The op that updates the one value that all of `loops` carry, if nothing else
/// sees that value on its way.
static Operation *findOnlyUpdate(ArrayRef<scf::ForOp> loops) {
  Operation *update = nullptr;
  for (scf::ForOp loop : loops) {
    if (loop.getNumResults() != 1 || (update && update != loop) ||
        !loop.getRegionIterArg(0).hasOneUse())
      return nullptr;
    update = *loop.getRegionIterArg(0).user_begin();
    if (!update->hasOneUse() ||
        loop.getYieldedValues().front().getDefiningOp() != update)
      return nullptr;
  }
  return update;
}

bool Nest::compareExtremumAsIntegers() {
  Operation *update = findOnlyUpdate(reductions);
  if (!isa_and_present<arith::MaximumFOp, arith::MinimumFOp>(update) ||
      !isa<Float32Type, Float16Type, BFloat16Type>(
          update->getResult(0).getType()))
    return false;
  auto type = cast<FloatType>(update->getResult(0).getType());
  bool isMaximum = isa<arith::MaximumFOp>(update);
  ImplicitLocOpBuilder b(update->getLoc(), update);
  Type integer = b.getIntegerType(type.getWidth());

  Value carried = reductions.back().getRegionIterArg(0);
  Value element = arith::BitcastOp::create(
      b, integer, update->getOperand(update->getOperand(0) == carried));
  b.setInsertionPoint(reductions.front());
  Value start = arith::BitcastOp::create(
      b, integer, reductions.front().getInitArgs().front());
  reductions.front().getInitArgsMutable().assign(start);
  SmallVector<Value> inits = {start, start};
  for (scf::ForOp &loop : reductions) {
    loop.getRegionIterArg(0).setType(integer);
    loop.getResult(0).setType(integer);
    loop = addCarried(loop, inits,
                      [](OpBuilder &, Location, ArrayRef<BlockArgument> added) {
                        return SmallVector<Value>(added);
                      });
    inits.assign({loop.getRegionIterArg(1), loop.getRegionIterArg(2)});
  }

  b.setInsertionPoint(update);
  SmallVector<Value> next = {
      arith::MaxSIOp::create(b, reductions.back().getRegionIterArg(0), element),
      arith::MaxUIOp::create(b, inits[0], element),
      arith::MinUIOp::create(b, inits[1], element)};
  for (scf::ForOp loop : llvm::reverse(reductions)) {
    loop.getBody()->getTerminator()->setOperands(next);
    next.assign(loop.result_begin(), loop.result_end());
  }
  update->erase();

  auto uses = llvm::to_vector(llvm::make_pointer_range(next[0].getUses()));
  b.setInsertionPointAfter(reductions.front());
  Value result = pickExtremum(b, type, isMaximum, next[0], next[1], next[2]);
  for (OpOperand *use : uses)
    use->set(result);
  analyze();
  return true;
}
