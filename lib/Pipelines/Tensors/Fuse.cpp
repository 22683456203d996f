//===- Fuse.cpp - Fewer tensors between linalg ops ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::md;
using linalg::LinalgOp;

static constexpr StringLiteral kPass = "md-fuse-elementwise-ops";
/// What one op may grow to, so that its values still fit into registers.
static constexpr size_t kMaxBodyOps = 48, kMaxOperands = 8;
/// An op of up to so many cheap steps is done again by up to so many users,
/// which beats a pass through memory.
static constexpr size_t kMaxRepeatedOps = 2, kMaxRepeats = 3;

/// Whether `op` has no metadata but what a profile has said of its size.
static bool isUnscheduled(LinalgOp op) {
  return llvm::all_of(op->getDiscardableAttrs(), [&](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    if (name != getAttrName(Family::Loop))
      return name == getAttrName(Family::Prof) || name.starts_with("linalg.");
    return llvm::all_of(
        getLoop(op).splitByDimension(op.getNumLoops()),
        [](LoopAttr bag) { return bag.erase(keys::kTripCount).empty(); });
  });
}

static bool isFusible(LinalgOp op) {
  return op && op.hasPureTensorSemantics() && isUnscheduled(op) &&
         llvm::all_of(*op.getBlock(), [](Operation &inner) {
           return inner.getNumRegions() == 0 && isMemoryEffectFree(&inner) &&
                  Metadata::of(&inner).empty();
         });
}

/// Whether each element of its one result comes from one iteration, and from
/// the inputs alone.
static bool isMap(LinalgOp op) {
  return op->getNumResults() == 1 && op.getNumReductionLoops() == 0 &&
         op.getMatchingIndexingMap(op.getDpsInitOperand(0)).isPermutation() &&
         !op.payloadUsesValueFromOperand(op.getDpsInitOperand(0));
}

/// Whether `op` reads no more than one operand as large as its result, and does
/// little with it. What it does with the smaller ones is mostly hoisted.
static bool isCheapToRepeat(LinalgOp op) {
  DenseSet<Value> large;
  AffineMap output = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  for (OpOperand *input : op.getDpsInputOperands()) {
    AffineMap map = op.getMatchingIndexingMap(input);
    if (map == output)
      large.insert(op.getMatchingBlockArgument(input));
    else if (map.isPermutation() ||
             !map.isProjectedPermutation(/*allowZeroInResults=*/true))
      return false;
  }
  if (large.size() > 1)
    return false;
  size_t steps = 0;
  for (Operation &inner : op.getBlock()->without_terminator()) {
    if (!isa<arith::ArithDialect>(inner.getDialect()))
      return false;
    if (llvm::none_of(inner.getOperands(),
                      [&](Value operand) { return large.contains(operand); }))
      continue;
    large.insert_range(inner.getResults());
    if (++steps > kMaxRepeatedOps ||
        isa<arith::DivFOp, arith::RemFOp, arith::DivSIOp, arith::DivUIOp,
            arith::RemSIOp, arith::RemUIOp>(inner))
      return false;
  }
  return true;
}

/// Whether memory may change between two ops of a block. A fused op reads later
/// than its producer did, and a tensor may be a view of a memref.
static bool mayChangeMemory(Operation *from, Operation *to) {
  constexpr unsigned kMaxDistance = 256;
  for (unsigned distance = 0; (from = from->getNextNode()) != to; ++distance) {
    auto effects = getEffectsRecursively(from);
    if (distance == kMaxDistance || !effects ||
        llvm::any_of(*effects, [](MemoryEffects::EffectInstance effect) {
          return isa<MemoryEffects::Write, MemoryEffects::Free>(
              effect.getEffect());
        }))
      return true;
  }
  return false;
}

/// Whether the op that has `use` would compute each element only once, or
/// `producer` only moves elements.
static bool addsNoWork(LinalgOp producer, OpOperand &use) {
  auto consumer = dyn_cast<LinalgOp>(use.getOwner());
  if (!isFusible(consumer) || !consumer.isDpsInput(&use) ||
      consumer->getBlock() != producer->getBlock())
    return false;
  AffineMap map = consumer.getMatchingIndexingMap(&use);
  return map.isPermutation() || (map.isProjectedPermutation() &&
                                 llvm::hasSingleElement(*producer.getBlock()));
}

static bool paysToFuse(OpOperand &use, bool seesMemRefs) {
  auto consumer = cast<LinalgOp>(use.getOwner());
  auto producer = use.get().getDefiningOp<LinalgOp>();
  // LLVM would fold calls on a constant, perhaps to other bits than they give.
  if (!isFusible(producer) || !isMap(producer) ||
      llvm::all_of(
          producer.getDpsInputOperands(),
          [&](OpOperand *input) { return producer.isScalar(input); }) ||
      producer->getNumOperands() + consumer->getNumOperands() - 2 >
          kMaxOperands ||
      llvm::range_size(*producer.getBlock()) +
              llvm::range_size(*consumer.getBlock()) >
          kMaxBodyOps)
    return false;
  bool isShared = llvm::any_of(
      use.get().getUsers(), [&](Operation *user) { return user != consumer; });
  if (use.get().hasNUsesOrMore(kMaxRepeats + 1) ||
      (isShared && !isCheapToRepeat(producer)))
    return false;
  return llvm::all_of(use.get().getUses(), [&](OpOperand &other) {
    return addsNoWork(producer, other) &&
           !(seesMemRefs && mayChangeMemory(producer, other.getOwner()));
  });
}

static linalg::GenericOp cloneAsGeneric(IRRewriter &rewriter, Operation *op) {
  auto copy = cast<LinalgOp>(rewriter.clone(*op));
  if (auto generic = dyn_cast<linalg::GenericOp>(*copy))
    return generic;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(copy);
  FailureOr<linalg::GenericOp> generic = generalizeNamedOp(rewriter, copy);
  if (failed(generic))
    rewriter.eraseOp(copy);
  return generic.value_or(nullptr);
}

/// An op that does what the owner of `use` and its producer do, or null.
/// Upstream fuses only generic ops, and keeps a result that has other users, so
/// it is given copies.
static linalg::GenericOp buildFused(IRRewriter &rewriter, OpOperand &use) {
  rewriter.setInsertionPoint(use.getOwner());
  OwningOpRef<linalg::GenericOp> producer =
      cloneAsGeneric(rewriter, use.get().getDefiningOp());
  OwningOpRef<linalg::GenericOp> consumer =
      cloneAsGeneric(rewriter, use.getOwner());
  if (!producer || !consumer)
    return nullptr;
  OpOperand &link = consumer.get()->getOpOperand(use.getOperandNumber());
  link.set(producer->getResult(0));
  if (!linalg::areElementwiseOpsFusable(&link))
    return nullptr;
  FailureOr<linalg::ElementwiseOpFusionResult> fused =
      linalg::fuseElementwiseOps(rewriter, &link);
  if (failed(fused))
    return nullptr;
  auto generic = cast<linalg::GenericOp>(fused->fusedOp);
  if (generic->getNumResults() != use.getOwner()->getNumResults()) {
    rewriter.eraseOp(generic);
    return nullptr;
  }
  rewriter.setInsertionPoint(generic);
  return deduplicateOperandsAndRemoveDeadResults(rewriter, generic,
                                                 /*removeOutputs=*/false)
      .value_or(generic);
}

/// Has an elementwise op overwrite an input that is of no further use, in place
/// of a new tensor.
static void reuseInput(LinalgOp op) {
  if (!isFusible(op) || !isMap(op))
    return;
  OpOperand *output = op.getDpsInitOperand(0);
  AffineMap map = op.getMatchingIndexingMap(output);
  if (!map.isIdentity() || !output->get().getDefiningOp<tensor::EmptyOp>())
    return;
  for (OpOperand *input : op.getDpsInputOperands()) {
    Value value = input->get();
    if (value.getType() == output->get().getType() && value.hasOneUse() &&
        value.getDefiningOp<LinalgOp>() &&
        value.getParentBlock() == op->getBlock() &&
        op.getMatchingIndexingMap(input) == map)
      return output->set(value);
  }
}

namespace {
struct FuseElementwiseOps
    : MetadataPass<PassWrapper<FuseElementwiseOps, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FuseElementwiseOps)

  StringRef getArgument() const override { return kPass; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, MDDialect>();
  }

  /// The op that has taken the place of `consumer`, or null.
  static LinalgOp fuseOneProducer(LinalgOp consumer, bool seesMemRefs,
                                  AuditLog &log) {
    IRRewriter rewriter(consumer);
    for (OpOperand *use : consumer.getDpsInputOperands()) {
      linalg::GenericOp fused =
          paysToFuse(*use, seesMemRefs) ? buildFused(rewriter, *use) : nullptr;
      if (!fused)
        continue;
      Operation *producer = use->get().getDefiningOp();
      Metadata::of(consumer).applyTo(fused);
      rewriter.replaceOp(consumer, fused);
      if (producer->use_empty()) {
        Metadata::of(producer).forEach([&](Family family, NamedAttribute item) {
          log.add(Fate::Erased, producer->getLoc(), family, item, kPass,
                  "its op was fused into the ops that use it");
        });
        rewriter.eraseOp(producer);
      }
      return fused;
    }
    return nullptr;
  }

  void runOnOperation() override {
    // A question about the size would count as a use.
    getOperation().walk([](tensor::DimOp dim) {
      while (auto op = dim.getSource().getDefiningOp<LinalgOp>())
        dim.getSourceMutable().set(
            op.getDpsInits()[cast<OpResult>(dim.getSource())
                                 .getResultNumber()]);
    });
    AuditLog log(&getContext());
    // The functions in which a tensor is made of a memref.
    DenseSet<Operation *> withViews;
    getOperation().walk([&](Operation *op) {
      if (isa<bufferization::ToTensorOp>(op))
        withViews.insert(
            op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
    });
    getOperation().walk([&](LinalgOp op) {
      bool seesMemRefs = withViews.contains(
          op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
      while (op)
        op = fuseOneProducer(op, seesMemRefs, log);
    });
    getOperation().walk(reuseInput);
    if (failed(log.emit()))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createFuseElementwiseOps() {
  return std::make_unique<FuseElementwiseOps>();
}
