//===- ValueFacts.cpp - Facts that follow their values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ValueFacts.h"

#include "../Walk.h"
#include "Signatures.h"
#include "md/Analysis/BufferFacts.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

using ItemTest = function_ref<bool(NamedAttribute)>;

static FactAttr select(FactAttr facts, ItemTest test) {
  return makeFacts(llvm::filter_to_vector(getItems(facts), test));
}

static bool describesElements(NamedAttribute item) {
  return !describesBuffer(item) && !getDescribedDim(item);
}

/// Such a fact is about where a value comes from, so it is not true of an equal
/// value that a rewrite puts in its place.
static bool describesAccesses(NamedAttribute item) {
  return getSubject(item) == Carrier::Accesses;
}

static FunctionOpInterface findCallee(Operation *op,
                                      SymbolTableCollection &symbols) {
  auto call = dyn_cast_if_present<CallOpInterface>(op);
  auto callee = call ? dyn_cast_if_present<FunctionOpInterface>(
                           call.resolveCallableInTable(&symbols))
                     : nullptr;
  return callee && callee.getNumArguments() == call.getArgOperands().size() &&
                 callee.getNumResults() == op->getNumResults()
             ? callee
             : nullptr;
}

//===----------------------------------------------------------------------===//
// Before the pass
//===----------------------------------------------------------------------===//

namespace {
class Assumer {
public:
  Assumer(Operation *root, StringRef pass, const PassTraits &traits,
          AuditLog &log)
      : root(root), pass(pass), traits(traits), log(log),
        builder(root->getContext()) {}

  /// Returns whether it made an assumption.
  bool run();

private:
  void assume(Value value, FactAttr facts, Location loc) {
    hasAssumed |= facts && createAssumption(builder, loc, value, facts);
  }
  void visitFunction(FunctionOpInterface function);
  void visitCall(Operation *call, FunctionOpInterface callee);
  void visitResults(Operation *op);
  FactAttr giveToReaders(Value tensor, FactAttr facts, Location loc,
                         Operation *start = nullptr);

  Operation *root;
  StringRef pass;
  const PassTraits &traits;
  AuditLog &log;
  OpBuilder builder;
  bool hasAssumed = false;
};
} // namespace

/// A buffer may be written, so what is true of a tensor's elements goes to the
/// ops that read them, after `start` if there is one. Returns the other facts.
FactAttr Assumer::giveToReaders(Value tensor, FactAttr facts, Location loc,
                                Operation *start) {
  FactAttr ofElements = select(facts, describesElements);
  if (!traits.bufferizes || !isa<TensorType>(tensor.getType()) || !ofElements)
    return facts;
  OpBuilder::InsertionGuard guard(builder);
  bool isRead = false;
  for (SmallVector<Value> views = {tensor}; !views.empty();) {
    for (OpOperand &use : views.pop_back_val().getUses()) {
      Operation *op = use.getOwner();
      StringRef name = op->getName().getStringRef();
      Value element;
      // A pad or a pack has elements of its own.
      if (isa<ViewOpInterface>(op) && use.getOperandNumber() == 0 &&
          op->getNumRegions() == 0 && op->getNumResults() == 1 &&
          isa<TensorType>(op->getResult(0).getType()) &&
          llvm::all_of(op->getOperands().drop_front().getTypes(),
                       llvm::IsaPred<IndexType>))
        views.push_back(op->getResult(0));
      else if (name == "tensor.extract")
        element = op->getResult(0);
      // The bodies of named ops are not printed, and an output accumulates.
      else if (name == "linalg.generic" &&
               !cast<LoopOpInterface>(op)
                    .getIndexedOperands()[use.getOperandNumber()]
                    .isOutput)
        element = op->getRegion(0).getArgument(use.getOperandNumber());
      Operation *holder =
          start ? start->getBlock()->findAncestorOpInBlock(*op) : nullptr;
      if (!element || (start && !(holder && start->isBeforeInBlock(holder))))
        continue;
      builder.setInsertionPointAfterValue(element);
      assume(element, ofElements, loc);
      isRead = true;
    }
  }
  for (NamedAttribute item : ofElements)
    log.add(isRead ? Fate::Moved : Fate::Dropped, loc, Family::Fact, item, pass,
            isRead ? "it now describes the elements where they are read"
                   : "a buffer cannot have it, and no tensor.extract or "
                     "linalg.generic reads the elements");
  return select(facts, std::not_fn(describesElements));
}

void Assumer::visitFunction(FunctionOpInterface function) {
  if (function.isExternal())
    return;
  builder.setInsertionPointToStart(&function.front());
  for (unsigned index : llvm::seq(function.getNumArguments())) {
    FactAttr facts = getArgumentFacts(function, index);
    if (!facts)
      continue;
    BlockArgument argument = function.getArgument(index);
    setArgumentFacts(function, index,
                     giveToReaders(argument, facts, function.getLoc()));
    if (traits.isLowering)
      assume(argument,
             select(facts,
                    [&](NamedAttribute item) {
                      return needsAssumption(item, argument.getType());
                    }),
             function.getLoc());
  }
}

void Assumer::visitCall(Operation *call, FunctionOpInterface callee) {
  if (traits.inlinesCalls && !callee.isExternal()) {
    builder.setInsertionPoint(call);
    for (auto [index, operand] :
         llvm::enumerate(cast<CallOpInterface>(call).getArgOperands()))
      assume(operand,
             select(getArgumentFacts(callee, index),
                    [&, type = operand.getType()](NamedAttribute item) {
                      return !describesAccesses(item) &&
                             !(describesBuffer(item) && isa<TensorType>(type));
                    }),
             call->getLoc());
  }
  builder.setInsertionPointAfter(call);
  for (OpResult result : call->getResults()) {
    FactAttr facts =
        giveToReaders(result, getResultFacts(callee, result.getResultNumber()),
                      call->getLoc());
    if (traits.inlinesCalls)
      assume(result, select(facts, std::not_fn(describesAccesses)),
             call->getLoc());
    else if (traits.isLowering && returnsAggregate(callee.getResultTypes()))
      assume(result, facts, call->getLoc());
  }
}

void Assumer::visitResults(Operation *op) {
  SmallVector<std::pair<Value, FactAttr>, 1> described;
  forEachDescribedValue(op, [&](Value value, FactAttr facts) {
    described.emplace_back(value, facts);
  });
  builder.setInsertionPointAfter(op);
  for (auto [value, facts] : described) {
    if (isa<AssumeOp>(op)) {
      setMetadata(op, Family::Fact,
                  giveToReaders(value, facts, op->getLoc(), op));
      continue;
    }
    // A use would keep it from being erased, or a tensor from being fused.
    if ((value.use_empty() && !traits.isLowering) ||
        (isa<TensorType>(value.getType()) && !traits.bufferizes))
      continue;
    facts = giveToReaders(value, facts, op->getLoc());
    auto stays = [&](NamedAttribute item) {
      return describesAccesses(item) && !traits.isLowering;
    };
    assume(value, select(facts, std::not_fn(stays)), op->getLoc());
    setFacts(value, select(facts, stays));
  }
}

bool Assumer::run() {
  SmallVector<Operation *> ops = {root};
  forEachNestedOp(root, [&](Operation *op) { ops.push_back(op); });
  // Functions outside the root may be changing on other threads.
  bool seesCallees = root->hasTrait<OpTrait::SymbolTable>();
  SymbolTableCollection symbols;
  for (Operation *op : ops) {
    if (op->getNumRegions() != 0)
      if (auto function = dyn_cast<FunctionOpInterface>(op))
        visitFunction(function);
    if (op == root || op->hasTrait<OpTrait::IsTerminator>() ||
        !admitsAssumptions(op->getParentOp()))
      continue;
    if (!op->getRawDictionaryAttrs().empty())
      visitResults(op);
    if (FunctionOpInterface callee =
            seesCallees ? findCallee(op, symbols) : nullptr)
      visitCall(op, callee);
  }
  return hasAssumed;
}

void ValueFactTracker::watch(Operation *root, StringRef pass,
                             const PassTraits &traits, AuditLog &log) {
  if (traits.toleratesAssumptions)
    hasAssumed = Assumer(root, pass, traits, log).run();
}

//===----------------------------------------------------------------------===//
// After the pass
//===----------------------------------------------------------------------===//

static bool impliesAll(FactAttr stated, FactAttr facts) {
  return llvm::all_of(
      facts, [&](NamedAttribute item) { return implies(stated, item); });
}

/// Whether the call beside `op` is of a function that says the same.
static bool isStatedByCallee(AssumeOp op, FactAttr facts,
                             SymbolTableCollection &symbols) {
  Value value = op.getInput();
  if (FunctionOpInterface callee = findCallee(value.getDefiningOp(), symbols))
    if (impliesAll(
            getResultFacts(callee, cast<OpResult>(value).getResultNumber()),
            facts))
      return true;
  Operation *next = op->getNextNode();
  while (isa_and_present<AssumeOp>(next))
    next = next->getNextNode();
  FunctionOpInterface callee = findCallee(next, symbols);
  return callee &&
         llvm::any_of(
             llvm::enumerate(cast<CallOpInterface>(next).getArgOperands()),
             [&](auto operand) {
               return operand.value() == value &&
                      impliesAll(getArgumentFacts(callee, operand.index()),
                                 facts);
             });
}

/// Adds `facts` to those of the op or argument that defines `value`.
static bool addToDefinition(Value value, FactAttr facts) {
  FactAttr stated = getFacts(value);
  NamedAttrList items(getItems(stated));
  Operation *op = value.getDefiningOp();
  for (NamedAttribute item : facts) {
    if (implies(stated, item))
      continue;
    Attribute other = items.set(item.getName(), item.getValue());
    if ((other && !implies(facts, {item.getName(), other})) ||
        (!op && describesAccesses(item)) ||
        failed(verifyFact(nullptr, item, value.getType(), FactPlace::Op)))
      return false;
  }
  if (isa_and_present<UnrealizedConversionCastOp>(op) ||
      !setFacts(value, makeFacts(items)))
    return false;
  if (!op || llvm::all_of(Metadata::of(op).getItems(Family::Fact),
                          [&, kinds = KindTable(op)](NamedAttribute item) {
                            return succeeded(kinds.verifyCarrier(
                                nullptr, op, Family::Fact, item));
                          }))
    return true;
  setFacts(value, stated);
  return false;
}

/// The value that a conversion has made of `value`, unless that is a
/// descriptor.
static Value lookThroughCast(Value value) {
  auto cast = value.getDefiningOp<UnrealizedConversionCastOp>();
  return cast && cast.getNumOperands() == 1 && cast.getNumResults() == 1 &&
                 !isa<BaseMemRefType>(value.getType())
             ? cast.getOperand(0)
             : value;
}

static void logErased(Operation *op, StringRef pass, const Twine &reason,
                      AuditLog &log) {
  if (log.wants(Fate::Erased))
    op->walk([&](Operation *nested) {
      Metadata::of(nested).forEach([&](Family family, NamedAttribute item) {
        log.add(Fate::Erased, nested->getLoc(), family, item, pass, reason);
      });
    });
}

void ValueFactTracker::settle(const PassAccount &pass, AuditLog &log) const {
  SmallVector<AssumeOp> assumptions;
  for (Operation *op : pass.snapshot.getCurrentOps())
    if (auto assumption = dyn_cast<AssumeOp>(op))
      assumptions.push_back(assumption);

  bool seesCallees = pass.root->hasTrait<OpTrait::SymbolTable>();
  SymbolTableCollection symbols;
  for (AssumeOp op : assumptions) {
    auto facts = cast_if_present<FactAttr>(Metadata::of(op).get(Family::Fact));
    Value input = op.getInput(), value = lookThroughCast(input);
    Operation *definition = value.getDefiningOp();
    if (facts && definition && definition->hasTrait<OpTrait::ConstantLike>())
      logErased(op, pass.name, "its value is a constant", log);
    else if (facts &&
             (!pass.traits.toleratesAssumptions ||
              !(impliesAll(getFacts(value), facts) ||
                (seesCallees && isStatedByCallee(op, facts, symbols)) ||
                (followsDefinition(op, value) &&
                 addToDefinition(value, facts)))))
      continue;
    op.erase();
    if (input != value && input.use_empty())
      input.getDefiningOp()->erase();
  }

  // The pass would have erased these, but for the assumptions.
  if (hasAssumed && !pass.traits.isLowering && !pass.traits.bufferizes)
    pass.root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      if (op == pass.root || !isOpTriviallyDead(op))
        return;
      logErased(op, pass.name, "nothing uses its op", log);
      op->erase();
    });
}
