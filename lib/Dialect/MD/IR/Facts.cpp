//===- Facts.cpp - Reading and writing the facts of a value ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Facts.h"

#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::md;

#define GET_OP_CLASSES
#include "md/Dialect/MD/IR/FactOps.cpp.inc"

void MDDialect::registerFactOps() { addOperations<AssumeOp>(); }

static constexpr StringLiteral kResultPrefix = "result.";

bool md::mayHaveFacts(MLIRContext *context) {
  auto *dialect = context->getLoadedDialect<MDDialect>();
  return dialect && dialect->getState().hasFacts;
}

bool md::admitsAssumptions(Operation *parent) {
  return !llvm::is_contained(
      {"vector.mask", "memref.generic_atomic_rmw", "omp.atomic.update"},
      parent->getName().getStringRef());
}

UnsettledSignatures::UnsettledSignatures(MLIRContext *context)
    : context(context) {
  ++md::detail::DialectState::get(context).numUnsettledSignatures;
}

UnsettledSignatures::~UnsettledSignatures() {
  --md::detail::DialectState::get(context).numUnsettledSignatures;
}

FactAttr md::makeFacts(ArrayRef<NamedAttribute> items) {
  if (items.empty())
    return {};
  return cast<FactAttr>(SetAttr::getUnchecked(
      items.front().getName().getContext(), Family::Fact, items));
}

ArrayRef<NamedAttribute> md::getItems(FactAttr facts) {
  return facts ? facts.getItems().getValue() : ArrayRef<NamedAttribute>();
}

static FactAttr unlessEmpty(Attribute attr) {
  auto facts = dyn_cast_if_present<FactAttr>(attr);
  return facts && !facts.empty() ? facts : nullptr;
}

FactAttr md::getArgumentFacts(FunctionOpInterface function, unsigned index) {
  return unlessEmpty(function.getArgAttr(index, getAttrName(Family::Fact)));
}

FactAttr md::getResultFacts(FunctionOpInterface function, unsigned index) {
  return unlessEmpty(function.getResultAttr(index, getAttrName(Family::Fact)));
}

void md::setArgumentFacts(FunctionOpInterface function, unsigned index,
                          FactAttr facts) {
  if (unlessEmpty(facts))
    function.setArgAttr(index, getAttrName(Family::Fact), facts);
  else
    function.removeArgAttr(index, getAttrName(Family::Fact));
}

void md::setResultFacts(FunctionOpInterface function, unsigned index,
                        FactAttr facts) {
  auto name = StringAttr::get(function.getContext(), getAttrName(Family::Fact));
  if (unlessEmpty(facts))
    function.setResultAttr(index, name, facts);
  else
    function.removeResultAttr(index, name);
}

void md::forEachSignatureFact(Operation *op,
                              function_ref<FactAttr(FactAttr)> update) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function)
    return;
  for (unsigned index : llvm::seq(function.getNumArguments()))
    if (FactAttr facts = getArgumentFacts(function, index))
      setArgumentFacts(function, index, update(facts));
  for (unsigned index : llvm::seq(function.getNumResults()))
    if (FactAttr facts = getResultFacts(function, index))
      setResultFacts(function, index, update(facts));
}

/// The function that `value` is an argument of, or null.
static FunctionOpInterface getOwningFunction(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto function =
      argument && argument.getOwner()->isEntryBlock()
          ? dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp())
          : nullptr;
  // A GPU function's block has further arguments, for its own memory.
  return function && argument.getArgNumber() < function.getNumArguments()
             ? function
             : nullptr;
}

static std::string getResultKey(OpResult result) {
  return (kResultPrefix + Twine(result.getResultNumber())).str();
}

static std::optional<unsigned> getIndexAfter(StringRef prefix,
                                             NamedAttribute item) {
  StringRef key = item.getName();
  unsigned index = 0;
  if (!isa<FactAttr>(item.getValue()) || !key.consume_front(prefix) ||
      key.getAsInteger(10, index))
    return std::nullopt;
  return index;
}

std::optional<unsigned> md::getDescribedDim(NamedAttribute item) {
  return getIndexAfter("dim.", item);
}

static FactAttr getOwnFacts(Operation *op) {
  return unlessEmpty(op->getDiscardableAttr(getAttrName(Family::Fact)));
}

FactAttr md::getFacts(Value value) {
  if (FunctionOpInterface function = getOwningFunction(value))
    return getArgumentFacts(function,
                            cast<BlockArgument>(value).getArgNumber());
  Operation *op = value.getDefiningOp();
  FactAttr facts = op ? getOwnFacts(op) : nullptr;
  if (!facts || op->getNumResults() == 1)
    return facts;
  return unlessEmpty(facts.getItems().get(getResultKey(cast<OpResult>(value))));
}

bool md::setFacts(Value value, FactAttr facts) {
  if (FunctionOpInterface function = getOwningFunction(value)) {
    setArgumentFacts(function, cast<BlockArgument>(value).getArgNumber(),
                     facts);
    return true;
  }
  auto result = dyn_cast<OpResult>(value);
  if (!result || result.getResultNumber() >= detail::kMaxDims)
    return false;
  Operation *op = result.getOwner();
  if (op->getNumResults() != 1) {
    NamedAttrList items(getItems(getOwnFacts(op)));
    items.erase(getResultKey(result));
    if (unlessEmpty(facts))
      items.set(getResultKey(result), facts);
    facts = makeFacts(items);
  }
  setMetadata(op, Family::Fact, facts);
  return true;
}

void md::forEachDescribedValue(Operation *op,
                               function_ref<void(Value, FactAttr)> fn) {
  FactAttr facts = getOwnFacts(op);
  if (!facts)
    return;
  if (auto assumption = dyn_cast<AssumeOp>(op))
    return fn(assumption.getInput(), facts);
  if (op->getNumResults() == 1)
    return fn(op->getResult(0), facts);
  for (NamedAttribute item : facts)
    if (std::optional<unsigned> index = getIndexAfter(kResultPrefix, item);
        index && *index < op->getNumResults())
      fn(op->getResult(*index), cast<FactAttr>(item.getValue()));
}

Operation *md::createAssumption(OpBuilder &builder, Location loc, Value value,
                                FactAttr facts) {
  auto op = AssumeOp::create(builder, loc, value);
  setMetadata(op, Family::Fact, facts);
  return op;
}

bool md::followsDefinition(Operation *op, Value value) {
  // Bounds the time on long blocks.
  constexpr unsigned kMaxDistance = 256;
  if (op->getBlock() != value.getParentBlock())
    return false;
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    op = op->getPrevNode();
    if (op == value.getDefiningOp())
      return true;
    if (!op || op->getNumRegions() != 0 ||
        !(isa<AssumeOp, AccessOpInterface>(op) || isMemoryEffectFree(op)))
      return false;
  }
  return false;
}

Carrier md::getSubject(NamedAttribute item) {
  const KindRecord *record = KindRegistry::get(item.getName().getContext())
                                 .lookup(Family::Fact, item.getName())
                                 .getRecord();
  return record ? record->carriers : Carrier::Anything;
}

LogicalResult md::verifyFact(EmitErrorFn emitError, NamedAttribute item,
                             Type type, FactPlace place) {
  MLIRContext *context = type.getContext();
  auto emit = [&] {
    if (!emitError)
      return emitSilently(context);
    return emitError() << spellKey(Family::Fact, item.getName()) << " ";
  };
  if (isa<TensorType>(type) && place != FactPlace::Argument &&
      describesBuffer(item))
    return emit() << "describes a buffer, which a tensor has only as an "
                     "argument of a function";
  return KindRegistry::get(context)
      .lookup(Family::Fact, item.getName())
      .verifyType(emit, type, item.getValue());
}

/// Checks a fact of the result `value`.
static LogicalResult verifyResultFact(EmitErrorFn emitError,
                                      NamedAttribute item, OpResult value) {
  if (failed(verifyFact(emitError, item, value.getType(), FactPlace::Op)))
    return failure();
  // Folding may turn an access through a view into one through its source.
  Operation *op = value.getOwner();
  if (item.getName() != keys::kNoAlias || !op->isRegistered() || isCall(op) ||
      isAllocation(op) || isAccess(op))
    return success();
  if (!emitError)
    return failure();
  return emitError()
         << "'noalias' belongs on an argument, or on a call, a load "
            "or an allocation, since the result of '"
         << op->getName() << "' may stand for another value";
}

LogicalResult md::detail::verifyFactCarrier(EmitErrorFn emitError,
                                            Operation *op,
                                            NamedAttribute item) {
  auto emit = [&] {
    if (!emitError)
      return emitSilently(op->getContext());
    return emitError() << spellKey(Family::Fact, item.getName()) << " ";
  };
  if (auto assumption = dyn_cast<AssumeOp>(op))
    return verifyFact(emitError, item, assumption.getInput().getType(),
                      FactPlace::Op);
  unsigned numResults = op->getNumResults();
  if (numResults == 1)
    return verifyResultFact(emitError, item, op->getOpResult(0));
  if (numResults == 0)
    return emit() << "describes a result, but '" << op->getName()
                  << "' has none"
                  << (isa<FunctionOpInterface>(op)
                          ? "; put it on an argument or a result in the "
                            "signature"
                          : "");
  std::optional<unsigned> index = getIndexAfter(kResultPrefix, item);
  if (!index || *index >= numResults)
    return emit() << "does not say which of the " << numResults
                  << " results of '" << op->getName()
                  << "' it describes; write 'result.0 = <...>' to 'result."
                  << numResults - 1 << " = <...>'";
  for (NamedAttribute inner : cast<FactAttr>(item.getValue()))
    if (failed(verifyResultFact(emitError, inner, op->getOpResult(*index))))
      return failure();
  return success();
}
