//===- Probes.cpp - The code that counts ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Probes.h"

#include "GlobalBuilder.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Profile/LoopIDs.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;
using Place = Plan::Counter::Place;

namespace {
/// Uses the LLVM dialect wherever it can, so that a module that holds nothing
/// else stays that way.
class ProbeBuilder {
public:
  ProbeBuilder(RecordSymbols symbols, bool atomic)
      : b(UnknownLoc::get(symbols.counters.getContext()),
          symbols.counters.getContext()),
        symbols(symbols), atomic(atomic), i64(b.getI64Type()),
        pointer(LLVM::LLVMPointerType::get(b.getContext())) {}

  void count(const Plan::Counter &counter, int32_t index) {
    if (counter.op)
      moveBefore(counter.op);
    switch (counter.place) {
    case Place::Before:
      return add(index, getConstant(1));
    case Place::Entry:
      moveInto(counter.block);
      return add(index, getConstant(1));
    case Place::Edge:
      moveInto(splitEdge(counter.op, counter.index));
      return add(index, getConstant(1));
    case Place::Condition:
      return add(
          index,
          widen(cast<ChoiceOpInterface>(counter.op).getChoice().condition));
    case Place::Trips:
      // The counters of a nest come in order, outermost first.
      if (counter.index == 0)
        iterations = getIterations(counter.op);
      return add(index, iterations[counter.index]);
    }
  }

  void record(const Plan::ValueSite &site, int32_t index,
              FlatSymbolRefAttr recorder) {
    moveBefore(site.op);
    LLVM::CallOp::create(
        b, TypeRange(), recorder,
        ValueRange{getSample(site),
                   LLVM::AddressOfOp::create(b, pointer, symbols.sites),
                   LLVM::ConstantOp::create(b, b.getI32Type(), index),
                   getConstant(1)});
  }

private:
  void moveBefore(Operation *op) {
    b.setInsertionPoint(op);
    b.setLoc(op->getLoc());
  }

  void moveInto(Block *block) {
    b.setInsertionPointToStart(block);
    b.setLoc(block->empty() ? block->getParent()->getLoc()
                            : block->front().getLoc());
  }

  Value getConstant(int64_t value) {
    return LLVM::ConstantOp::create(b, i64, value);
  }

  Value widen(OpFoldResult number, bool isSigned = false) {
    if (isa<Attribute>(number))
      return getConstant(*getConstantIntValue(number));
    auto value = cast<Value>(number);
    if (value.getType().isIndex())
      return arith::IndexCastOp::create(b, i64, value);
    if (value.getType() == i64)
      return value;
    if (isSigned)
      return LLVM::SExtOp::create(b, i64, value);
    return LLVM::ZExtOp::create(b, i64, value);
  }

  void add(int32_t index, Value amount) {
    Value address = LLVM::AddressOfOp::create(b, pointer, symbols.counters);
    address = LLVM::GEPOp::create(b, pointer, i64, address,
                                  ArrayRef<LLVM::GEPArg>{index});
    if (atomic) {
      LLVM::AtomicRMWOp::create(b, LLVM::AtomicBinOp::add, address, amount,
                                LLVM::AtomicOrdering::monotonic);
      return;
    }
    Value old = LLVM::LoadOp::create(b, i64, address);
    LLVM::StoreOp::create(b, LLVM::AddOp::create(b, old, amount), address);
  }

  Value getTrips(Range range, bool isSigned) {
    Value lower = widen(range.offset, isSigned),
          upper = widen(range.size, isSigned);
    Value runs = LLVM::ICmpOp::create(
        b, isSigned ? LLVM::ICmpPredicate::slt : LLVM::ICmpPredicate::ult,
        lower, upper);
    Value trips = LLVM::SubOp::create(b, upper, lower);
    if (!isOneInteger(range.stride)) {
      Value one = getConstant(1);
      // A loop that does not run may have a step of zero.
      Value step = LLVM::UMaxOp::create(b, widen(range.stride), one);
      trips = LLVM::UDivOp::create(b, LLVM::SubOp::create(b, trips, one), step);
      trips = LLVM::AddOp::create(b, trips, one);
    }
    return LLVM::SelectOp::create(b, runs, trips, getConstant(0));
  }

  /// How often each dimension of a nest will iterate, in all.
  SmallVector<Value> getIterations(Operation *op) {
    SmallVector<Range, 4> ranges;
    if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
      ranges = structured.createLoopRanges(b, b.getLoc());
    } else {
      auto loop = cast<LoopLikeOpInterface>(op);
      auto lower = *loop.getLoopLowerBounds(),
           upper = *loop.getLoopUpperBounds();
      auto steps = *loop.getLoopSteps();
      for (auto [from, to, step] : llvm::zip(lower, upper, steps))
        ranges.push_back({from, to, step});
    }
    auto counted = dyn_cast<scf::ForOp>(op);
    SmallVector<Value> totals;
    for (Range range : ranges) {
      Value trips =
          getTrips(range, !counted || !compat::comparesUnsigned(counted));
      totals.push_back(totals.empty()
                           ? trips
                           : LLVM::MulOp::create(b, totals.back(), trips));
    }
    return totals;
  }

  Value getSample(const Plan::ValueSite &site) {
    if (site.size)
      return widen(site.size->build(b, b.getLoc()));
    if (Value length = getMemOpLength(site.op))
      return widen(length);
    if (auto call = dyn_cast<CallOpInterface>(site.op))
      return LLVM::PtrToIntOp::create(
          b, i64,
          castToPointer(b, b.getLoc(),
                        cast<Value>(call.getCallableForCallee())));
    Value bytes = getConstant(*getCopiedElementSize(site.op));
    for (OpFoldResult size :
         memref::getMixedSizes(b, b.getLoc(), site.op->getOperand(0)))
      bytes = LLVM::MulOp::create(b, bytes, widen(size));
    return bytes;
  }

  /// Puts a block on the edge from `branch` to its successor `index`.
  Block *splitEdge(Operation *branch, unsigned index) {
    Block *successor = branch->getSuccessor(index);
    SmallVector<Location> locs(successor->getNumArguments(), b.getLoc());
    Block *block = b.createBlock(successor->getParent(),
                                 std::next(branch->getBlock()->getIterator()),
                                 successor->getArgumentTypes(), locs);
    Operation *jump =
        isa<LLVM::LLVMDialect>(branch->getDialect())
            ? LLVM::BrOp::create(b, block->getArguments(), successor)
                  .getOperation()
            : cf::BranchOp::create(b, successor, block->getArguments());
    if (!getLoop(branch).empty() || hasLoweredLoopID(branch))
      moveLoopIDIfBackEdge(branch, successor, jump);
    branch->setSuccessor(block, index);
    return block;
  }

  /// The edges of one branch are split one after another.
  void moveLoopIDIfBackEdge(Operation *branch, Block *successor,
                            Operation *jump) {
    if (latch != branch) {
      latch = branch;
      // Splitting the edges of one branch changes nothing for the others.
      Region *region = branch->getParentRegion();
      const BackEdges &edges =
          backEdges.try_emplace(region, *region).first->second;
      headers.clear();
      headers.insert_range(edges.getHeaders(branch->getBlock()));
      numBackEdges = llvm::count_if(branch->getSuccessors(), [&](Block *block) {
        return headers.contains(block);
      });
    }
    if (!headers.contains(successor))
      return;
    copyLoopID(branch, jump);
    // Only the last back edge to be split takes the ID with it.
    if (--numBackEdges == 0)
      removeLoopID(branch);
  }

  ImplicitLocOpBuilder b;
  RecordSymbols symbols;
  bool atomic;
  Type i64, pointer;
  SmallVector<Value> iterations;
  DenseMap<Region *, BackEdges> backEdges;
  /// The last latch whose edges were split, the headers that it had, and how
  /// many edges to them it still has.
  Operation *latch = nullptr;
  DenseSet<Block *> headers;
  size_t numBackEdges = 0;
};
} // namespace

void profile::insertProbes(const Plan &plan, Runtime &runtime,
                           RecordSymbols symbols, bool atomic) {
  ProbeBuilder builder(symbols, atomic);
  for (auto [index, counter] : llvm::enumerate(plan.counters))
    builder.count(counter, index);
  for (auto [index, site] : llvm::enumerate(llvm::concat<const Plan::ValueSite>(
           plan.targetSites, plan.sizeSites)))
    builder.record(site, index, runtime.getRecorder());
}
