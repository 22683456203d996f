//===- Sizes.cpp - The sizes that ops depend on ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes.h"

#include "Loops.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

static bool isConstant(Value value) {
  return matchPattern(value, m_Constant());
}

static bool fitsInCounter(Type type) {
  return type.isIndex() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

static bool hasDynamicDim(Value value, uint64_t dim) {
  if (!isa<MemRefType, RankedTensorType>(value.getType()))
    return false;
  auto type = cast<ShapedType>(value.getType());
  return dim < type.getShape().size() && type.isDynamicDim(dim);
}

Size Size::of(Value integer) {
  if (auto query = integer.getDefiningOp<ShapedDimOpInterface>())
    if (std::optional<int64_t> dim = getConstantIntValue(query.getDimension());
        dim && hasDynamicDim(query.getShapedValue(), *dim))
      return {query.getShapedValue(), static_cast<unsigned>(*dim), {}};
  return {integer, kNoDim, {}};
}

std::optional<Size> Size::resolve(Operation *op, SizeRef ref) {
  if (std::max(ref.operand, ref.from.value_or(0)) >= op->getNumOperands())
    return std::nullopt;
  Value value = op->getOperand(ref.operand);
  if (ref.dim) {
    if (!hasDynamicDim(value, *ref.dim))
      return std::nullopt;
    return Size{value, *ref.dim, {}};
  }
  if (!fitsInCounter(value.getType()))
    return std::nullopt;
  if (!ref.from)
    return isConstant(value) ? std::nullopt : std::optional(of(value));
  Value from = op->getOperand(*ref.from);
  if (from.getType() != value.getType() || *ref.from == ref.operand)
    return std::nullopt;
  return Size{value, kNoDim, from};
}

bool Size::isDefinedOutside(Operation *op) const {
  auto isOutside = [&](Value part) {
    return !part || !op->isAncestor(part.getParentRegion()->getParentOp());
  };
  return isOutside(value) && isOutside(from);
}

Value Size::build(OpBuilder &builder, Location loc) const {
  if (from)
    return arith::SubIOp::create(builder, loc, value, from);
  if (!isDim())
    return value;
  if (isa<MemRefType>(value.getType()))
    return memref::DimOp::create(builder, loc, value, dim);
  return tensor::DimOp::create(builder, loc, value, dim);
}

/// An induction variable never has one dominant value.
static bool isInductionVar(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *owner = argument ? argument.getOwner()->getParentOp() : nullptr;
  return owner && isUnwrappedLoop(owner) &&
         llvm::any_of(getLoopDims(owner), [&](const LoopDim &dim) {
           return dim.inductionVar == value;
         });
}

static void addOperands(OperandRange operands, SmallVectorImpl<SizeRef> &refs) {
  for (auto [index, value] : llvm::enumerate(operands))
    if (!isInductionVar(value))
      refs.push_back(
          {static_cast<unsigned>(operands.getBeginOperandIndex() + index),
           {},
           {}});
}

static void addDims(Operation *op, unsigned firstDim,
                    SmallVectorImpl<SizeRef> &refs) {
  for (OpOperand &operand : op->getOpOperands())
    if (auto type = dyn_cast<ShapedType>(operand.get().getType());
        type && type.hasRank())
      for (unsigned dim = firstDim; dim < type.getRank(); ++dim)
        refs.push_back({operand.getOperandNumber(), dim, {}});
}

static void addBounds(LoopLikeOpInterface loop,
                      SmallVectorImpl<SizeRef> &refs) {
  auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!lower || !upper || !steps)
    return;
  auto find = [&](OpFoldResult bound) -> std::optional<unsigned> {
    auto value = dyn_cast<Value>(bound);
    OperandRange operands = loop->getOperands();
    auto found = llvm::find(operands, value);
    if (found == operands.end() || isConstant(value))
      return std::nullopt;
    return found - operands.begin();
  };
  for (auto [from, to, step] : llvm::zip(*lower, *upper, *steps)) {
    // Where both ends move, as over the rows of a sparse matrix, the length may
    // still be steady.
    if (std::optional<unsigned> end = find(to);
        end && !isInductionVar(cast<Value>(to)))
      refs.push_back({*end, {}, find(from)});
    if (std::optional<unsigned> stride = find(step))
      refs.push_back({*stride, {}, {}});
  }
}

static bool isNamedAllocator(CallOpInterface call) {
  auto callee = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
  return callee && llvm::is_contained({"malloc", "calloc", "realloc",
                                       "aligned_alloc", "_Znwm", "_Znam"},
                                      callee.getLeafReference().getValue());
}

SmallVector<SizeRef> profile::getSizeRefs(Operation *op) {
  SmallVector<SizeRef> refs;
  TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp) { addDims(op, 0, refs); })
      .Case([&](affine::AffineForOp loop) {
        addOperands(loop.getControlOperands(), refs);
      })
      .Case<affine::AffineParallelOp, memref::AllocOp, memref::AllocaOp,
            memref::ReallocOp, tensor::EmptyOp>(
          [&](auto) { addOperands(op->getOperands(), refs); })
      .Case([&](LoopLikeOpInterface loop) { addBounds(loop, refs); })
      .Case([&](CallOpInterface call) {
        if (isNamedAllocator(call))
          addOperands(op->getOperands(), refs);
      })
      .Default([&](Operation *) {
        // All dimensions but the first make up the strides.
        if (acceptsStaticShapes(op))
          addDims(op, 1, refs);
      });
  return refs;
}

Value profile::getMemOpLength(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemsetOp>([](auto memOp) {
        Value length = memOp.getLen();
        return isConstant(length) || !fitsInCounter(length.getType()) ? Value()
                                                                      : length;
      })
      .Default(Value());
}

std::optional<unsigned> profile::getCopiedElementSize(Operation *op) {
  auto isDense = [](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return memref && memref.getLayout().isIdentity() &&
           memref.getElementType().isIntOrFloat();
  };
  if (!isa<memref::CopyOp>(op) || !llvm::all_of(op->getOperandTypes(), isDense))
    return std::nullopt;
  auto source = cast<MemRefType>(op->getOperand(0).getType());
  if (source.hasStaticShape())
    return std::nullopt;
  return llvm::PowerOf2Ceil(
      llvm::divideCeil(source.getElementTypeBitWidth(), 8));
}

bool profile::acceptsStaticShapes(Operation *op) {
  return isa<linalg::LinalgOp, AccessOpInterface, tensor::ExtractOp>(op);
}
