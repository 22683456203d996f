//===- Versioning.cpp - Copies a nest for known sizes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Versioning.h"

#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "md/Dialect/MD/Keeper/Rewriting.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

static Size getSize(const Size::Key &key) {
  return std::apply([](auto... parts) { return Size{parts...}; }, key);
}

static Value getConstantLike(ImplicitLocOpBuilder &b, Value like,
                             int64_t value) {
  return arith::ConstantOp::create(b, b.getIntegerAttr(like.getType(), value));
}

/// The type of each shaped value once its fixed dimensions are static.
static llvm::MapVector<Value, ShapedType>
getStaticTypes(const FixedSizes &sizes) {
  llvm::MapVector<Value, ShapedType> types;
  for (auto [key, value] : sizes) {
    Size size = getSize(key);
    if (!size.isDim())
      continue;
    ShapedType &type =
        types.try_emplace(size.value, cast<ShapedType>(size.value.getType()))
            .first->second;
    SmallVector<int64_t> shape(type.getShape());
    shape[size.dim] = value;
    type = type.clone(shape);
  }
  return types;
}

/// Whether `nest` is sure to branch on `size`, which then cannot be poison.
static bool isOwnBound(Operation *nest, const Size::Key &size) {
  return llvm::any_of(getSizeRefs(nest), [&](SizeRef ref) {
    std::optional<Size> own = Size::resolve(nest, ref);
    return own && own->getKey() == size;
  });
}

static Value buildGuard(ImplicitLocOpBuilder &b, Operation *nest,
                        const FixedSizes &sizes) {
  Value all;
  auto require = [&](Value actual, int64_t expected) {
    Value equal = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, actual,
                                        getConstantLike(b, actual, expected));
    all = all ? arith::AndIOp::create(b, all, equal) : equal;
  };
  for (auto [key, value] : sizes)
    require(getSize(key).build(b, b.getLoc()), value);

  // The general version reads strides from the descriptor, so it works for a
  // caller that pads its rows. A static shape would not.
  for (auto [value, type] : getStaticTypes(sizes)) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref || !memref.isStrided())
      continue;
    SmallVector<int64_t> before =
        cast<MemRefType>(value.getType()).getStridesAndOffset().first;
    SmallVector<int64_t> after = memref.getStridesAndOffset().first;
    if (before == after)
      continue;
    ValueRange actual =
        memref::ExtractStridedMetadataOp::create(b, value).getStrides();
    for (auto [stride, old, fixed] : llvm::zip_equal(actual, before, after))
      if (old != fixed)
        require(stride, fixed);
  }
  if (llvm::all_of(sizes,
                   [&](auto &size) { return isOwnBound(nest, size.first); }))
    return all;
  return LLVM::FreezeOp::create(b, all);
}

namespace {
/// Makes the fixed sizes constant in a copy of a nest.
class SizeFixer {
public:
  SizeFixer(Operation *nest, const FixedSizes &sizes, bool isTrial)
      : b(nest->getLoc(), nest), nest(nest), sizes(sizes), isTrial(isTrial),
        staticTypes(getStaticTypes(sizes)) {}

  void run() {
    SmallVector<Operation *> ops;
    nest->walk([&](Operation *op) { ops.push_back(op); });
    // Looking through queries of dimensions needs the shaped values unchanged.
    for (Operation *op : ops)
      fixIntegers(op);
    for (Operation *op : llvm::make_filter_range(ops, acceptsStaticShapes))
      fixShapes(op);
  }

private:
  void fixIntegers(Operation *op) {
    for (SizeProfileAttr entry : getProf(op).getSizes()) {
      std::optional<Size> size = Size::resolve(op, SizeRef::of(entry));
      const auto *fixed =
          size && size->from ? sizes.find(size->getKey()) : sizes.end();
      if (fixed != sizes.end())
        op->setOperand(
            entry.getOperand(),
            arith::AddIOp::create(
                b, size->from, getConstantLike(b, size->from, fixed->second)));
    }
    for (OpOperand &operand : op->getOpOperands()) {
      if (!operand.get().getType().isIntOrIndex())
        continue;
      const auto *fixed = sizes.find(Size::of(operand.get()).getKey());
      if (fixed == sizes.end())
        continue;
      Value &constant = replacements[operand.get()];
      if (!constant)
        constant = getConstantLike(b, operand.get(), fixed->second);
      operand.set(constant);
    }
  }

  Value castTo(Type type, Value value) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref)
      return tensor::CastOp::create(b, type, value);
    if (!memref.isStrided())
      return memref::CastOp::create(b, type, value);

    // Loads, stores and linalg ops would fold a plain cast away. This one
    // asserts nothing, so it can stand by its source, where affine loops accept
    // its sizes.
    OpBuilder::InsertionGuard guard(b);
    if (!isTrial)
      b.setInsertionPointAfterValue(value);
    auto actual = memref::ExtractStridedMetadataOp::create(b, value);
    auto mix = [&](ArrayRef<int64_t> fixed, ValueRange values) {
      SmallVector<OpFoldResult> mixed;
      for (auto [number, dynamic] : llvm::zip_equal(fixed, values))
        mixed.push_back(ShapedType::isStatic(number)
                            ? OpFoldResult(b.getIndexAttr(number))
                            : dynamic);
      return mixed;
    };
    auto [strides, offset] = memref.getStridesAndOffset();
    return memref::ReinterpretCastOp::create(
        b, memref, value, mix(offset, actual.getOffset()).front(),
        mix(memref.getShape(), actual.getSizes()),
        mix(strides, actual.getStrides()));
  }

  void fixShapes(Operation *op) {
    for (OpOperand &operand : op->getOpOperands()) {
      ShapedType type = staticTypes.lookup(operand.get());
      if (!type || isStoredValue(op, operand))
        continue;
      Value &cast = replacements[operand.get()];
      if (!cast)
        cast = castTo(type, operand.get());
      operand.set(cast);
    }

    // A result has the type of its destination, and its users expect the old
    // one.
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (!structured)
      return;
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointAfter(op);
    for (OpResult result : op->getOpResults()) {
      Type old = result.getType();
      result.setType(structured.getTiedOpOperand(result)->get().getType());
      if (result.getType() == old)
        continue;
      Value general = castTo(old, result);
      result.replaceAllUsesExcept(general, general.getDefiningOp());
    }
  }

  /// As where a memref is stored into a memref of memrefs.
  static bool isStoredValue(Operation *op, OpOperand &operand) {
    auto access = dyn_cast<AccessOpInterface>(op);
    return access && access.getAccess().base != operand.get() &&
           access.getAccess().type == operand.get().getType();
  }

  ImplicitLocOpBuilder b;
  Operation *nest;
  const FixedSizes &sizes;
  /// A trial adds nothing outside the block of the nest.
  bool isTrial;
  llvm::MapVector<Value, ShapedType> staticTypes;
  DenseMap<Value, Value> replacements;
};
} // namespace

/// Whether `step` folds to a constant that no loop may have, even one that does
/// not run.
static bool foldsToBadStep(OpFoldResult step) {
  constexpr unsigned kMaxDepth = 8;
  auto fold = [](auto &self, Value value, unsigned depth) -> Attribute {
    Operation *op = value.getDefiningOp();
    if (!op || op->getNumResults() != 1 || op->getNumRegions() != 0 ||
        depth == kMaxDepth)
      return {};
    SmallVector<Attribute> operands;
    for (Value operand : op->getOperands())
      operands.push_back(self(self, operand, depth + 1));
    // Folding may change an op in place.
    OwningOpRef<Operation *> copy = op->clone();
    SmallVector<OpFoldResult> folded;
    if (failed(copy.get()->fold(operands, folded)) || folded.empty())
      return {};
    if (auto same = dyn_cast<Value>(folded.front()))
      return same.getDefiningOp() == *copy ? Attribute()
                                           : self(self, same, depth + 1);
    return cast<Attribute>(folded.front());
  };
  auto value = dyn_cast<Value>(step);
  auto number =
      dyn_cast_if_present<IntegerAttr>(value ? fold(fold, value, 0) : nullptr);
  return number && number.getValue().isNonPositive();
}

bool profile::canFixSizes(Operation *nest, const FixedSizes &sizes) {
  OpBuilder builder(nest);
  auto trial =
      scf::ExecuteRegionOp::create(builder, nest->getLoc(), TypeRange());
  builder.createBlock(&trial.getRegion());
  Operation *copy = builder.clone(*nest);
  SizeFixer(copy, sizes, /*isTrial=*/true).run();

  ScopedDiagnosticHandler silence(nest->getContext(), [](Diagnostic &) {});
  WalkResult result = copy->walk([](Operation *op) -> WalkResult {
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      if (auto steps = loop.getLoopSteps();
          steps && llvm::any_of(*steps, foldsToBadStep))
        return failure();
    OperationName name = op->getName();
    return failure(acceptsStaticShapes(op) &&
                   (failed(name.verifyInvariants(op)) ||
                    failed(name.verifyRegionInvariants(op))));
  });
  trial.erase();
  return !result.wasInterrupted();
}

FailureOr<scf::IfOp> profile::versionNest(Operation *nest,
                                          const FixedSizes &sizes, Share share,
                                          StringRef pass) {
  ImplicitLocOpBuilder b(nest->getLoc(), nest);
  auto versions =
      scf::IfOp::create(b, nest->getResultTypes(), buildGuard(b, nest, sizes),
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  nest->replaceAllUsesWith(versions);
  nest->moveBefore(versions.elseBlock(), versions.elseBlock()->end());
  b.setInsertionPointToEnd(versions.elseBlock());
  scf::YieldOp::create(b, nest->getResults());

  b.setInsertionPointToEnd(versions.thenBlock());
  FailureOr<Operation *> copy = cloneWithMetadata(b, nest, share, pass);
  if (failed(copy))
    return failure();
  scf::YieldOp::create(b, (*copy)->getResults());
  SizeFixer(*copy, sizes, /*isTrial=*/false).run();
  return versions;
}
