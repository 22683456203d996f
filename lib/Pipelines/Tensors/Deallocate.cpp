//===- Deallocate.cpp - Freeing the buffers of tensors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static constexpr StringLiteral kManual =
    bufferization::BufferizationDialect::kManualDeallocation;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

namespace {
/// Upstream's deallocation takes every buffer of a function for its own,
/// refuses ops whose effects it does not know, and needs time that grows with
/// the square of the buffers. So the simple cases are dealt with here, and
/// whatever is not its business is disguised while it runs.
class Deallocator {
public:
  Deallocator(func::FuncOp function, const TensorFunctions &functions)
      : function(function), functions(functions) {}

  LogicalResult run(SymbolTableCollection &symbols);

private:
  bool wasTensor(StringRef name, unsigned result) const {
    auto found = functions.results.find(name);
    return found != functions.results.end() && found->second[result];
  }
  bool isFresh(Value buffer) const;
  bool keepsNoBuffer(Operation *user, Value buffer) const;
  void separateResults(func::ReturnOp op);
  bool freeAfterLastUse(Value buffer);

  void disguiseOp(Operation *op);
  void disguiseResult(Value result);
  void disguiseOperand(OpOperand &operand);
  void disguise(Operation *op);

  func::FuncOp function;
  const TensorFunctions &functions;
  /// The fresh buffers that need nothing more.
  DenseSet<Value> settled;
  SmallVector<std::function<void()>> reveals;
};
} // namespace

/// Whether `buffer` was allocated for a tensor, here or by a callee.
bool Deallocator::isFresh(Value buffer) const {
  Operation *op = buffer.getDefiningOp();
  if (auto call = dyn_cast_if_present<func::CallOp>(op))
    return wasTensor(call.getCallee(),
                     cast<OpResult>(buffer).getResultNumber());
  return isa_and_present<memref::AllocOp, bufferization::CloneOp>(op) &&
         !op->hasAttr(kManual);
}

bool md::detail::onlyAccesses(Operation *user, Value buffer) {
  if (isa<linalg::LinalgOp, memref::DimOp, memref::CopyOp>(user))
    return true;
  auto access = dyn_cast<AccessOpInterface>(user);
  return access && access.getAccess().base == buffer;
}

/// Whether `user` is done with `buffer` when it ends.
bool Deallocator::keepsNoBuffer(Operation *user, Value buffer) const {
  if (onlyAccesses(user, buffer))
    return true;
  return isa<func::CallOp>(user) &&
         llvm::all_of(user->getResults(), [&](Value result) {
           return !isBuffer(result) || isFresh(result);
         });
}

/// A new buffer with the shape of `model`.
static Value allocateLike(OpBuilder &builder, Location loc, Value model) {
  auto type = cast<BaseMemRefType>(model.getType());
  if (type.hasRank())
    return builder.createOrFold<memref::CastOp>(
        loc, type,
        memref::AllocOp::create(builder, loc,
                                memref::getMixedSizes(builder, loc, model),
                                type.getElementType(), type.getMemorySpace()));
  Value zero = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(0));
  Value one = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(1));
  Value rank = memref::RankOp::create(builder, loc, model);
  Value shape = memref::AllocaOp::create(
      builder, loc,
      MemRefType::get(ShapedType::kDynamic, builder.getIndexType()), rank);
  auto count = scf::ForOp::create(
      builder, loc, zero, rank, one, one,
      [&](OpBuilder &body, Location, Value dim, ValueRange product) {
        Value size = memref::DimOp::create(body, loc, model, dim);
        memref::StoreOp::create(body, loc, size, shape, dim);
        scf::YieldOp::create(
            body, loc,
            arith::MulIOp::create(body, loc, product[0], size).getResult());
      });
  Value flat =
      memref::AllocOp::create(builder, loc, OpFoldResult(count.getResult(0)),
                              type.getElementType(), type.getMemorySpace());
  return memref::ReshapeOp::create(builder, loc, type, flat, shape);
}

/// The caller frees each result, so no two may be in one allocation.
void Deallocator::separateResults(func::ReturnOp op) {
  SmallVector<Value> taken;
  for (OpOperand &result : op->getOpOperands()) {
    if (!wasTensor(function.getName(), result.getOperandNumber()))
      continue;
    Value buffer = result.get();
    SmallVector<Value, 2> origins = getBufferOrigins(buffer);
    if (llvm::any_of(
            origins,
            [&](Value origin) { return llvm::is_contained(taken, origin); }) ||
        llvm::none_of(origins, [&](Value origin) { return isFresh(origin); })) {
      // No clone, which canonicalization would take for its source.
      OpBuilder builder(op);
      Value copy = allocateLike(builder, op.getLoc(), buffer);
      memref::CopyOp::create(builder, op.getLoc(), buffer, copy);
      result.set(copy);
      continue;
    }
    llvm::append_range(taken, origins);
  }
}

/// Whether the region of `op` may still run after `op` has ended.
static bool isTask(Operation *op) {
  return isa<async::ExecuteOp, omp::TaskOp>(op);
}

/// The op of `block` by whose end `user` has run, or null.
static Operation *findEnd(Operation *user, Block *block) {
  Operation *task = nullptr, *op = user;
  bool hasSeveralTasks = false;
  for (; op; op = op->getParentOp()) {
    if (isa<omp::ParallelOp, omp::TaskgroupOp>(op) &&
        isa_and_present<omp::TaskOp>(task))
      task = nullptr;
    if (isTask(op))
      hasSeveralTasks |= std::exchange(task, op) != nullptr;
    if (op->getBlock() == block)
      break;
  }
  if (!op || !task)
    return op;
  while (!hasSeveralTasks && (op = op->getNextNode()))
    if (isa<omp::TaskOp>(task) ? isa<omp::TaskwaitOp>(op)
                               : isa<async::AwaitOp>(op) &&
                                     op->getOperand(0).getDefiningOp() == task)
      return op;
  return nullptr;
}

/// Deals with a buffer that stays in its block, or leaves it only as a result
/// of the function.
bool Deallocator::freeAfterLastUse(Value buffer) {
  Operation *last = buffer.getDefiningOp();
  Block *block = last->getBlock();
  SmallVector<Value> views = {buffer};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      Operation *holder = findEnd(user, block);
      auto viewer = dyn_cast<ViewLikeOpInterface>(user);
      if (!holder)
        return false;
      if (viewer && user->getNumResults() == 1 && isBuffer(user->getResult(0)))
        views.push_back(user->getResult(0));
      else if (!keepsNoBuffer(user, view) && !isa<func::ReturnOp>(user))
        return false;
      if (last->isBeforeInBlock(holder))
        last = holder;
    }
  }
  if (last->hasTrait<OpTrait::IsTerminator>())
    return isa<func::ReturnOp>(last);
  OpBuilder builder(last->getContext());
  builder.setInsertionPointAfter(last);
  memref::DeallocOp::create(builder, buffer.getLoc(), buffer);
  return true;
}

//===----------------------------------------------------------------------===//
// Disguises
//===----------------------------------------------------------------------===//

static UnrealizedConversionCastOp createStandIn(OpBuilder builder, Location loc,
                                                TypeRange types,
                                                ValueRange operands) {
  return UnrealizedConversionCastOp::create(builder, loc, types, operands);
}

void Deallocator::disguiseOp(Operation *op) {
  Operation *standIn = createStandIn(OpBuilder(op), op->getLoc(),
                                     op->getResultTypes(), op->getOperands());
  op->replaceAllUsesWith(standIn);
  op->dropAllReferences();
  op->remove();
  reveals.emplace_back([=] {
    OpBuilder(standIn).insert(op);
    op->setOperands(standIn->getOperands());
    standIn->replaceAllUsesWith(op);
    standIn->erase();
  });
}

/// Makes a buffer seem to come from nowhere, so that nothing owns it.
void Deallocator::disguiseResult(Value result) {
  Type type = result.getType();
  OpBuilder builder(result.getContext());
  builder.setInsertionPointAfterValue(result);
  Operation *standIn = createStandIn(builder, result.getLoc(), type, {});
  result.replaceAllUsesWith(standIn->getResult(0));
  result.setType(builder.getNoneType());
  standIn->setOperands(result);
  reveals.emplace_back([=] {
    Value source = standIn->getOperand(0);
    source.setType(type);
    standIn->replaceAllUsesWith(ValueRange(source));
    standIn->erase();
  });
}

void Deallocator::disguiseOperand(OpOperand &operand) {
  Operation *user = operand.getOwner();
  Operation *standIn =
      createStandIn(OpBuilder(user), user->getLoc(),
                    NoneType::get(user->getContext()), operand.get());
  operand.set(standIn->getResult(0));
  reveals.emplace_back([=] {
    standIn->replaceAllUsesWith(standIn->getOperands());
    standIn->erase();
  });
}

void Deallocator::disguise(Operation *op) {
  if (op->getNumRegions() != 0 || op->hasTrait<OpTrait::IsTerminator>())
    return;
  if (isa<func::CallOp>(op)) {
    for (Value result : op->getResults())
      if (isBuffer(result) && (!isFresh(result) || settled.contains(result)))
        disguiseResult(result);
  } else if (isAllocation(op) && !isa<memref::ReallocOp>(op) &&
             !hasEffect<MemoryEffects::Free>(op)) {
    Value result = op->getResult(0);
    if (!isFresh(result) || settled.contains(result))
      disguiseOp(op);
  } else if (!isa<MemoryEffectOpInterface>(op) ||
             hasEffect<MemoryEffects::Free>(op)) {
    disguiseOp(op);
  }
}

LogicalResult Deallocator::run(SymbolTableCollection &symbols) {
  SmallVector<func::ReturnOp> returns;
  function.walk([&](func::ReturnOp op) { returns.push_back(op); });
  for (func::ReturnOp op : returns)
    separateResults(op);

  SmallVector<Operation *> ops;
  SmallVector<Value> fresh;
  function.walk([&](Operation *op) {
    llvm::copy_if(op->getResults(), std::back_inserter(fresh),
                  [&](Value result) { return isFresh(result); });
  });
  // Upstream would free these when the task has only been started.
  DenseSet<Value> shared;
  function.walk([&](Operation *op) {
    if (isTask(op))
      visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
        if (isBuffer(use->get()))
          shared.insert_range(getBufferOrigins(use->get()));
      });
  });
  for (Value buffer : fresh) {
    bool isFreed = freeAfterLastUse(buffer);
    if (!isFreed && shared.contains(buffer))
      emitWarning(buffer.getLoc(),
                  "the buffer of this tensor is never freed, since a task uses "
                  "it and no wait for that task is in sight");
    if (isFreed || shared.contains(buffer))
      settled.insert(buffer);
  }

  LogicalResult result = success();
  if (settled.size() != fresh.size()) {
    // A result that is not upstream's to own would be cloned.
    for (func::ReturnOp op : returns)
      for (OpOperand &operand : op->getOpOperands())
        if (isBuffer(operand.get()) &&
            llvm::none_of(getBufferOrigins(operand.get()), [&](Value origin) {
              return isFresh(origin) && !settled.contains(origin);
            }))
          disguiseOperand(operand);
    function.walk([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : ops)
      disguise(op);
    FunctionType type = function.getFunctionType();
    result = bufferization::deallocateBuffersOwnershipBased(
        function, bufferization::DeallocationOptions(), symbols);
    for (const std::function<void()> &reveal : llvm::reverse(reveals))
      reveal();
    function.setFunctionType(type);
  }
  function.walk([](Operation *op) { op->removeAttr(kManual); });
  return result;
}

namespace {
struct Deallocate
    : WithPassTraits<PassWrapper<Deallocate, OperationPass<ModuleOp>>,
                     getBufferPlacingTraits> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Deallocate)

  StringRef getArgument() const override { return "md-deallocate"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, bufferization::BufferizationDialect,
                    memref::MemRefDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    SymbolTableCollection symbols;
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (functions->bodies.contains(function.getName()) &&
          failed(Deallocator(function, *functions).run(symbols)))
        return signalPassFailure();
  }

  std::shared_ptr<const TensorFunctions> functions;
};
} // namespace

std::unique_ptr<Pass>
md::detail::createDeallocate(std::shared_ptr<const TensorFunctions> functions) {
  auto pass = std::make_unique<Deallocate>();
  pass->functions = std::move(functions);
  return pass;
}
