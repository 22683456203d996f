//===- OutlineNests.cpp - Keeping functions small for LLVM ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OutlineNests.h"

#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::md;

/// Up to so many loops, the square does not show.
static constexpr size_t kMaxLoops = 64;
/// LLVM may unroll a shorter nest away, and keep its buffers in registers.
static constexpr uint64_t kMinIterations = 128;
static constexpr size_t kMaxBuffers = 32;

static size_t countLoops(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *op) { count += getLoopDims(op).size(); });
  return count;
}

/// How often the busiest op in `op` may run.
static uint64_t countIterations(Operation *op) {
  uint64_t count = 1;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      count = std::max(count, countIterations(&inner));
  for (const LoopDim &dim : getLoopDims(op))
    count = llvm::SaturatingMultiply(count, dim.tripCount.value_or(UINT64_MAX));
  return count;
}

/// Whether `op` has no attribute that ties it to its function, or that a
/// function made from it would need.
static bool hasOnlyPortableAttrs(Operation *op) {
  return llvm::all_of(op->getDiscardableAttrs(), [](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    return name == getAttrName(Family::Loop) ||
           name == getAttrName(Family::Prof) || name.starts_with("linalg.") ||
           name == LLVM::LLVMDialect::getEmitCWrapperAttrName();
  });
}

/// Whether `op` only computes, and reads and writes memrefs that it is given.
static bool canMove(Operation *op) {
  if (!hasOnlyPortableAttrs(op) ||
      isa_and_present<LLVM::LLVMDialect>(op->getDialect()) ||
      (llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>) &&
       !isa<ViewLikeOpInterface>(op)))
    return false;
  auto effectsOp = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effectsOp)
    return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
           op->hasTrait<OpTrait::IsTerminator>();
  SmallVector<MemoryEffects::EffectInstance> effects;
  effectsOp.getEffects(effects);
  return llvm::all_of(effects, [](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Read, MemoryEffects::Write>(effect.getEffect()) &&
           effect.getValue();
  });
}

/// Replaces `nest` by a call of the function that it returns. Null if `nest`
/// cannot be outlined.
static func::FuncOp outline(Operation *nest, const Twine &name) {
  SetVector<Value> used(nest->operand_begin(), nest->operand_end());
  getUsedValuesDefinedAbove(nest->getRegions(), used);
  SmallVector<Value> arguments, constants, buffers;
  for (Value value : used) {
    Operation *source = value.getDefiningOp();
    bool isConstant = source && source->hasTrait<OpTrait::ConstantLike>() &&
                      hasOnlyPortableAttrs(source);
    (isConstant ? constants : arguments).push_back(value);
    if (auto type = dyn_cast<MemRefType>(value.getType());
        type && type.isStrided())
      buffers.push_back(value);
    else if (!getElementTypeOrSelf(value).isIntOrIndexOrFloat() ||
             isa<TensorType, BaseMemRefType>(value.getType()))
      return nullptr;
  }
  if (buffers.size() > kMaxBuffers)
    return nullptr;

  OpBuilder b(nest);
  auto function = func::FuncOp::create(
      nest->getLoc(), name.str(), b.getFunctionType(ValueRange(arguments), {}));
  function.setPrivate();
  // Lowering drops `no_inline`.
  function->setAttr("passthrough", b.getStrArrayAttr({"noinline"}));
  function->setAttr(
      "llvm.linkage",
      LLVM::LinkageAttr::get(b.getContext(), LLVM::Linkage::Internal));
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (isa<MemRefType>(argument.getType()) &&
        llvm::none_of(buffers, [&, own = argument](Value other) {
          return other != own && mayOverlap(own, other);
        }))
      function.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                          b.getUnitAttr());
  func::CallOp::create(b, nest->getLoc(), function, arguments);

  IRMapping mapping;
  b.setInsertionPointToStart(function.addEntryBlock());
  mapping.map(arguments, function.getArguments());
  for (Value constant : constants)
    b.clone(*constant.getDefiningOp(), mapping);
  b.clone(*nest, mapping);
  func::ReturnOp::create(b, nest->getLoc());
  nest->erase();
  return function;
}

/// Gathers the nests to outline from `holder`, which has too many loops.
static void findNests(Operation *holder, SmallVectorImpl<Operation *> &nests) {
  for (Region &region : holder->getRegions())
    for (Operation &op : region.getOps()) {
      size_t loops = countLoops(&op);
      // A call would void the claim of a loop around it.
      if (loops > kMaxLoops && getLoop(&op).empty() &&
          isa<scf::ForOp, scf::IfOp, scf::WhileOp, affine::AffineForOp>(op))
        findNests(&op, nests);
      else if (loops != 0 && op.getNumResults() == 0 &&
               countIterations(&op) >= kMinIterations &&
               !op.walk([](Operation *inner) -> WalkResult {
                    return success(canMove(inner));
                  }).wasInterrupted())
        nests.push_back(&op);
    }
}

namespace {
struct OutlineNests
    : MetadataPass<PassWrapper<OutlineNests, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OutlineNests)

  StringRef getArgument() const override { return "md-outline-nests"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    if (getOperation().getOps<func::FuncOp>().empty())
      return markAllAnalysesPreserved();
    SymbolTable symbols(getOperation());
    for (auto caller : llvm::to_vector(getOperation().getOps<func::FuncOp>())) {
      if (countLoops(caller) <= kMaxLoops || !hasOnlyPortableAttrs(caller) ||
          caller.getLoc()
              ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
        continue;
      SmallVector<Operation *> nests;
      findNests(caller, nests);
      for (auto [number, nest] : llvm::enumerate(nests)) {
        std::string name =
            (caller.getName() + md::detail::kOutlinedInfix + Twine(number))
                .str();
        if (func::FuncOp function =
                symbols.lookup(name) ? nullptr : outline(nest, name))
          symbols.insert(function, caller->getIterator());
      }
    }
  }
};
} // namespace

std::unique_ptr<Pass> md::detail::createOutlineNests() {
  return std::make_unique<OutlineNests>();
}
