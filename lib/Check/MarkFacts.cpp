//===- MarkFacts.cpp - From the facts of values to markers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "Plan.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

namespace {
/// One fact, and how a report names the value that it describes.
struct Item {
  Family family;
  NamedAttribute item;
  Location loc;
  std::string subject;
  /// The attribute of upstream's that stated it, if any.
  StringRef native = {};
  bool isOfTensorArgument = false, isOfMemRefArgument = false;

  bool describesAccesses() const {
    return family == Family::Fact && getSubject(item) == Carrier::Accesses;
  }
};
using Items = SmallVector<Item, 1>;

/// The facts that are checked where a function is called.
struct Signature {
  SmallVector<Items, 0> arguments, results;
  bool isCalled = false;
};

class FactMarker {
public:
  FactMarker(MLIRContext *context, Stage stage, Plan &plan)
      : stage(stage), plan(plan), kinds(KindRegistry::get(context)),
        builder(context) {}

  void run(ModuleOp module);

private:
  const Kind &getKind(const Item &item) const {
    return kinds.lookup(item.family, item.item.getName());
  }
  void listUnchecked(const Item &item, const Twine &reason) {
    plan.listUnchecked(item.loc, getReportedKey(getKind(item), item.item),
                       reason);
  }
  Statement describe(const Item &item) const;

  FactAttr take(FactAttr facts, Type type, Location loc, const Twine &subject,
                Items &items);
  DictionaryAttr take(DictionaryAttr attrs, Type type, Location loc,
                      const Twine &subject, Items &items);

  void mark(Value value, Location loc, ArrayRef<Item> items);
  void markTensor(Value tensor, Location loc, const Item &item);
  void markCheck(Value value, Location loc, const Item &item);
  Value markDerivation(Value value, Location loc, const Item &item);
  void markAfter(Operation *op, Value value, ArrayRef<Item> items);

  void visitFunction(FunctionOpInterface function);
  void visitCall(CallOpInterface call, SymbolTableCollection &symbols);
  void visitOp(Operation *op);
  void keepResults(Operation *op);

  Stage stage;
  Plan &plan;
  KindRegistry &kinds;
  OpBuilder builder;
  llvm::MapVector<Operation *, Signature> signatures;
};
} // namespace

Statement FactMarker::describe(const Item &item) const {
  std::string key = getReportedKey(getKind(item), item.item);
  Statement statement = {item.loc, key, "", "to withdraw the fact, remove "};
  if (!item.describesAccesses())
    statement.problem =
        item.subject + " breaks " + describeItem(item.family, item.item);
  else if (key == keys::kNoAlias)
    statement.problem = "memory that is written is accessed both through " +
                        item.subject + " and through another value";
  else
    statement.problem = "memory is written or freed through " + item.subject;

  if (item.isOfTensorArgument && key == keys::kNoAlias)
    statement.withdrawal = "a tensor must overlap nothing else that the call "
                           "writes, nor if it is written, reads; pass a copy";
  else if (!item.native.empty())
    statement.withdrawal += item.native;
  else
    statement.withdrawal += key + " from its md.fact";
  // By now, upstream's attribute on a memref argument has become a fact.
  if (const KindRecord *record = getKind(item).getRecord();
      item.isOfMemRefArgument && record && !record->upstream.empty())
    statement.withdrawal += ", or " + record->upstream.str();
  return statement;
}

//===----------------------------------------------------------------------===//
// Taking facts off
//===----------------------------------------------------------------------===//

/// Adds those of `facts` that belong to this stage to `items`, and returns the
/// rest.
FactAttr FactMarker::take(FactAttr facts, Type type, Location loc,
                          const Twine &subject, Items &items) {
  SmallVector<NamedAttribute> left;
  for (NamedAttribute item : getItems(facts)) {
    if (stage == Stage::BeforeBufferization &&
        (isa<BaseMemRefType>(type) || describesBuffer(item)))
      left.push_back(item);
    else
      items.push_back({Family::Fact, item, loc, subject.str()});
  }
  return makeFacts(left);
}

/// The same for the attributes of a parameter, upstream's own included.
DictionaryAttr FactMarker::take(DictionaryAttr attrs, Type type, Location loc,
                                const Twine &subject, Items &items) {
  NamedAttrList left(attrs);
  StringRef name = getAttrName(Family::Fact);
  if (FactAttr rest = take(cast_if_present<FactAttr>(left.erase(name)), type,
                           loc, subject, items))
    left.set(name, rest);
  // Those of a copy that the call makes are part of the calling convention.
  if (stage == Stage::BeforeBufferization || left.empty() ||
      isa<BaseMemRefType, TensorType>(type) ||
      left.get(LLVM::LLVMDialect::getByValAttrName()))
    return left.getDictionary(type.getContext());

  for (const Kind *kind : kinds.getKinds(Family::Fact)) {
    const KindRecord *record = kind->getRecord();
    Attribute value = record ? left.erase(record->upstream) : nullptr;
    if (!value)
      continue;
    Family family = Family::Fact;
    // Upstream's range may wrap, as only the attachment can.
    if (auto range = dyn_cast<LLVM::ConstantRangeAttr>(value)) {
      Type bound = builder.getIntegerType(range.getLower().getBitWidth());
      value = NodeAttr::get(type.getContext(),
                            {IntegerAttr::get(bound, range.getLower()),
                             IntegerAttr::get(bound, range.getUpper())});
      family = Family::Attach;
    }
    items.push_back({family, builder.getNamedAttr(record->key, value), loc,
                     subject.str(), record->upstream});
  }
  return left.getDictionary(type.getContext());
}

//===----------------------------------------------------------------------===//
// Building markers
//===----------------------------------------------------------------------===//

void FactMarker::markCheck(Value value, Location loc, const Item &item) {
  std::optional<unsigned> dim = getDescribedDim(item.item);
  auto add = [&](Value subject, const Item &part) {
    Marker marker = {Marker::Check, describe(part), &getKind(part),
                     part.item.getValue()};
    marker.dim = dim;
    if (failed(plan.mark(builder, loc, subject, std::move(marker))))
      listUnchecked(part, "a value of this type cannot be checked");
  };
  if (!dim)
    return add(value, item);
  if (isa<TensorType>(value.getType()))
    value = tensor::DimOp::create(builder, loc, value, *dim);
  for (NamedAttribute inner : cast<FactAttr>(item.item.getValue()))
    add(value, {Family::Fact, inner, item.loc,
                "size " + std::to_string(*dim) + " of " + item.subject});
}

/// Checks each element, whether or not the program reads it.
void FactMarker::markTensor(Value tensor, Location loc, const Item &item) {
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  if (!type || type.getEncoding() || stage == Stage::AfterBufferization)
    return listUnchecked(item, "this tensor has no plain buffer");
  Value zero = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(0));
  Value one = arith::ConstantOp::create(builder, loc, builder.getIndexAttr(1));
  SmallVector<Value> sizes;
  for (int64_t dim : llvm::seq(type.getRank()))
    sizes.push_back(tensor::DimOp::create(builder, loc, tensor, dim));
  OpBuilder::InsertionGuard guard(builder);
  SmallVector<Value> indices;
  for (Value size : sizes) {
    auto loop = scf::ForOp::create(builder, loc, zero, size, one);
    indices.push_back(loop.getInductionVar());
    builder.setInsertionPointToStart(loop.getBody());
  }
  Item ofElement = item;
  ofElement.subject = "an element of " + item.subject;
  markCheck(tensor::ExtractOp::create(builder, loc, tensor, indices), loc,
            ofElement);
}

/// Returns the value that now stands for `value`.
Value FactMarker::markDerivation(Value value, Location loc, const Item &item) {
  SmallVector<OpOperand *> uses =
      llvm::to_vector(llvm::make_pointer_range(value.getUses()));
  FailureOr<Value> derived = failure();
  if (isa<MemRefType, LLVM::LLVMPointerType>(value.getType()))
    derived = plan.mark(builder, loc, value,
                        {Marker::Derive, describe(item), &getKind(item)});
  if (failed(derived)) {
    listUnchecked(item, "a value of this type cannot be followed");
    return value;
  }
  for (OpOperand *use : uses)
    use->set(*derived);
  return *derived;
}

/// The builder must be right after the definition, if an item describes
/// accesses.
void FactMarker::mark(Value value, Location loc, ArrayRef<Item> items) {
  for (const Item &item : items)
    if (item.describesAccesses())
      value = markDerivation(value, loc, item);
  for (const Item &item : items) {
    if (item.describesAccesses())
      continue;
    if (isa<TensorType>(value.getType()) && !getDescribedDim(item.item))
      markTensor(value, loc, item);
    else
      markCheck(value, loc, item);
  }
}

void FactMarker::markAfter(Operation *op, Value value, ArrayRef<Item> items) {
  bool isTerminator = op->hasTrait<OpTrait::IsTerminator>();
  Block *next = isTerminator && op->getNumSuccessors() != 0
                    ? op->getSuccessor(0)
                    : nullptr;
  if (!admitsAssumptions(op->getParentOp()) ||
      (isTerminator && (!next || !next->getSinglePredecessor() ||
                        llvm::is_contained(value.getUsers(), op)))) {
    for (const Item &item : items)
      listUnchecked(item, "no check can follow this op");
    return;
  }
  if (next)
    builder.setInsertionPointToStart(next);
  else
    builder.setInsertionPointAfter(op);
  mark(value, op->getLoc(), items);
}

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

/// Moves the items that describe accesses out of `items`.
static Items splitOffAccesses(Items &items) {
  Items accesses = llvm::filter_to_vector<1>(
      items, [](const Item &item) { return item.describesAccesses(); });
  llvm::erase_if(items,
                 [](const Item &item) { return item.describesAccesses(); });
  return accesses;
}

void FactMarker::visitFunction(FunctionOpInterface function) {
  Location loc = function.getLoc();
  std::string ofFunction = (" of @" + function.getName()).str();
  Signature &signature = signatures[function];
  if (!function.isExternal())
    builder.setInsertionPointToStart(&function.front());
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    std::pair argument(function.getNameAttr(), static_cast<unsigned>(index));
    if (isa<TensorType>(type))
      plan.tensorArguments.insert(argument);
    Items &items = signature.arguments.emplace_back();
    if (DictionaryAttr attrs = function.getArgAttrDict(index))
      function.setArgAttrs(index, take(attrs, type, loc,
                                       "argument " + Twine(index) + ofFunction,
                                       items));
    for (Item &item : items) {
      item.isOfTensorArgument = plan.tensorArguments.contains(argument);
      item.isOfMemRefArgument =
          !item.isOfTensorArgument && isa<MemRefType>(type);
    }
    if (function.isExternal())
      for (const Item &item : splitOffAccesses(items))
        listUnchecked(item, "the function has no body here");
    else
      mark(function.getArgument(index), loc, std::exchange(items, {}));
  }

  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    Items &items = signature.results.emplace_back();
    if (DictionaryAttr attrs = function.getResultAttrDict(index))
      function.setResultAttrs(
          index,
          take(attrs, type, loc, "result " + Twine(index) + ofFunction, items));
    if (function.isExternal())
      continue;
    Items values = items;
    items = splitOffAccesses(values);
    for (Block &block : function.getBlocks()) {
      Operation *end = &block.back();
      if (!end->hasTrait<OpTrait::ReturnLike>() ||
          index >= end->getNumOperands())
        continue;
      builder.setInsertionPoint(end);
      mark(end->getOperand(index), end->getLoc(), values);
    }
  }
}

void FactMarker::visitCall(CallOpInterface call,
                           SymbolTableCollection &symbols) {
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
  auto *found = signatures.find(callee);
  Signature none;
  Signature &signature = found == signatures.end() ? none : found->second;
  signature.isCalled = true;
  Location loc = call->getLoc();

  auto gather = [&](ArrayRef<Items> ofCallee, ArrayAttr all, ValueRange values,
                    StringRef noun, SmallVectorImpl<Items> &items) {
    SmallVector<Attribute> left(all ? all.getValue() : ArrayRef<Attribute>());
    for (auto [index, value] : llvm::enumerate(values)) {
      items.push_back(index < ofCallee.size() ? ofCallee[index] : Items());
      if (index < left.size())
        left[index] = take(cast<DictionaryAttr>(left[index]), value.getType(),
                           loc, noun + Twine(index), items.back());
    }
    return builder.getArrayAttr(left);
  };
  SmallVector<Items> arguments, results;
  ArrayAttr left = gather(signature.arguments, call.getArgAttrsAttr(),
                          call.getArgOperands(), "argument ", arguments);
  if (!left.empty())
    call.setArgAttrsAttr(left);
  left = gather(signature.results, call.getResAttrsAttr(), call->getResults(),
                "result ", results);
  if (!left.empty())
    call.setResAttrsAttr(left);

  builder.setInsertionPoint(call);
  for (auto [value, items] : llvm::zip(call.getArgOperands(), arguments)) {
    for (const Item &item : splitOffAccesses(items))
      listUnchecked(item, "it is checked only on the function");
    mark(value, loc, items);
  }
  for (auto [value, items] : llvm::zip(call->getResults(), results)) {
    // An allocator that is not seen may give the same memory again, so what it
    // says is checked only where that memory can be forgotten.
    auto isFresh = [](const Item &item) {
      return item.item.getName() == keys::kNoAlias;
    };
    const Item *fresh = llvm::find_if(items, isFresh);
    bool isAllocator = fresh != items.end() && (!callee || callee.isExternal());
    auto type = dyn_cast<MemRefType>(value.getType());
    bool hasExtent = type && type.getLayout().isIdentity();
    if (isAllocator && !hasExtent) {
      if (!findModel(call))
        listUnchecked(*fresh, "the size of the allocation is not known");
      llvm::erase_if(items, isFresh);
    }
    if (!items.empty())
      markAfter(call, value, items);
    if (isAllocator && hasExtent) {
      builder.setInsertionPointAfter(call);
      (void)plan.mark(builder, loc, value,
                      {Marker::Allocate, {loc, "", "", ""}});
    }
  }
}

void FactMarker::visitOp(Operation *op) {
  SmallVector<std::pair<Value, FactAttr>, 1> described;
  forEachDescribedValue(op, [&](Value value, FactAttr facts) {
    described.emplace_back(value, facts);
  });
  for (auto [value, facts] : described) {
    Items items;
    if (!isa<AssumeOp>(op)) {
      std::string subject = "the result";
      if (op->getNumResults() > 1)
        subject =
            "result " + std::to_string(cast<OpResult>(value).getResultNumber());
      setFacts(value,
               take(facts, value.getType(), op->getLoc(), subject, items));
      markAfter(op, value, items);
      continue;
    }
    setMetadata(op, Family::Fact,
                take(facts, value.getType(), op->getLoc(), "the value", items));
    Items accesses = splitOffAccesses(items);
    markAfter(op, value, items);
    if (followsDefinition(op, value)) {
      builder.setInsertionPointAfterValue(value);
      mark(value, op->getLoc(), accesses);
      continue;
    }
    for (const Item &item : accesses)
      listUnchecked(item, "it holds only under a condition");
  }
  if (isa<AssumeOp>(op) && Metadata::of(op).empty())
    return op->erase();

  // Only here is it known how much is freed.
  if (auto dealloc = dyn_cast<memref::DeallocOp>(op);
      dealloc && stage == Stage::AfterBufferization) {
    auto type = dyn_cast<MemRefType>(dealloc.getMemref().getType());
    builder.setInsertionPoint(op);
    if (type && type.getLayout().isIdentity())
      (void)plan.mark(builder, op->getLoc(), dealloc.getMemref(),
                      {Marker::Free, {op->getLoc(), "", "", ""}});
  }
}

void FactMarker::keepResults(Operation *op) {
  bool isRead =
      isa<vector::MaskingOpInterface>(op) ||
      (op->getNumRegions() == 0 && hasEffect<MemoryEffects::Read>(op));
  if ((!isRead && getAttach(op).empty()) ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      !admitsAssumptions(op->getParentOp()))
    return;
  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults())
    if (!isa<BaseMemRefType, TensorType>(result.getType()))
      (void)plan.mark(builder, op->getLoc(), result,
                      {Marker::Keep, {op->getLoc(), "", "", ""}});
}

void FactMarker::run(ModuleOp module) {
  SmallVector<Operation *> ops;
  auto functions = llvm::to_vector(module.getOps<FunctionOpInterface>());
  for (FunctionOpInterface function : functions)
    function.getFunctionBody().walk([&](Operation *op) { ops.push_back(op); });
  for (FunctionOpInterface function : functions)
    visitFunction(function);
  SymbolTableCollection symbols;
  for (Operation *op : ops) {
    if (auto call = dyn_cast<CallOpInterface>(op))
      visitCall(call, symbols);
    if (stage == Stage::BeforeBufferization)
      keepResults(op);
    visitOp(op);
  }
  for (auto &[function, signature] : signatures)
    if (!signature.isCalled &&
        !cast<FunctionOpInterface>(function).isExternal())
      for (const Items &items : signature.results)
        for (const Item &item : items)
          listUnchecked(item, "it is checked in callers, and none is here");
}

void check::markFacts(ModuleOp module, Stage stage, Plan &plan) {
  FactMarker(module.getContext(), stage, plan).run(module);
}
