//===- LoopBody.cpp - The accesses of one loop, described -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/LoopBody.h"

#include "Arithmetic.h"
#include "md/Dialect/MD/IR/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

//===----------------------------------------------------------------------===//
// Variations
//===----------------------------------------------------------------------===//

static Variation add(Variation a, const Variation &b) {
  a.step = a.step && b.step ? llvm::checkedAdd(*a.step, *b.step) : std::nullopt;
  a.followsIteration |= b.followsIteration;
  a.followsData |= b.followsData;
  a.followsInnerLoop |= b.followsInnerLoop;
  return a;
}

/// `a` times something that does not vary, and may be known.
static Variation scale(Variation a, std::optional<int64_t> factor) {
  if (!a.isInvariant())
    a.step =
        a.step && factor ? llvm::checkedMul(*a.step, *factor) : std::nullopt;
  return a;
}

static Variation countingBy(std::optional<int64_t> step) {
  return {step, /*followsIteration=*/true};
}

/// A result of `map` as an operand, or none, plus a constant, if it is one.
static std::optional<std::pair<Value, int64_t>>
splitOffset(AffineExpr expr, AffineMap map, ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return {{Value(), constant.getValue()}};
  int64_t offset = 0;
  if (auto sum = dyn_cast<AffineBinaryOpExpr>(expr);
      sum && sum.getKind() == AffineExprKind::Add)
    if (auto constant = dyn_cast<AffineConstantExpr>(sum.getRHS()))
      expr = sum.getLHS(), offset = constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return {{operands[dim.getPosition()], offset}};
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return {{operands[map.getNumDims() + symbol.getPosition()], offset}};
  return std::nullopt;
}

/// `value` as another value, or none, plus a constant.
static std::pair<Value, int64_t> splitOffset(Value value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return {Value(), *constant};
  Operation *op = value.getDefiningOp();
  if (!op)
    return {value, 0};
  if (AffineMap map = getAppliedMap(op))
    return splitOffset(map.getResult(0), map, op->getOperands())
        .value_or(std::pair(value, 0));
  if (getArithmetic(op) == Arithmetic::Add)
    for (unsigned side : {0, 1})
      if (std::optional<int64_t> offset =
              getConstantIntValue(op->getOperand(side)))
        return {op->getOperand(1 - side), *offset};
  return {value, 0};
}

/// Gives `access` its subscripts, and takes away a map that says no more.
static void findSubscripts(BodyAccess &access) {
  SmallVector<std::pair<Value, int64_t>, 2> subscripts;
  if (!access.map)
    for (Value index : access.indices)
      subscripts.push_back(splitOffset(index));
  else
    for (AffineExpr result : access.map.getResults()) {
      auto subscript = splitOffset(result, access.map, access.indices);
      if (!subscript)
        return;
      subscripts.push_back(*subscript);
    }
  access.subscripts = std::move(subscripts);
  access.map = {};
}

Variation LoopBody::getVariation(Value value) const {
  return variations.lookup(value);
}

Variation LoopBody::computeVariation(AffineExpr expr, unsigned numDims,
                                     ValueRange operands) const {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getVariation(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getVariation(operands[numDims + symbol.getPosition()]);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return {};
  Variation sum = add(computeVariation(binary.getLHS(), numDims, operands),
                      computeVariation(binary.getRHS(), numDims, operands));
  if (expr.getKind() == AffineExprKind::Add)
    return sum;
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  bool isLinear = factor && expr.getKind() == AffineExprKind::Mul;
  return scale(sum, isLinear ? std::optional(factor.getValue()) : std::nullopt);
}

Variation LoopBody::computeVariation(Operation *op) const {
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op))
    return Variation::unknown();
  Variation sum;
  for (Value operand : op->getOperands())
    sum = add(sum, getVariation(operand));
  switch (getArithmetic(op)) {
  case Arithmetic::Add:
  case Arithmetic::Cast:
    return sum;
  case Arithmetic::Sub:
    return add(getVariation(op->getOperand(0)),
               scale(getVariation(op->getOperand(1)), -1));
  case Arithmetic::Mul: {
    std::optional<int64_t> factor = getConstantIntValue(op->getOperand(1));
    return scale(sum, factor ? factor : getConstantIntValue(op->getOperand(0)));
  }
  case Arithmetic::Other:
    break;
  }
  if (AffineMap map = getAppliedMap(op))
    return computeVariation(map.getResult(0), map.getNumDims(),
                            op->getOperands());
  return scale(sum, std::nullopt);
}

Variation LoopBody::computeAddress(const Access &access) const {
  if (auto gep = access.base.getDefiningOp<LLVM::GEPOp>();
      gep && gep.getElemType() == access.type && gep.getIndices().size() == 1 &&
      gep.getDynamicIndices().size() == 1)
    return add(scale(getVariation(gep.getBase()), std::nullopt),
               getVariation(gep.getDynamicIndices().front()));

  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (auto type = dyn_cast<MemRefType>(access.base.getType());
      type && failed(type.getStridesAndOffset(strides, offset)))
    strides.clear();

  Variation address = scale(getVariation(access.base), std::nullopt);
  unsigned rank =
      access.map ? access.map.getNumResults() : access.indices.size();
  for (unsigned i = 0; i < rank; ++i) {
    Variation subscript =
        access.map ? computeVariation(access.map.getResult(i),
                                      access.map.getNumDims(), access.indices)
                   : getVariation(access.indices[i]);
    bool isKnown = i < strides.size() && ShapedType::isStatic(strides[i]);
    address = add(address, scale(subscript, isKnown ? std::optional(strides[i])
                                                    : std::nullopt));
  }
  return address;
}

//===----------------------------------------------------------------------===//
// Walking the body
//===----------------------------------------------------------------------===//

/// Whether LLVM may replace the load by a value that the iteration has stored.
bool LoopBody::mayBeForwarded(const BodyAccess &load) const {
  return load.place.sequentialLoop || !otherEffects.empty() ||
         llvm::any_of(writtenBuffers, [&](Value buffer) {
           return !areDistinctBuffers(buffer, load.base);
         });
}

void LoopBody::visitAccess(AccessOpInterface op, Place place) {
  BodyAccess access = {op.getAccess(), op, place, {}, {}, false};
  access.variation = computeAddress(access);
  findSubscripts(access);
  // What the loop defines without varying is a global, or part of a descriptor.
  Value root = getBufferRoot(access.base);
  access.isOutside = getVariation(root).isInvariant();

  Variation loaded = Variation::unknown();
  if (!access.isOrdered && !mayBeForwarded(access)) {
    loaded = {0, false, !access.variation.isInvariant(),
              access.variation.followsInnerLoop};
    loaded = scale(loaded, std::nullopt);
  }
  for (Value result : op->getResults())
    variations[result] = loaded;
  if (access.writes)
    writtenBuffers.insert(root);
  if (access.isOrdered ||
      !isa<BaseMemRefType, LLVM::LLVMPointerType>(access.base.getType()))
    otherEffects.push_back(op);
  else
    accesses.push_back(std::move(access));
}

/// Whether a bag says that its loop's accesses are independent.
static bool isClaimed(LoopAttr bag) {
  return static_cast<bool>(bag.lookup(keys::kParallelAccesses));
}

static bool areClaimed(Operation *loop, unsigned firstDim) {
  return llvm::all_of(
      llvm::drop_begin(getLoop(loop).splitByDimension(getLoopDims(loop).size()),
                       firstDim),
      isClaimed);
}

void LoopBody::visitRegions(Operation *op, Place place) {
  for (Region &region : op->getRegions()) {
    // Blocks may form loops of their own, and come in any order.
    if (!region.empty() && !region.hasOneBlock()) {
      place.repeats = true;
      place.sequentialLoop = place.sequentialLoop ? place.sequentialLoop : op;
      for (Operation &nested : region.getOps())
        for (Value result : nested.getResults())
          variations[result] = Variation::unknown();
    }
    for (Block &block : region)
      for (Value argument : block.getArguments())
        variations.try_emplace(argument, Variation::unknown());
    for (Operation &nested : region.getOps())
      visit(&nested, place);
  }
}

void LoopBody::visit(Operation *op, Place place) {
  ops.insert(op);
  if (auto access = dyn_cast<AccessOpInterface>(op))
    return visitAccess(access, place);

  if (isLoop(op)) {
    place.repeats = true;
    if (!place.sequentialLoop && !areClaimed(op, 0))
      place.sequentialLoop = op;
    // An inner induction variable starts from bounds that may vary.
    Variation bounds = {0, false, false, /*followsInnerLoop=*/true};
    for (Value operand : op->getOperands())
      if (operand.getType().isIntOrIndex())
        bounds = add(bounds, scale(getVariation(operand), std::nullopt));
    for (const LoopDim &dim : getLoopDims(op))
      if (dim.inductionVar)
        variations[dim.inductionVar] = bounds;
  }
  if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
      !op->hasTrait<OpTrait::IsTerminator>() && !isa<AssumeOp>(op) &&
      !isMemoryEffectFree(op))
    otherEffects.push_back(op);
  visitRegions(op, place);

  Variation variation = computeVariation(op);
  for (Value result : op->getResults())
    variations[result] = variation;
}

LoopBody::LoopBody(Operation *loop, unsigned dim) {
  SmallVector<LoopDim, 2> dims = getLoopDims(loop);
  for (auto [index, other] : llvm::enumerate(dims))
    if (other.inductionVar)
      variations[other.inductionVar] =
          index == dim ? countingBy(other.step)
                       : Variation{0, false, false, index > dim};

  Place place;
  place.repeats = dim + 1 < dims.size();
  if (!areClaimed(loop, dim + 1))
    place.sequentialLoop = loop;
  if (place.repeats || loop->getNumRegions() != 1 ||
      !loop->getRegion(0).hasOneBlock()) {
    visitRegions(loop, place);
    return;
  }
  for (Value argument : loop->getRegion(0).getArguments())
    variations.try_emplace(argument, Variation::unknown());
  for (Operation &op : loop->getRegion(0).front()) {
    ++place.stage;
    visit(&op, place);
  }
}

/// Finds the arguments of a header that count.
void LoopBody::visitHeader(Block *header, const BackEdges &edges,
                           bool isInner) {
  for (BlockArgument argument : header->getArguments()) {
    Variation start = {0, false, false, /*followsInnerLoop=*/true};
    SmallVector<int64_t, 1> steps;
    bool counts = true;
    for (BlockOperand &edge : header->getUses()) {
      auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
      Value incoming =
          branch ? branch.getSuccessorOperands(
                       edge.getOperandNumber())[argument.getArgNumber()]
                 : Value();
      if (!incoming) {
        counts = false;
      } else if (llvm::is_contained(edges.getHeaders(branch->getBlock()),
                                    header)) {
        auto [previous, step] = splitOffset(incoming);
        counts &= previous == argument;
        steps.push_back(step);
      } else {
        start = add(start, scale(getVariation(incoming), std::nullopt));
      }
    }
    if (counts && llvm::all_equal(steps))
      variations[argument] = isInner ? start : countingBy(steps.front());
  }
}

LoopBody::LoopBody(Block *header, const BackEdges &edges) {
  SmallVector<Block *> blocks = edges.getLoopBlocks(header);
  DenseSet<Block *> inside(blocks.begin(), blocks.end());
  DenseMap<Block *, Place> places;
  bool isStraight = true;
  for (Block *block : blocks) {
    isStraight &= llvm::count_if(block->getSuccessors(), [&](Block *successor) {
                    return inside.contains(successor);
                  }) <= 1;
    SmallVector<Operation *, 2> latches = edges.getLatches(block);
    if (block == header || latches.empty())
      continue;
    bool isParallel = isClaimed(getLoop(latches.front()));
    for (Block *inner : edges.getLoopBlocks(block)) {
      Place &place = places[inner];
      place.repeats = true;
      if (!place.sequentialLoop && !isParallel)
        place.sequentialLoop = block;
    }
  }

  unsigned stage = 0;
  for (Block *block : blocks) {
    for (Value argument : block->getArguments())
      variations[argument] = Variation::unknown();
    if (!edges.getLatches(block).empty())
      visitHeader(block, edges, block != header);
    Place place = places.lookup(block);
    for (Operation &op : *block) {
      place.stage = stage += isStraight;
      visit(&op, place);
    }
  }
}
