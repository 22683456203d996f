//===- ProvenNests.cpp - Linalg ops whose claims need no test -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A product reads each element many times, and checking each read is slow. But
// where an op writes only a buffer of the function's own, a different element
// in each parallel iteration, its own claims are true. Other facts ask only
// which elements it accesses. So the op runs unchecked, in a function of its
// own, after a smaller nest for each operand that touches the same elements.

#include "Plan.h"
#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;
using linalg::LinalgOp;

/// Whether `other` cannot be in the allocation `own`. This rests on no fact.
static bool isApart(Value other, Value own) {
  return llvm::all_of(getBufferOrigins(other), [&](Value origin) {
    if (auto argument = dyn_cast<BlockArgument>(origin))
      return argument.getOwner()->isEntryBlock() &&
             isa<FunctionOpInterface>(argument.getOwner()->getParentOp());
    return origin != own &&
           isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>(
               origin.getDefiningOp());
  });
}

static bool isWrittenApart(LinalgOp op, OpOperand &output) {
  AffineMap map = op.getMatchingIndexingMap(&output);
  auto type = dyn_cast<MemRefType>(output.get().getType());
  SmallVector<Value, 2> origins = getBufferOrigins(output.get());
  SmallVector<unsigned> parallelDims;
  op.getParallelDims(parallelDims);
  if (!type || !type.getLayout().isIdentity() ||
      !map.isProjectedPermutation() ||
      !llvm::all_of(parallelDims,
                    [&](unsigned dim) { return map.isFunctionOfDim(dim); }) ||
      origins.size() != 1 ||
      !isa_and_present<memref::AllocOp, memref::AllocaOp>(
          origins[0].getDefiningOp()))
    return false;
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &other) {
    return !isa<BaseMemRefType>(other.get().getType()) ||
           (other.get() == output.get() &&
            op.getMatchingIndexingMap(&other) == map) ||
           isApart(other.get(), origins[0]);
  });
}

static bool isProven(LinalgOp op) {
  Metadata metadata = Metadata::of(op);
  return op.hasPureBufferSemantics() &&
         !holdsClaim(metadata.get(Family::Loop)) &&
         !metadata.get(Family::Attach) && !metadata.get(Family::BlockMark) &&
         llvm::all_of(op.getIndexingMapsArray(),
                      [](AffineMap map) { return map.getNumSymbols() == 0; }) &&
         llvm::all_of(*op.getBlock(),
                      [](Operation &inner) {
                        return inner.getNumRegions() == 0 &&
                               isMemoryEffectFree(&inner) &&
                               Metadata::of(&inner).empty();
                      }) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &output) {
           return isWrittenApart(op, output);
         });
}

/// Builds the op's nest with only the loads of `operand`. A dimension that does
/// not index it runs at most once.
static void touch(OpBuilder builder, LinalgOp op, OpOperand &operand,
                  ArrayRef<Value> sizes, Plan &plan) {
  Location loc = op.getLoc();
  AffineMap map = op.getMatchingIndexingMap(&operand);
  Value zero = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(0));
  Value one = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(1));
  SmallVector<Value> point, indices;
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    Value end = map.isFunctionOfDim(dim)
                    ? size
                    : builder.createOrFold<arith::MinSIOp>(loc, size, one);
    auto loop = scf::ForOp::create(builder, loc, zero, end, one);
    point.push_back(loop.getInductionVar());
    builder.setInsertionPointToStart(loop.getBody());
  }
  for (unsigned result : llvm::seq(map.getNumResults()))
    indices.push_back(affine::AffineApplyOp::create(
        builder, loc, map.getSubMap(result), point));
  (void)plan.mark(builder, loc,
                  memref::LoadOp::create(builder, loc, operand.get(), indices),
                  {op.isDpsInit(&operand) ? Marker::Write : Marker::Keep,
                   {loc, "", "", ""}});
}

static void outline(LinalgOp op, ModuleOp module, const Twine &name) {
  SetVector<Value> arguments(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), arguments);
  ValueRange values = arguments.getArrayRef();
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto function =
      func::FuncOp::create(builder, op.getLoc(), name.str(),
                           builder.getFunctionType(values.getTypes(), {}));
  function.setPrivate();
  function->setAttr("llvm.linkage", builder.getAttr<LLVM::LinkageAttr>(
                                        LLVM::Linkage::Internal));
  builder.setInsertionPointToStart(function.addEntryBlock());
  IRMapping mapping;
  mapping.map(values, function.getArguments());
  builder.clone(*op, mapping);
  func::ReturnOp::create(builder, op.getLoc());
  builder.setInsertionPoint(op);
  func::CallOp::create(builder, op.getLoc(), function, values);
  op->erase();
}

void check::outlineProvenNests(ModuleOp module, Plan &plan) {
  SmallVector<LinalgOp> ops;
  for (auto function : module.getOps<FunctionOpInterface>())
    function.walk([&](LinalgOp op) {
      auto hasLLVMType = [&](Type type) {
        return plan.types.convertType(type);
      };
      if (isProven(op) && llvm::all_of(op->getOperandTypes(), hasLLVMType))
        ops.push_back(op);
    });
  for (auto [number, op] : llvm::enumerate(ops)) {
    OpBuilder builder(op);
    SmallVector<Value> sizes;
    for (Range range : op.createLoopRanges(builder, op.getLoc()))
      sizes.push_back(
          getValueOrCreateConstantIndexOp(builder, op.getLoc(), range.size));
    for (OpOperand &operand : op->getOpOperands())
      if (isa<MemRefType>(operand.get().getType()) &&
          (op.isDpsInit(&operand) || op.payloadUsesValueFromOperand(&operand)))
        touch(builder, op, operand, sizes, plan);
    outline(op, module, kProvenNestPrefix + Twine(number));
  }
}
