//===- VectorizeOuterLoops.cpp - Iterations side by side ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/Transforms/OuterLoops.h"

#include "Schedule.h"
#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::md {
#define GEN_PASS_DEF_VECTORIZEOUTERLOOPS
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

static constexpr StringLiteral kPass = "md-vectorize-outer-loops";
static constexpr unsigned kCacheLineBytes = 64;

static std::string describe(const Band &band, const Plan &plan,
                            bool isGuarded) {
  SmallVector<std::string> parts;
  for (auto [dim, extent] : llvm::enumerate(plan.tile.extents)) {
    std::string name =
        "dimension " +
        std::to_string(band.loops.size() == 1 ? band.dims[dim].index : dim);
    if (dim == plan.tile.lane)
      parts.push_back((name + " vectorized with width " +
                       Twine(plan.tile.width) + " and interleave count " +
                       Twine(extent / plan.tile.width))
                          .str());
    else if (extent > 1)
      parts.push_back(name + " unrolled and jammed with count " +
                      std::to_string(extent));
  }
  if (parts.empty())
    parts.push_back("the reduction on integers, for LLVM to vectorize");
  if (plan.packed)
    parts.push_back("an input packed on the stack");
  if (plan.block)
    parts.push_back("the reduction in blocks of " + std::to_string(plan.block));
  if (isGuarded)
    parts.push_back("behind a check at run time");
  return "md runs its iterations side by side: " + llvm::join(parts, ", ");
}

/// The function whose stack frame can hold a panel for `op`: no two iterations
/// of a loop around it may ever run at once.
static FunctionOpInterface getPanelOwner(Operation *op) {
  for (op = op->getParentOp(); !isa<FunctionOpInterface>(op);
       op = op->getParentOp())
    if (!isa<scf::ForOp, scf::IfOp, scf::WhileOp, affine::AffineForOp,
             affine::AffineIfOp>(op) ||
        (!getLoopDims(op).empty() && getClaim(op, 0)))
      return nullptr;
  auto function = cast<FunctionOpInterface>(op);
  bool hasClaimedLatch =
      llvm::any_of(function.getFunctionBody(), [](Block &block) {
        return !getLoop(&block.back()).empty();
      });
  return hasClaimedLatch ? nullptr : function;
}

/// Keeps LLVM from spending code on the loops that run only if a check fails.
static void markAsFallback(Operation *root) {
  root->walk([](Operation *op) {
    Metadata().applyTo(op);
    size_t numDims = getLoopDims(op).size();
    if (numDims == 0)
      return;
    Builder builder(op->getContext());
    LoopAttr bag = getLoop(op)
                       .set(keys::kParallel, builder.getBoolAttr(false))
                       .set("isvectorized", builder.getBoolAttr(true));
    setMetadata(op, Family::Loop,
                LoopAttr::joinDimensions(SmallVector<LoopAttr>(numDims, bag)));
  });
}

namespace {
class VectorizeOuterLoops
    : public MetadataPass<
          md::impl::VectorizeOuterLoopsBase<VectorizeOuterLoops>> {
public:
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    AuditLog events(&getContext());
    log = &events;
    panels.clear();
    if (!visitNested(getOperation()))
      markAllAnalysesPreserved();
    if (failed(events.emit()))
      signalPassFailure();
  }

  OuterLoopListener listener;

private:
  /// Each returns whether it has rewritten anything.
  bool visitNested(Operation *op);
  bool visit(Operation *op);
  bool rewrite(Band &band);

  Value getPanel(FunctionOpInterface function, Type element);
  void report(const Band &band, bool isRewritten, const std::string &detail);
  void logMetadata(const Band &band, const std::string &detail);

  AuditLog *log = nullptr;
  /// Nests that run one after another share a panel.
  DenseMap<std::pair<Operation *, Type>, Value> panels;
};
} // namespace

Value VectorizeOuterLoops::getPanel(FunctionOpInterface function,
                                    Type element) {
  Value &panel = panels[{function, element}];
  if (!panel) {
    auto b = OpBuilder::atBlockBegin(&function.front());
    panel = memref::AllocaOp::create(
        b, function.getLoc(),
        MemRefType::get(kPanelBytes * 8 / getLaneBits(element), element),
        b.getI64IntegerAttr(kCacheLineBytes));
  }
  return panel;
}

void VectorizeOuterLoops::report(const Band &band, bool isRewritten,
                                 const std::string &detail) {
  if (remarks)
    emitRemark(band.getRoot()->getLoc())
        << (isRewritten ? "" : "md left the nest to LLVM: ") << detail;
  if (!listener)
    return;
  for (Operation *loop : band.loops) {
    OuterLoopReport outcome = {loop, isRewritten, detail, {}};
    for (const BandDim &dim : band.dims)
      if (dim.loop == loop && (isRewritten || !dim.isInnermost))
        llvm::append_range(outcome.requests, dim.requestItems);
    listener(outcome);
  }
}

void VectorizeOuterLoops::logMetadata(const Band &band,
                                      const std::string &detail) {
  band.getRoot()->walk([&](Operation *op) {
    for (NamedAttribute item : getProf(op))
      log->add(Fate::Consumed, op->getLoc(), Family::Prof, item, kPass,
               "it described the nest before it was tiled");
    for (Family family : {Family::Fact, Family::Attach})
      for (NamedAttribute item : getMetadata(op, family))
        log->add(Fate::Consumed, op->getLoc(), family, item, kPass,
                 "md has vectorized its nest, so LLVM need not");
    for (unsigned dim : llvm::seq<unsigned>(getLoopDims(op).size())) {
      LoopAttr inherited = getInheritedBag(band, op, dim);
      for (NamedAttribute item : getBag(op, dim)) {
        bool moves = inherited.getItems().contains(item.getName());
        log->add(moves ? Fate::Moved : Fate::Consumed, op->getLoc(),
                 Family::Loop, item, kPass,
                 moves ? "it is now on the loops of the tiles" : detail);
      }
    }
  });
}

bool VectorizeOuterLoops::rewrite(Band &band) {
  Operation *root = band.getRoot();
  std::unique_ptr<Nest> nest =
      band.obstacle.empty() ? Nest::create(band) : nullptr;
  FunctionOpInterface owner = getPanelOwner(root);
  std::optional<Plan> plan;
  if (nest && failed(nest->promoteAccumulators())) {
    band.obstacle = "too many of its buffers may overlap; add `noalias`";
  } else if (nest) {
    nest->analyze();
    plan = choosePlan(
        *nest, {vectorBits, vectorRegisters, addsProductPairs, hasExtrema},
        /*mayUsePanel=*/owner != nullptr, band.obstacle);
  }
  if (!plan) {
    report(band, /*isRewritten=*/false, band.obstacle);
    return false;
  }

  OpBuilder builder(nest->op);
  Value guard = emitGuard(builder, *nest, *plan);
  std::string detail = describe(band, *plan, guard != nullptr);
  report(band, /*isRewritten=*/true, detail);
  logMetadata(band, detail);
  scf::IfOp versions;
  if (guard) {
    versions = scf::IfOp::create(builder, root->getLoc(), guard,
                                 /*withElseRegion=*/true);
    builder.setInsertionPointToStart(versions.thenBlock());
  }
  Operation *fill = guard || plan->block ? nullptr : absorbFill(*nest);
  Value panel;
  if (plan->packed)
    panel = getPanel(owner, plan->widened ? builder.getI16Type()
                                          : plan->packed.getType());
  emitSchedule(builder, *nest, *plan, panel);
  nest->keepSurroundings();
  if (fill)
    fill->erase();
  if (!guard) {
    root->erase();
    return true;
  }
  markAsFallback(root);
  root->moveBefore(versions.elseYield());
  return true;
}

bool VectorizeOuterLoops::visit(Operation *op) {
  std::optional<Band> band =
      isLoop(op) && op->getParentOfType<FunctionOpInterface>()
          ? findBand(op, deriveParallel)
          : std::nullopt;
  if (!band)
    return visitNested(op);
  // Inner bands have the better locality, unless the user wants this one.
  Operation *innermost = band->loops.back();
  if (band->hasRequests())
    return rewrite(*band) || visitNested(innermost);
  return visitNested(innermost) || rewrite(*band);
}

bool VectorizeOuterLoops::visitNested(Operation *op) {
  bool hasRewritten = false;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &nested : llvm::make_early_inc_range(block))
        if (nested.getNumRegions() != 0)
          hasRewritten |= visit(&nested);
  return hasRewritten;
}

std::unique_ptr<Pass>
md::createVectorizeOuterLoops(const VectorizeOuterLoopsOptions &options,
                              OuterLoopListener listener) {
  auto pass = std::make_unique<VectorizeOuterLoops>(options);
  pass->listener = std::move(listener);
  return pass;
}
