//===- CollapsedNests.cpp - An inner loop for collapsed OpenMP nests ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "md/Dialect/MD/IR/Wrappers.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace mlir::md;

static constexpr StringLiteral kPass = "md-strip-mine-collapsed-nests";
/// Long enough to hide a division, and short enough to balance the threads.
static constexpr int64_t kStripLength = 1024;

/// Whether nothing shows which thread runs which iteration of `nest`, and a
/// division for each would cost more than its body.
static bool gainsFromStrips(omp::LoopNestOp nest) {
  auto sharing = dyn_cast<omp::WsloopOp>(nest->getParentOp());
  size_t numDims = nest.getIVs().size();
  if (!sharing || sharing->getNumOperands() != 0 || sharing.getNowait() ||
      sharing.getScheduleKind() || sharing.getOrdered() ||
      sharing.isComposite() || numDims < 2 ||
      md::compat::getNumCollapsedLoops(nest) != numDims ||
      nest.getLoopInclusive() || md::compat::isTiled(nest) ||
      !nest.getRegion().hasOneBlock() ||
      !nest.getIVs().back().getType().isIndex() ||
      getLoopDims(nest).back().step.value_or(0) <= 0 ||
      getLoopDims(nest).back().step > INT32_MAX)
    return false;
  auto isSlow = [&](Operation *op) -> WalkResult {
    return failure(
        op != nest && !isa<omp::YieldOp>(op) &&
        (isLoop(op) || isCall(op) || op->getDialect() == nest->getDialect()));
  };
  return !nest->walk(isSlow).wasInterrupted();
}

static void stripMine(omp::LoopNestOp nest, AuditLog &log) {
  size_t numDims = nest.getIVs().size();
  SmallVector<LoopAttr, 2> bags = getLoop(nest).splitByDimension(numDims);
  if (!llvm::all_of(bags,
                    [](LoopAttr bag) { return bag.getParallel() == true; }))
    return;

  // A wrapper holds nothing but its loop.
  ImplicitLocOpBuilder b(nest.getLoc(), nest->getParentOp());
  Value length = arith::ConstantOp::create(
      b, b.getIndexAttr(kStripLength * *getLoopDims(nest).back().step));
  Value step = nest.getLoopSteps().back(), start = nest.getIVs().back();
  nest.getLoopStepsMutable()[numDims - 1].set(length);

  Block &body = nest.getRegion().front();
  b.setInsertionPointToStart(&body);
  auto rest = arith::SubIOp::create(b, nest.getLoopUpperBounds().back(), start);
  auto end =
      arith::AddIOp::create(b, start, arith::MinUIOp::create(b, rest, length));
  auto strip = scf::ForOp::create(b, start, end, step);
  strip.getBody()->getOperations().splice(
      strip.getBody()->begin(), body.getOperations(),
      std::next(strip->getIterator()), body.getTerminator()->getIterator());
  start.replaceUsesWithIf(strip.getInductionVar(), [&](OpOperand &use) {
    return strip->isProperAncestor(use.getOwner());
  });

  Metadata before = Metadata::of(nest);
  before.set(Family::Loop, bags.back());
  Metadata after = before;
  TripChange change = {TripChange::Point, kStripLength};
  change.isPoint = true;
  KindTable kinds(nest);
  after.update([&](Family family, NamedAttribute item) {
    TripUpdate update = kinds.lookup(family, item.getName())
                            .changeTrips(item.getValue(), change, before);
    if (!update.value)
      log.add(update.fate, nest.getLoc(), family, item, kPass, update.reason);
    return update.value;
  });
  after.applyTo(strip);

  // LLVM has no use for the claims of a loop that holds another.
  bags.back() = LoopAttr::getEmpty(nest.getContext());
  for (LoopAttr &bag : bags)
    bag = bag.erase(keys::kParallel);
  Metadata outer;
  outer.set(Family::Loop, LoopAttr::joinDimensions(bags));
  outer.applyTo(nest);
}

namespace {
struct StripMineCollapsedNests
    : MetadataPass<PassWrapper<StripMineCollapsedNests, OperationPass<>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StripMineCollapsedNests)

  StringRef getName() const override { return kPass; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, MDDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    AuditLog log(&getContext());
    getOperation()->walk([&](omp::LoopNestOp nest) {
      if (!gainsFromStrips(nest))
        return;
      moveFromWrappers(nest, kPass, log);
      stripMine(nest, log);
      moveToWrapper(nest->getParentOp(), kPass, log);
    });
    if (failed(log.emit()))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createStripMineCollapsedNests() {
  return std::make_unique<StripMineCollapsedNests>();
}
