//===- Values.cpp - The checks that kinds supply --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Function.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/CheckBuilder.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

namespace {
/// Builds the check of one fact, before an op.
class ValueChecker : public CheckBuilder {
public:
  ValueChecker(Operation *next, Location site, const Statement &statement,
               CheckedFunction &function)
      : CheckBuilder(OpBuilder(next), site), statement(statement),
        function(function) {}

  void setCarrier(Operation *op) {
    carrier = op;
    if (auto load = dyn_cast<LLVM::LoadOp>(op))
      address = load.getAddr();
    if (auto store = dyn_cast<LLVM::StoreOp>(op))
      address = store.getAddr();
    if (isa<LLVM::MaskedLoadOp, LLVM::MaskedStoreOp>(op))
      address = op->getOperand(isa<LLVM::MaskedStoreOp>(op));
  }

  /// Lists the fact as unchecked if `kind` has no check.
  void check(const Kind &kind, Attribute value, Value whole) {
    auto build = [&] { return kind.buildCheck(*this, value); };
    if (!forEachElement(whole, build))
      function.plan.listUnchecked(statement.loc, statement.key,
                                  "its kind has no check for it");
  }

  void require(Value holds, Value seen) override;

private:
  bool forEachElement(Value whole, function_ref<bool()> build);
  bool forEachLane(Value vector, function_ref<bool()> build);

  const Statement &statement;
  CheckedFunction &function;
};
} // namespace

void ValueChecker::require(Value holds, Value seen) {
  Emitter emitter(*this, loc, function.runtime);
  Type type = seen ? seen.getType() : getNoneType(), f64 = getF64Type();
  uint64_t form = kShowNothing;
  Value bits;
  if (isa<LLVM::LLVMPointerType>(type)) {
    form = kShowAddress;
    bits = seen;
  } else if (type.isInteger() && type.getIntOrFloatBitWidth() <= 64) {
    form = kShowSigned;
    bits = emitter.toNumber(seen, /*isSigned=*/true);
  } else if (isa<FloatType>(type)) {
    form = kShowDouble;
    if (type.getIntOrFloatBitWidth() < 64)
      seen = emitter.make<LLVM::FPExtOp>(f64, seen);
    else if (type != f64)
      seen = emitter.make<LLVM::FPTruncOp>(f64, seen);
    bits = emitter.make<LLVM::BitcastOp>(getI64Type(), seen);
  }
  emitter.call("require",
               {emitter.make<LLVM::FreezeOp>(holds), emitter.getFact(statement),
                emitter.getNumber(form), bits, emitter.getSite(loc)});
}

static bool isVectorOfAnyRank(Type type) {
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    type = array.getElementType();
  return isa<VectorType>(type);
}

bool ValueChecker::forEachElement(Value whole, function_ref<bool()> build) {
  if (!whole || !isVectorOfAnyRank(whole.getType())) {
    subject = whole;
    return build();
  }
  auto array = dyn_cast<LLVM::LLVMArrayType>(whole.getType());
  if (!array)
    return forEachLane(whole, build);
  return llvm::all_of(
      llvm::seq<int64_t>(array.getNumElements()), [&](int64_t index) {
        return forEachElement(
            LLVM::ExtractValueOp::create(*this, loc, whole, index), build);
      });
}

bool ValueChecker::forEachLane(Value vector, function_ref<bool()> build) {
  Block *start = getInsertionBlock();
  if (start->getParentOp()->hasTrait<OpTrait::SingleBlock>())
    return false;
  Block *rest = start->splitBlock(getInsertionPoint());
  Block *body = createBlock(rest, getI64Type(), loc);
  Value lane = body->getArgument(0);
  subject = LLVM::ExtractElementOp::create(*this, loc, vector, lane);
  bool hasCheck = build();

  Emitter emitter(*this, loc, function.runtime);
  Value next = emitter.add(lane, 1);
  Value hasMore = emitter.make<LLVM::ICmpOp>(
      LLVM::ICmpPredicate::ult, next,
      emitter.getNumLanes(cast<VectorType>(vector.getType())));
  emitter.make<LLVM::CondBrOp>(hasMore, body, next, rest, ValueRange());
  emitter.setInsertionPointToEnd(start);
  emitter.make<LLVM::BrOp>(emitter.getNumber(0), body);
  setInsertionPointToStart(rest);
  return hasCheck;
}

static void checkMarked(Operation *op, const Marker &marker,
                        CheckedFunction &function) {
  ValueChecker checker(op, op->getLoc(), marker.statement, function);
  Value subject = op->getOperand(0);
  if (auto type = dyn_cast<MemRefType>(marker.type)) {
    MemRefDescriptor descriptor(subject);
    subject = marker.dim ? descriptor.size(checker, op->getLoc(), *marker.dim)
                         : descriptor.bufferPtr(checker, op->getLoc(),
                                                function.plan.types, type);
  }
  checker.check(*marker.kind, marker.value, subject);
}

/// Upstream's own assumptions, which `memref.assume_alignment` also becomes.
static void checkAssumption(LLVM::AssumeOp op, CheckedFunction &function) {
  auto describe = [&](StringRef key) {
    return Statement{op.getLoc(), key.str(), "what the op assumes is not so",
                     "to withdraw the fact, remove the op"};
  };
  if (!matchPattern(op.getCond(), m_One()))
    ValueChecker(op, op.getLoc(), describe("assume"), function)
        .require(op.getCond(), nullptr);
  for (auto [index, operands] : llvm::enumerate(op.getOpBundleOperands())) {
    StringRef tag = cast<StringAttr>(op.getOpBundleTagsAttr()[index]);
    Statement statement = describe(tag);
    ValueChecker checker(op, op.getLoc(), statement, function);
    APInt bytes;
    if (tag == "nonnull" && operands.size() == 1 &&
        requireNonNull(checker, operands[0]))
      continue;
    if (tag != keys::kAlign || operands.size() != 2 ||
        !matchPattern(operands[1], m_ConstantInt(&bytes)) ||
        !bytes.isPowerOf2() ||
        !requireAligned(checker, operands[0], bytes.getLimitedValue()))
      function.plan.listUnchecked(op.getLoc(), tag,
                                  "this assumption has no check");
  }
}

/// Checks the attachments and the properties of loops that are facts.
static void checkItems(Operation *op, CheckedFunction &function) {
  Metadata metadata = Metadata::of(op);
  if (metadata.empty() ||
      (op->getNumResults() != 0 && op->hasTrait<OpTrait::IsTerminator>()) ||
      op->getNumRegions() != 0)
    return;
  KindTable kinds(op);
  metadata.update([&](Family family, NamedAttribute item) -> Attribute {
    if ((family != Family::Attach && family != Family::Loop) ||
        kinds.getNature(family, item) != Nature::Fact)
      return item.getValue();
    const Kind &kind = kinds.lookup(family, item.getName());
    std::string key = getReportedKey(kind, item);
    Statement statement = {op->getLoc(), key,
                           "the op breaks " + describeItem(family, item),
                           "to withdraw the fact, remove " + key +
                               " from its " + getAttrName(family).str()};
    bool hasResult = op->getNumResults() == 1;
    // A misaligned access may not return.
    bool isBefore = !hasResult || item.getName() == keys::kAlignment;
    ValueChecker checker(isBefore ? op : op->getNextNode(), op->getLoc(),
                         statement, function);
    checker.setCarrier(op);
    checker.check(kind, item.getValue(), isBefore ? Value() : op->getResult(0));
    return {};
  });
  metadata.applyTo(op);
}

void check::instrumentValues(CheckedFunction &function) {
  for (Operation *op : function.ops) {
    if (const Marker *marker = function.plan.findMarker(op)) {
      if (marker->action == Marker::Check)
        checkMarked(op, *marker, function);
      if (marker->action == Marker::Derive)
        op->replaceAllUsesWith(op->getOperands());
      op->erase();
    } else if (auto assumption = dyn_cast<LLVM::AssumeOp>(op)) {
      checkAssumption(assumption, function);
      op->erase();
    } else if (isa<LLVM::NoAliasScopeDeclOp>(op)) {
      op->erase();
    } else {
      checkItems(op, function);
    }
  }
}
