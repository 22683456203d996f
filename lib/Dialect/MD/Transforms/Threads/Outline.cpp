//===- Outline.cpp - A function for each thread to call -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "md/Analysis/Buffers.h"
#include "md/Analysis/Outlining.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::md;

/// Checking more buffers in pairs would take long, and LLVM gains little.
static constexpr size_t kMaxBuffers = 64;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType, PtrLikeTypeInterface, LLVM::LLVMPointerType>(
      value.getType());
}

/// Those of `captured` that `nest` may write. Nothing if it reaches memory in
/// another way than through them and its own allocations.
static std::optional<DenseSet<Value>> findWritten(Operation *nest,
                                                  ArrayRef<Value> captured) {
  DenseSet<Value> roots, written;
  for (Value value : llvm::make_filter_range(captured, isBuffer))
    roots.insert_range(getBufferOrigins(value));
  WalkResult result = nest->walk([&](Operation *op) -> WalkResult {
    if (isCall(op))
      return failure();
    for (Value buffer : llvm::make_filter_range(op->getOperands(), isBuffer)) {
      for (Value origin : getBufferOrigins(buffer)) {
        Operation *source = origin.getDefiningOp();
        if (!roots.contains(origin) && !(source && isAllocation(source)))
          return failure();
        if (hasEffect<MemoryEffects::Write>(op, buffer))
          written.insert(origin);
      }
    }
    return success();
  });
  if (result.wasInterrupted())
    return std::nullopt;
  DenseSet<Value> buffers;
  for (Value value : llvm::make_filter_range(captured, isBuffer))
    if (llvm::any_of(getBufferOrigins(value),
                     [&](Value origin) { return written.contains(origin); }))
      buffers.insert(value);
  return buffers;
}

/// What the caller knows of overlaps would otherwise be lost at the call.
static void markDistinctBuffers(func::FuncOp function, Operation *nest,
                                ArrayRef<Value> captured) {
  if (static_cast<size_t>(llvm::count_if(captured, isBuffer)) > kMaxBuffers)
    return;
  std::optional<DenseSet<Value>> written = findWritten(nest, captured);
  if (!written)
    return;
  for (size_t index = 0; index < captured.size(); ++index) {
    Value buffer = captured[index];
    if (isa<MemRefType>(buffer.getType()) &&
        llvm::none_of(captured, [&](Value other) {
          return other != buffer && isBuffer(other) &&
                 (written->contains(buffer) || written->contains(other)) &&
                 mayOverlap(buffer, other);
        }))
      function.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                          UnitAttr::get(function.getContext()));
  }
}

func::FuncOp threads::outline(Operation *nest, SymbolTable &symbols,
                              SmallVectorImpl<Value> &captured) {
  SetVector<Value> used(llvm::from_range, nest->getOperands());
  getUsedValuesDefinedAbove(nest->getRegions(), used);
  SmallVector<Value> constants;
  for (Value value : used) {
    Operation *source = value.getDefiningOp();
    (source && source->hasTrait<OpTrait::ConstantLike>() ? constants : captured)
        .push_back(value);
  }

  auto caller = nest->getParentOfType<FunctionOpInterface>();
  OpBuilder b(nest->getContext());
  SmallVector<Type> types(ValueRange(captured).getTypes());
  types.append(2, b.getIndexType());
  auto function =
      func::FuncOp::create(nest->getLoc(), (caller.getName() + ".range").str(),
                           b.getFunctionType(types, {}));
  function.setPrivate();
  function->setAttr("llvm.linkage",
                    b.getAttr<LLVM::LinkageAttr>(LLVM::Linkage::Internal));
  for (StringRef name : {"target_cpu", "target_features", "tune_cpu"})
    if (Attribute value = caller->getAttr(name))
      function->setAttr(name, value);
  // It has two callers, and one copy of a nest is enough.
  function->setAttr("passthrough", b.getStrArrayAttr({"noinline"}));
  symbols.insert(function, std::next(caller->getIterator()));
  markDistinctBuffers(function, nest, captured);
  for (auto [index, value] : llvm::enumerate(captured))
    if (FactAttr facts = getLastingFacts(value))
      setArgumentFacts(function, index, facts);

  Block *body = function.addEntryBlock();
  b.setInsertionPointToStart(body);
  IRMapping mapping;
  mapping.map(ArrayRef<Value>(captured), body->getArguments());
  for (Value constant : constants)
    b.clone(*constant.getDefiningOp(), mapping);
  nest->moveBefore(func::ReturnOp::create(b, nest->getLoc()));
  nest->walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      operand.set(mapping.lookupOrDefault(operand.get()));
  });
  return function;
}
