//===- DistributeLoops.cpp - Running nests on threads ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Threads.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::md {
#define GEN_PASS_DEF_DISTRIBUTELOOPS
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::threads;

/// Where there are enough of them, a range starts at a multiple of so many
/// iterations. That keeps vectors and tiles whole, and cache lines to one
/// thread.
static constexpr int64_t kGrain = 32;
/// Enough is this many grains for each thread, unless they divide evenly.
static constexpr int64_t kGrainsPerThread = 4;

namespace {
class DistributeLoops
    : public MetadataPass<md::impl::DistributeLoopsBase<DistributeLoops>> {
public:
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override;

  OuterLoopListener listener;

private:
  /// Whether `nest` will run on threads, so that no nest inside it may.
  bool choose(Operation *nest, SymbolTableCollection &symbols);
  LogicalResult distribute(Operation *nest, unsigned dim, SymbolTable &symbols);

  SmallVector<std::pair<Operation *, unsigned>> chosen;
};
} // namespace

bool DistributeLoops::choose(Operation *nest, SymbolTableCollection &symbols) {
  if (llvm::none_of(llvm::seq<unsigned>(getLoopDims(nest).size()),
                    [&](unsigned dim) { return getClaim(nest, dim); }))
    return false;
  std::string reason = "it has too little work";
  std::optional<double> work = Work(nest).getConstant();
  std::optional<unsigned> dim;
  bool isEmpty = llvm::any_of(nest->getOperandTypes(), [](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return memref && llvm::is_contained(memref.getShape(), 0);
  });
  if (!isEmpty && (!work || *work >= static_cast<double>(minWork)))
    dim = chooseDimension(nest, symbols, reason);
  if (!dim) {
    if (remarks)
      emitRemark(nest->getLoc())
          << "md left the nest on one thread: " << reason;
    return false;
  }

  std::string detail = "md runs dimension " + std::to_string(*dim) +
                       " on threads" + (work ? "" : ", if the nest is large");
  if (remarks)
    emitRemark(nest->getLoc(), detail);
  if (listener)
    listener({nest, /*isRewritten=*/true, detail, {}});
  chosen.emplace_back(nest, *dim);
  return true;
}

/// Calls a function of the OpenMP runtime that gives an `int`. Null on failure.
static Value callRuntime(ImplicitLocOpBuilder &b, StringRef name,
                         SymbolTable &symbols) {
  FunctionType type = b.getFunctionType({}, b.getI32Type());
  Operation *symbol = symbols.lookup(name);
  if (!symbol) {
    symbol = func::FuncOp::create(b.getLoc(), name, type);
    SymbolTable::setSymbolVisibility(symbol, SymbolTable::Visibility::Private);
    symbols.insert(symbol);
  }
  Operation *call = nullptr;
  if (auto function = dyn_cast<func::FuncOp>(symbol);
      function && function.getFunctionType() == type)
    call = func::CallOp::create(b, function);
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(symbol);
      function && function.getFunctionType() ==
                      LLVM::LLVMFunctionType::get(b.getI32Type(), {}))
    call = LLVM::CallOp::create(b, function, ValueRange());
  if (call)
    return arith::IndexCastOp::create(b, b.getIndexType(), call->getResult(0));
  emitError(symbol->getLoc())
      << "threads need '" << name << "' to be OpenMP's, of type " << type;
  return nullptr;
}

/// The range of `count` iterations for one of `numThreads` threads.
static std::pair<Value, Value> emitRange(ImplicitLocOpBuilder &b, Value count,
                                         Value thread, Value numThreads) {
  auto constant = [&](int64_t number) -> Value {
    return arith::ConstantOp::create(b, b.getIndexAttr(number));
  };
  Value one = constant(1), grain = constant(kGrain);
  Value round = arith::MulIOp::create(b, numThreads, grain);
  Value isEven = arith::CmpIOp::create(b, arith::CmpIPredicate::eq,
                                       arith::RemUIOp::create(b, count, round),
                                       constant(0));
  Value isLong = arith::CmpIOp::create(
      b, arith::CmpIPredicate::uge, count,
      arith::MulIOp::create(b, round, constant(kGrainsPerThread)));
  grain = arith::SelectOp::create(b, arith::OrIOp::create(b, isEven, isLong),
                                  grain, one);

  // The first threads get a grain more, and the last what is short of one.
  Value grains = arith::DivUIOp::create(b, count, grain);
  Value each = arith::DivUIOp::create(b, grains, numThreads);
  Value extra = arith::RemUIOp::create(b, grains, numThreads);
  auto getStart = [&](Value number) -> Value {
    Value before = arith::MulIOp::create(b, number, each);
    before = arith::AddIOp::create(b, before,
                                   arith::MinUIOp::create(b, number, extra));
    return arith::MulIOp::create(b, before, grain);
  };
  Value begin = getStart(thread), next = arith::AddIOp::create(b, thread, one);
  Value isLast =
      arith::CmpIOp::create(b, arith::CmpIPredicate::eq, next, numThreads);
  return {begin, arith::SelectOp::create(b, isLast, count, getStart(next))};
}

LogicalResult DistributeLoops::distribute(Operation *nest, unsigned dim,
                                          SymbolTable &symbols) {
  ImplicitLocOpBuilder b(nest->getLoc(), nest);
  Value zero = arith::ConstantOp::create(b, b.getIndexAttr(0));
  Value count = countIterations(b, nest, dim);
  Value isWorthIt;
  if (Work work(nest); !work.getConstant()) {
    Value least = arith::ConstantOp::create(
        b, b.getF32FloatAttr(static_cast<float>(minWork)));
    isWorthIt = arith::CmpFOp::create(b, arith::CmpFPredicate::OGE,
                                      work.emit(b), least);
  }

  // A mark of the block stays in it.
  SetAttr blockMarks = getMetadata(nest, Family::BlockMark);
  setMetadata(nest, Family::BlockMark, nullptr);
  Operation *last = nest->getPrevNode();
  b.setInsertionPointAfter(nest);
  SmallVector<Value> arguments;
  func::FuncOp function = outline(nest, symbols, arguments);
  restrictToRange(nest, dim, function.getArgument(arguments.size()),
                  function.getArgument(arguments.size() + 1));
  auto callOn = [&](Value begin, Value end) {
    OpBuilder::InsertionGuard guard(b);
    Value hasWork =
        arith::CmpIOp::create(b, arith::CmpIPredicate::ult, begin, end);
    b.setInsertionPointToStart(scf::IfOp::create(b, hasWork).thenBlock());
    SmallVector<Value> all(arguments);
    all.append({begin, end});
    func::CallOp::create(b, function, all);
  };

  if (isWorthIt) {
    auto choice = scf::IfOp::create(b, isWorthIt, /*withElseRegion=*/true);
    b.setInsertionPointToStart(choice.elseBlock());
    callOn(zero, count);
    b.setInsertionPointToStart(choice.thenBlock());
  }
  b.createBlock(&omp::ParallelOp::create(b).getRegion());
  b.setInsertionPoint(omp::TerminatorOp::create(b));
  Value thread = callRuntime(b, "omp_get_thread_num", symbols);
  Value numThreads = callRuntime(b, "omp_get_num_threads", symbols);
  if (!thread || !numThreads)
    return failure();
  auto [begin, end] = emitRange(b, count, thread, numThreads);
  callOn(begin, end);
  setMetadata(last->getNextNode(), Family::BlockMark, blockMarks);
  return success();
}

void DistributeLoops::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTableCollection symbols;
  chosen.clear();
  for (auto function : module.getOps<func::FuncOp>())
    function.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op == function || op->getNumRegions() == 0)
        return WalkResult::advance();
      // Other dialects' regions may be on threads or devices already.
      bool isPlain = isa_and_present<scf::SCFDialect, affine::AffineDialect,
                                     memref::MemRefDialect>(op->getDialect());
      return (isLoop(op) && choose(op, symbols)) || !isPlain
                 ? WalkResult::skip()
                 : WalkResult::advance();
    });
  if (chosen.empty())
    return markAllAnalysesPreserved();
  for (auto [nest, dim] : chosen)
    if (failed(distribute(nest, dim, symbols.getSymbolTable(module))))
      return signalPassFailure();
}

std::unique_ptr<Pass>
md::createDistributeLoops(const DistributeLoopsOptions &options,
                          OuterLoopListener listener) {
  auto pass = std::make_unique<DistributeLoops>(options);
  pass->listener = std::move(listener);
  return pass;
}
