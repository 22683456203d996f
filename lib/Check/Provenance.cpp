//===- Provenance.cpp - Which value each pointer derives from -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An address does not tell whether an access is through a `noalias` argument or
// through something else that overlaps it. So each pointer has a tag, which is
// computed beside it.

#include "Function.h"
#include "Library.h"
#include "md/Dialect/MD/IR/MDDialect.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

//===----------------------------------------------------------------------===//
// The pointers in a type
//===----------------------------------------------------------------------===//

/// A vector of pointers counts as one.
static uint64_t countPointers(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return array.getNumElements() * countPointers(array.getElementType());
  uint64_t count = isa<LLVM::LLVMPointerType>(type);
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    for (Type field : record.getBody())
      count += countPointers(field);
  return count;
}

static uint64_t countPointersBefore(Type type, ArrayRef<int64_t> position) {
  uint64_t count = 0;
  for (int64_t index : position) {
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
      type = array.getElementType();
      count += index * countPointers(type);
      continue;
    }
    ArrayRef<Type> fields = cast<LLVM::LLVMStructType>(type).getBody();
    for (Type field : fields.take_front(index))
      count += countPointers(field);
    type = fields[index];
  }
  return count;
}

/// Calls `fn` with the position and the type of each pointer in `type`.
static void forEachPointer(Type type, SmallVectorImpl<int64_t> &position,
                           function_ref<void(Type)> fn) {
  if (countPointers(type) == 0)
    return;
  auto array = dyn_cast<LLVM::LLVMArrayType>(type);
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!array && !record)
    return fn(type);
  int64_t count = array ? array.getNumElements() : record.getBody().size();
  for (int64_t index : llvm::seq(count)) {
    position.push_back(index);
    forEachPointer(array ? array.getElementType() : record.getBody()[index],
                   position, fn);
    position.pop_back();
  }
}

//===----------------------------------------------------------------------===//
// Tags
//===----------------------------------------------------------------------===//

Provenance::Tags Provenance::fill(Type type, Value tag) const {
  return Tags(countPointers(type), tag);
}

Provenance::Tags Provenance::getTags(Value value, Operation *user) const {
  auto found = tagsOf.find(value);
  if (found == tagsOf.end())
    return fill(value.getType(), unknown);
  Tags tags = found->second;
  // A tag means nothing to another thread.
  if (&function.getFrame(value.getParentBlock()) !=
      &function.getFrame(user->getBlock()))
    for (Value &tag : tags)
      tag = tag == root ? root : unknown;
  return tags;
}

Provenance::Tags Provenance::gather(ValueRange values, Operation *user) const {
  Tags tags;
  for (Value value : values)
    tags.append(getTags(value, user));
  return tags;
}

void Provenance::escape(Operation *op, ValueRange values) {
  for (Value tag : gather(values, op))
    if (tag != root)
      function.before(op).call("escape", {function.getThread(op), tag});
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

static Value getPeer(Emitter &emitter, Value callee, bool isReturn) {
  return emitter.add(
      emitter.make<LLVM::ShlOp>(emitter.toNumber(callee), emitter.getNumber(1)),
      isReturn);
}

static bool hasPointers(ValueRange values) {
  return llvm::any_of(values.getTypes(), countPointers);
}

void Provenance::send(Emitter &emitter, Operation *op, Value peer,
                      ValueRange values) {
  Value thread = function.getThread(op);
  emitter.call("startSending", {thread, peer});
  for (Value tag : gather(values, op))
    emitter.call("sendTag", {thread, tag});
}

void Provenance::receive(Emitter &emitter, Value thread, Value peer,
                         ValueRange values) {
  uint64_t expected = 0, index = 0;
  for (Type type : values.getTypes())
    expected += countPointers(type);
  Value count = emitter.call("startReceiving",
                             {thread, peer, emitter.getNumber(expected)});
  for (Value value : values) {
    Tags tags = fill(value.getType(), nullptr);
    for (Value &tag : tags)
      tag = emitter.call("receiveTag",
                         {thread, count, emitter.getNumber(index++)});
    tagsOf[value] = tags;
  }
}

void Provenance::visitCall(CallOpInterface call) {
  Operation *op = call;
  if (const Model *model = findModel(call)) {
    bool givesArgument =
        model->effect == Model::Copies || model->effect == Model::Fills;
    if (hasPointers(op->getResults()))
      tagsOf[op->getResult(0)] = fill(
          op->getResult(0).getType(),
          givesArgument ? getTag(call.getArgOperands().front(), op) : root);
    return;
  }
  ValueRange arguments = call.getArgOperands();
  if ((!hasPointers(arguments) && !hasPointers(op->getResults())) ||
      getCalleeName(call).starts_with(kProvenNestPrefix))
    return;

  Emitter emitter = function.before(op);
  Value address = dyn_cast<Value>(call.getCallableForCallee());
  if (!address) {
    auto callee = symbols.lookup<LLVM::LLVMFuncOp>(
        cast<SymbolRefAttr>(call.getCallableForCallee()).getLeafReference());
    // An intrinsic has no address.
    if (!callee || callee.getName().starts_with("llvm.") ||
        function.plan.isOfLowering(callee))
      return escape(op, arguments);
    address = emitter.make<LLVM::AddressOfOp>(callee);
  }
  if (hasPointers(arguments))
    send(emitter, op, getPeer(emitter, address, /*isReturn=*/false), arguments);
  // Nothing can be added on the edge from an invoke.
  if (op->getNumSuccessors() != 0 &&
      (!op->getSuccessor(0)->getSinglePredecessor() ||
       op->getSuccessor(0)->getNumArguments() != 0))
    return escape(op, arguments);
  Emitter next = function.after(op);
  receive(next, function.getThread(op),
          getPeer(next, address, /*isReturn=*/true), op->getResults());
}

//===----------------------------------------------------------------------===//
// Other ops
//===----------------------------------------------------------------------===//

/// `op` loads or stores `value`.
void Provenance::visitMemory(Operation *op, Value address, Value value) {
  bool isLoad = isa<LLVM::LoadOp>(op);
  Tags tags = isLoad ? fill(value.getType(), unknown) : getTags(value, op);
  Emitter emitter = function.after(op);
  Value thread = function.getThread(op), *tag = tags.begin();
  SmallVector<int64_t> position;
  forEachPointer(value.getType(), position, [&](Type type) {
    Value pointer = value, place = address;
    if (!position.empty()) {
      SmallVector<LLVM::GEPArg> indices = {0};
      for (int64_t index : position)
        indices.emplace_back(static_cast<int32_t>(index));
      place = emitter.make<LLVM::GEPOp>(address.getType(), value.getType(),
                                        address, indices);
      pointer = emitter.make<LLVM::ExtractValueOp>(value, position);
    }
    if (isa<VectorType>(type) && !isLoad)
      emitter.call("escape", {thread, *tag});
    else if (!isLoad)
      emitter.call("storeTag", {thread, place, pointer, *tag});
    else if (!isa<VectorType>(type))
      *tag = emitter.call("loadTag", {thread, place, pointer});
    ++tag;
  });
  if (isLoad)
    tagsOf[value] = tags;
}

/// The tag of the one pointer that the integer was computed from, if that
/// shows.
Value Provenance::traceInteger(LLVM::IntToPtrOp op) {
  SetVector<Value> terms, tags;
  terms.insert(op.getArg());
  // Longer sums are hardly addresses.
  constexpr size_t kMaxTerms = 64;
  for (size_t i = 0; i < terms.size() && i < kMaxTerms; ++i) {
    Operation *source = terms[i].getDefiningOp();
    if (isa_and_present<LLVM::PtrToIntOp>(source))
      tags.insert(getTag(source->getOperand(0), op));
    else if (isa_and_present<LLVM::AddOp, LLVM::AndOp, LLVM::OrOp>(source))
      terms.insert_range(source->getOperands());
    else if (isa_and_present<LLVM::SubOp, LLVM::ZExtOp, LLVM::SExtOp,
                             LLVM::TruncOp>(source))
      terms.insert(source->getOperand(0));
  }
  if (tags.size() == 1 && terms.size() <= kMaxTerms)
    return tags.front();
  return function.before(op).call("getUnseenTag", function.getThread(op));
}

Provenance::Tags Provenance::computeResult(Operation *op) {
  Type type = op->getResult(0).getType();
  if (const Marker *marker = function.plan.findMarker(op)) {
    if (!function.isInOwnFrame(op)) {
      function.plan.listUnchecked(marker->statement.loc, marker->statement.key,
                                  "other threads run this op");
      return getTags(op->getOperand(0), op);
    }
    Emitter emitter = function.before(op);
    return fill(
        type,
        emitter.call(
            "derive",
            {function.getThread(op),
             function.getHoldPosition(emitter, function.addHold()),
             getTag(op->getOperand(0), op), emitter.getFact(marker->statement),
             emitter.getNumber(marker->kind->getKey() == keys::kNoAlias)}));
  }
  if (auto extract = dyn_cast<LLVM::ExtractValueOp>(op)) {
    Value whole = extract.getContainer();
    return Tags(
        ArrayRef(getTags(whole, op))
            .slice(countPointersBefore(whole.getType(), extract.getPosition()),
                   countPointers(type)));
  }
  if (auto insert = dyn_cast<LLVM::InsertValueOp>(op)) {
    Tags tags = getTags(insert.getContainer(), op);
    llvm::copy(getTags(insert.getValue(), op),
               tags.begin() + countPointersBefore(type, insert.getPosition()));
    return tags;
  }
  if (auto select = dyn_cast<LLVM::SelectOp>(op);
      select && !isa<VectorType>(select.getCondition().getType())) {
    Tags tags = getTags(select.getTrueValue(), op);
    for (auto [tag, other] :
         llvm::zip_equal(tags, getTags(select.getFalseValue(), op)))
      if (tag != other)
        tag = function.before(op).make<LLVM::SelectOp>(select.getCondition(),
                                                       tag, other);
    return tags;
  }
  if (auto cast = dyn_cast<LLVM::IntToPtrOp>(op))
    return fill(type, traceInteger(cast));
  if (isa<LLVM::AllocaOp, LLVM::StackSaveOp>(op))
    return fill(type, root);
  // The rest give one of their operands, moved or in another form, or else what
  // they have read.
  if (!isMemoryEffectFree(op) && !isa<LLVM::PtrAnnotation>(op) &&
      !isa<MDDialect>(op->getDialect()))
    return fill(type, unknown);
  SetVector<Value> tags;
  for (Value operand : op->getOperands())
    if (!isa_and_present<LLVM::PoisonOp, LLVM::UndefOp>(
            operand.getDefiningOp()))
      tags.insert_range(getTags(operand, op));
  if (tags.size() > 1)
    return fill(type, unknown);
  return fill(type, tags.empty() ? root : tags.front());
}

void Provenance::visit(Operation *op) {
  if (auto call = dyn_cast<CallOpInterface>(op))
    return visitCall(call);
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return visitMemory(op, load.getAddr(), load.getResult());
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    return visitMemory(op, store.getAddr(), store.getValue());
  if (isa<LLVM::ReturnOp>(op) && hasPointers(op->getOperands())) {
    Emitter emitter = function.before(op);
    Value self = emitter.make<LLVM::AddressOfOp>(function.function);
    return send(emitter, op, getPeer(emitter, self, /*isReturn=*/true),
                op->getOperands());
  }

  if (isa<LLVM::PtrToIntOp, LLVM::InlineAsmOp>(op) ||
      (isa<LLVM::CallIntrinsicOp>(op) && !function.plan.findMarker(op)))
    escape(op, op->getOperands());
  else if (isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>(op))
    escape(op, op->getOperands().back());
  else if (isa<LLVM::MaskedStoreOp, LLVM::masked_scatter,
               LLVM::masked_compressstore>(op))
    escape(op, op->getOperand(0));
  if (op->getNumResults() == 1 && hasPointers(op->getResults())) {
    Tags tags = computeResult(op);
    tagsOf[op->getResult(0)] = tags;
  }
}

void Provenance::passToSuccessors(BranchOpInterface branch) {
  for (unsigned index : llvm::seq(branch->getNumSuccessors())) {
    Tags tags = gather(
        branch.getSuccessorOperands(index).getForwardedOperands(), branch);
    if (!tags.empty())
      branch.getSuccessorOperands(index).append(tags);
  }
}

Provenance::Provenance(CheckedFunction &function, SymbolTable &symbols)
    : function(function), symbols(symbols) {
  Block *entry = &function.function.front();
  Emitter emitter = function.atEntry();
  root = emitter.getNumber(kRootTag);
  unknown = emitter.getNumber(kUnknownTag);
  if (hasPointers(entry->getArguments())) {
    Value self = emitter.make<LLVM::AddressOfOp>(function.function);
    receive(emitter, function.getFrame(entry).thread,
            getPeer(emitter, self, /*isReturn=*/false), entry->getArguments());
  }
  for (BlockArgument argument : entry->getArguments())
    if (function.function.getArgAttr(argument.getArgNumber(),
                                     LLVM::LLVMDialect::getByValAttrName()))
      tagsOf[argument] = {root};
  // What the other parts add at the entry may need these.
  function.getFrame(entry).last = &*std::prev(emitter.getInsertionPoint());

  for (Block *block : function.blocks) {
    if (block->isEntryBlock())
      continue;
    for (BlockArgument argument : llvm::to_vector(block->getArguments())) {
      Tags tags = fill(argument.getType(), nullptr);
      for (Value &tag : tags)
        tag = block->addArgument(root.getType(), argument.getLoc());
      if (!tags.empty())
        tagsOf[argument] = tags;
    }
  }
  for (Operation *op : function.ops)
    visit(op);
  for (Operation *op : function.ops)
    if (auto branch = dyn_cast<BranchOpInterface>(op))
      passToSuccessors(branch);
}
