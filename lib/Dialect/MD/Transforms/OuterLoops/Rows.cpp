//===- Rows.cpp - Reading along a dimension that is not in lanes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rows.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

/// Shuffles are cheap within this many bits of a vector, on every target.
static constexpr unsigned kShuffleBits = 128;
static constexpr int64_t kMaxRowLength = 8;

static bool walksRows(Nest &nest, memref::LoadOp load, unsigned lane,
                      Value inductionVar) {
  Value index = getIndexOf(load);
  return packsLikeArray(load.getType()) &&
         nest.getSpacing(index, load.getType(), lane) == Spacing::Scattered &&
         nest.getStep(index, inductionVar) == 1;
}

/// The length of the rows that `load` reads from `available` iterations; 1 if
/// it reads none.
static int64_t chooseLength(Nest &nest, memref::LoadOp load, unsigned lane,
                            int64_t width, std::optional<int64_t> available) {
  // Short rows that follow each other are read as one vector.
  if (available && *available > 1 && *available <= kMaxRowLength &&
      nest.getStep(getIndexOf(load), lane) == available)
    return *available;
  int64_t length = std::min<int64_t>(
      {kShuffleBits / getLaneBits(load.getType()), width, kMaxRowLength});
  return llvm::isPowerOf2_64(width) && available.value_or(length) >= length
             ? length
             : 1;
}

static bool canRunTogether(scf::ForOp loop) {
  return isOneInteger(loop.getStep()) &&
         llvm::none_of(*loop.getBody(), [](Operation &inner) {
           return inner.getNumRegions() != 0 || isa<memref::StoreOp>(inner);
         });
}

int64_t outer::getRowLength(Nest &nest, scf::ForOp loop, unsigned lane,
                            int64_t width) {
  if (!canRunTogether(loop))
    return 1;
  for (auto load : loop.getOps<memref::LoadOp>())
    if (walksRows(nest, load, lane, loop.getInductionVar()))
      if (int64_t length =
              chooseLength(nest, load, lane, width, getConstantTrips(loop));
          length > 1)
        return length;
  return 1;
}

bool outer::readsRows(Nest &nest, memref::LoadOp load, unsigned lane,
                      int64_t width, int64_t length) {
  auto loop = dyn_cast<scf::ForOp>(load->getParentOp());
  return length > 1 && loop &&
         walksRows(nest, load, lane, loop.getInductionVar()) &&
         (nest.getStep(getIndexOf(load), lane) == length ||
          (llvm::isPowerOf2_64(length) && llvm::isPowerOf2_64(width) &&
           width >= length));
}

std::optional<JammedRows> outer::findJammedRows(Nest &nest, memref::LoadOp load,
                                                const Tile &tile,
                                                int64_t width) {
  for (auto [dim, extent] : llvm::enumerate(tile.extents)) {
    if (!tile.lane || dim == *tile.lane ||
        !walksRows(nest, load, *tile.lane, nest.getBody()->getArgument(dim)))
      continue;
    int64_t length = chooseLength(nest, load, *tile.lane, width, extent);
    if (length > 1 && extent % length == 0)
      return JammedRows{static_cast<unsigned>(dim), length};
  }
  return std::nullopt;
}

/// How many bits `value` needs as a signed number, by what the code generator
/// can see of it in `loop`.
static unsigned getSignedBits(Value value, scf::ForOp loop,
                              unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 2, kUnknown = 64;
  if (APInt number; matchPattern(value, m_ConstantInt(&number)))
    return number.getSignificantBits();
  Operation *op = value.getDefiningOp();
  if (!op || op->getParentOp() != loop || depth > kMaxDepth)
    return kUnknown;
  if (isa<arith::ExtSIOp, arith::ExtUIOp>(op) &&
      op->getOperand(0).getDefiningOp<memref::LoadOp>())
    return getLaneBits(op->getOperand(0).getType()) + isa<arith::ExtUIOp>(op);
  if (!isa<arith::AddIOp, arith::SubIOp>(op))
    return kUnknown;
  return 1 + std::max(getSignedBits(op->getOperand(0), loop, depth + 1),
                      getSignedBits(op->getOperand(1), loop, depth + 1));
}

Operation *outer::findNarrowProduct(scf::ForOp loop) {
  if (loop.getNumResults() != 1 || !loop.getResult(0).getType().isInteger(32) ||
      !canRunTogether(loop) || getConstantTrips(loop).value_or(2) < 2)
    return nullptr;
  Value carried = loop.getRegionIterArg(0);
  auto sum = loop.getYieldedValues().front().getDefiningOp<arith::AddIOp>();
  if (!sum || !carried.hasOneUse() || *carried.user_begin() != sum)
    return nullptr;
  auto product = (sum.getLhs() == carried ? sum.getRhs() : sum.getLhs())
                     .getDefiningOp<arith::MulIOp>();
  return product && product->getParentOp() == loop &&
                 llvm::all_of(product->getOperands(),
                              [&](Value factor) {
                                return getSignedBits(factor, loop) <= 16;
                              })
             ? product
             : nullptr;
}

static bool isMadeOf(Value value, memref::LoadOp load) {
  Operation *op = value.getDefiningOp();
  return op == load || matchPattern(value, m_Constant()) ||
         (!isa<memref::LoadOp>(op) &&
          llvm::all_of(op->getOperands(),
                       [&](Value operand) { return isMadeOf(operand, load); }));
}

Value outer::findFactorOf(Operation *product, memref::LoadOp load) {
  for (Value factor : product->getOperands())
    if (!matchPattern(factor, m_Constant()) && isMadeOf(factor, load))
      return factor;
  return nullptr;
}
