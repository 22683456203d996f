//===- Work.cpp - Whether a nest is worth a fork --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::md;
using threads::Work;

/// The iterations assumed of an inner loop that nothing is known about.
static constexpr double kAssumedTrips = 16;
/// What a call counts as; most math ops become one.
static constexpr double kCallCost = 16;

/// Whether `countIterations` can count `loop` before `nest`.
static bool isCountable(Operation *loop, Operation *nest) {
  if (!isa<linalg::LinalgOp, scf::ForOp, scf::ParallelOp, scf::ForallOp,
           affine::AffineForOp, affine::AffineParallelOp>(loop))
    return false;
  auto looping = dyn_cast<LoopLikeOpInterface>(loop);
  ValueRange operands = loop->getOperands();
  if (looping && isa<scf::ForOp, affine::AffineForOp>(loop))
    operands = operands.drop_back(looping.getInits().size());
  return llvm::none_of(operands, [&](Value operand) {
    return nest->isAncestor(operand.getParentRegion()->getParentOp());
  });
}

Work::Work(Operation *nest) : nest(nest) { add(nest, {1, {}}); }

void Work::add(Operation *op, Term around) {
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  SmallVector<LoopAttr, 2> bags = getLoop(op).splitByDimension(dims.size());
  for (auto [index, dim] : llvm::enumerate(dims)) {
    if (dim.tripCount)
      around.factor *= static_cast<double>(*dim.tripCount);
    else if (isCountable(op, nest))
      around.dims.emplace_back(op, index);
    else if (auto estimate = bags[index].getCount(keys::kTripCount))
      around.factor *= static_cast<double>(*estimate);
    else
      around.factor *= kAssumedTrips;
  }
  // A structured op's loads and stores are implied.
  double own = isa<linalg::LinalgOp>(op) ? op->getNumOperands() : 0;
  for (Region &region : op->getRegions()) {
    for (Operation &nested : region.getOps()) {
      if (nested.getNumRegions() != 0)
        add(&nested, around);
      else if (isCall(&nested) ||
               isa_and_present<math::MathDialect>(nested.getDialect()))
        own += kCallCost;
      else if (!nested.hasTrait<OpTrait::IsTerminator>() &&
               !nested.hasTrait<OpTrait::ConstantLike>())
        own += 1;
    }
  }
  around.factor *= own;
  if (!terms.empty() && terms.back().dims == around.dims)
    terms.back().factor += around.factor;
  else if (around.factor != 0)
    terms.push_back(around);
}

std::optional<double> Work::getConstant() const {
  double sum = 0;
  for (const Term &term : terms) {
    if (!term.dims.empty())
      return std::nullopt;
    sum += term.factor;
  }
  return sum;
}

Value Work::emit(ImplicitLocOpBuilder &b) const {
  auto constant = [&](double number) -> Value {
    return arith::ConstantOp::create(
        b, b.getF32FloatAttr(static_cast<float>(std::min(number, 1e30))));
  };
  DenseMap<Dim, Value> counts;
  Value sum = constant(0);
  for (const Term &term : terms) {
    Value product = constant(term.factor);
    for (Dim dim : term.dims) {
      Value &count = counts[dim];
      if (!count)
        count = arith::SIToFPOp::create(
            b, b.getF32Type(),
            arith::IndexCastOp::create(
                b, b.getI64Type(), countIterations(b, dim.first, dim.second)));
      product = arith::MulFOp::create(b, product, count);
    }
    sum = arith::AddFOp::create(b, sum, product);
  }
  return sum;
}
