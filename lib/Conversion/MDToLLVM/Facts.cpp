//===- Facts.cpp - From md.fact to what LLVM reads ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Facts.h"

#include "Stages.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/IR/Attributes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

namespace {
class FactLowering {
public:
  FactLowering(MLIRContext *context, bool stock, AuditLog &log)
      : kinds(KindRegistry::get(context)), stock(stock), log(log),
        builder(context) {}

  void run(Operation *root);

private:
  const Kind &getKind(NamedAttribute item) const {
    return kinds.lookup(Family::Fact, item.getName());
  }
  /// The name of upstream's parameter attribute for `item`, if it has one.
  StringRef getAttributeName(NamedAttribute item) const {
    const KindRecord *record = getKind(item).getRecord();
    return record ? StringRef(record->upstream) : "";
  }
  /// Upstream lacks some of LLVM's parameter attributes, which export adds.
  bool isLeftToExport(NamedAttribute item) const {
    return !stock && getKind(item).getRecord() &&
           getAttributeName(item).empty() &&
           llvm::Attribute::isExistingAttribute(item.getName());
  }
  void note(Location loc, NamedAttribute item, bool isLowered,
            const Twine &form) {
    log.add(isLowered ? Fate::Consumed : Fate::Dropped, loc, Family::Fact, item,
            kLoweringPass,
            isLowered ? "it is now " + form : "LLVM would not read it here");
  }

  bool assume(Location loc, Value value, NamedAttribute item) {
    return getKind(item).buildAssumption(builder, loc, value, item.getValue());
  }
  void restateAtCall(LLVM::CallOp call, LLVM::LLVMFuncOp callee);
  FactAttr lowerParameter(LLVM::LLVMFuncOp function, unsigned index,
                          bool isArgument, FactAttr facts);
  bool lowerOntoDefinition(Value value, NamedAttribute item);
  bool lowerMemRefFact(Location loc, Value descriptor, MemRefType type,
                       NamedAttribute item);
  void lowerAssumption(AssumeOp op);

  KindRegistry &kinds;
  bool stock;
  AuditLog &log;
  OpBuilder builder;
};
} // namespace

/// LLVM's inliner forgets the attributes of parameters, `noalias` aside, and an
/// assumption in the callee that repeats one is removed before that.
void FactLowering::restateAtCall(LLVM::CallOp call, LLVM::LLVMFuncOp callee) {
  builder.setInsertionPoint(call);
  for (auto [index, operand] :
       llvm::zip(llvm::seq(callee.getNumArguments()), call.getArgOperands())) {
    Operation *definition = operand.getDefiningOp();
    if (callee.isExternal() ||
        (definition && definition->hasTrait<OpTrait::ConstantLike>()))
      continue;
    for (NamedAttribute item : getItems(getArgumentFacts(callee, index)))
      if ((!getAttributeName(item).empty() || isLeftToExport(item)) &&
          getSubject(item) != Carrier::AnyValue)
        assume(call.getLoc(), operand, item);
  }
  builder.setInsertionPointAfter(call);
  if (callee.getNumResults() == 1)
    for (NamedAttribute item : getItems(getResultFacts(callee, 0)))
      if (!callee.isExternal() ||
          (getAttributeName(item).empty() && !isLeftToExport(item)))
        assume(call.getLoc(), call.getResult(), item);
}

/// Returns the facts that are left.
FactAttr FactLowering::lowerParameter(LLVM::LLVMFuncOp function, unsigned index,
                                      bool isArgument, FactAttr facts) {
  Location loc = function.getLoc();
  Type type = isArgument ? function.getArgumentTypes()[index]
                         : function.getResultTypes()[index];
  SmallVector<NamedAttribute> left;
  for (NamedAttribute item : getItems(facts)) {
    StringRef name = getAttributeName(item);
    bool isTaken = isArgument ? function.getArgAttr(index, name) != nullptr
                              : function.getResultAttr(index, name) != nullptr;
    if (isLeftToExport(item)) {
      left.push_back(item);
    } else if (!name.empty() && (!isTaken || isa<UnitAttr>(item.getValue()))) {
      bool isRead = isArgument || item.getName() != keys::kReadOnly;
      Attribute value = getKind(item).getParameterValue(item.getValue(), type);
      if (value && isArgument)
        function.setArgAttr(index, name, value);
      else if (value && isRead)
        function.setResultAttr(index, name, value);
      note(loc, item, isRead, "an attribute");
    } else if (isArgument && !function.isExternal()) {
      builder.setInsertionPointToStart(&function.front());
      note(loc, item, assume(loc, function.getArgument(index), item),
           "an assumption");
    } else {
      note(loc, item,
           !isArgument && getKind(item).getRecord() && !isa<VectorType>(type),
           "an assumption after each call");
    }
  }
  return makeFacts(left);
}

/// A load and a call can say it themselves, which costs no instruction.
bool FactLowering::lowerOntoDefinition(Value value, NamedAttribute item) {
  Operation *op = value.getDefiningOp();
  StringRef name = getAttributeName(item);
  if (!isa_and_present<LLVM::CallOp, LLVM::LoadOp>(op) || name.empty())
    return false;
  Attribute parameter =
      getKind(item).getParameterValue(item.getValue(), value.getType());
  if (!parameter)
    return true;
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return setResultAttr(call, name, parameter);

  Metadata metadata = Metadata::of(op);
  if (stock || !kinds.find(Family::Attach, item.getName()) ||
      metadata.lookup(Family::Attach, item.getName()) ||
      op->hasAttr(item.getName()))
    return false;
  SmallVector<Attribute, 2> operands = unpackOperands(parameter);
  if (auto range = dyn_cast<LLVM::ConstantRangeAttr>(parameter)) {
    Type type = builder.getIntegerType(range.getLower().getBitWidth());
    operands = {IntegerAttr::get(type, range.getLower()),
                IntegerAttr::get(type, range.getUpper())};
  }
  metadata.setItem(Family::Attach, item.getName(),
                   NodeAttr::get(op->getContext(), operands));
  metadata.applyTo(op);
  return true;
}

bool FactLowering::lowerMemRefFact(Location loc, Value value, MemRefType type,
                                   NamedAttribute item) {
  MemRefDescriptor descriptor(value);
  if (std::optional<unsigned> dim = getDescribedDim(item))
    return !type.isDynamicDim(*dim) ||
           llvm::all_of(
               cast<FactAttr>(item.getValue()), [&](NamedAttribute inner) {
                 return assume(loc, descriptor.size(builder, loc, *dim), inner);
               });
  LowerToLLVMOptions options(type.getContext());
  options.overrideIndexBitwidth(cast<LLVM::LLVMStructType>(value.getType())
                                    .getBody()[2]
                                    .getIntOrFloatBitWidth());
  LLVMTypeConverter converter(type.getContext(), options);
  return converter.convertType(type.getElementType()) &&
         assume(loc, descriptor.bufferPtr(builder, loc, converter, type), item);
}

void FactLowering::lowerAssumption(AssumeOp op) {
  // The conversions have left casts before an op that they did not know.
  SmallVector<Operation *, 2> casts;
  Value value = op.getInput();
  while (auto cast = value.getDefiningOp<UnrealizedConversionCastOp>()) {
    if (LLVM::isCompatibleType(value.getType()) || cast.getNumOperands() != 1)
      break;
    casts.push_back(cast);
    value = cast.getOperand(0);
  }
  Type original = op.getInput().getType();
  auto memref = dyn_cast<MemRefType>(original);
  bool isLowered = LLVM::isCompatibleType(value.getType());
  if (!stock && !(isLowered && op->getParentOfType<LLVM::LLVMFuncOp>()))
    return;
  if (memref)
    isLowered = isa<LLVM::LLVMStructType>(value.getType());
  else
    isLowered &= !isa<UnrankedMemRefType>(original);

  Location loc = op.getLoc();
  builder.setInsertionPoint(op);
  Metadata metadata = Metadata::of(op);
  for (NamedAttribute item : metadata.getItems(Family::Fact)) {
    if (!isLowered)
      note(loc, item, false, "");
    else if (item.getName() == keys::kNoAlias)
      // LLVM knows it of an allocation already.
      note(loc, item,
           lowerToScopes(value) || value.getDefiningOp<LLVM::InsertValueOp>() ||
               value.getDefiningOp<LLVM::AllocaOp>(),
           "known of the accesses");
    else if (getSubject(item) == Carrier::Accesses)
      note(loc, item, metadata.lookup(Family::Fact, keys::kNoAlias) != nullptr,
           "implied by the scopes");
    else if (memref)
      note(loc, item, lowerMemRefFact(loc, value, memref, item),
           "an assumption");
    else if (followsDefinition(op, value) && lowerOntoDefinition(value, item))
      note(loc, item, true, "on the instruction");
    else
      note(loc, item, assume(loc, value, item), "an assumption");
  }
  op.erase();
  for (Operation *cast : casts)
    if (cast->use_empty())
      cast->erase();
}

/// LLVM counts an assumption or a declaration as a write, and a parallel loop
/// with a write outside its groups as sequential.
static void joinAccessGroups(LLVM::LLVMFuncOp function,
                             const DenseSet<Operation *> &older) {
  SetVector<Attribute> groups;
  function.walk([&](Operation *op) {
    if (op->getNumSuccessors() != 0)
      if (auto list = cast_if_present<ArrayAttr>(
              Metadata::of(op).lookup(Family::Loop, keys::kParallelAccesses)))
        groups.insert_range(list);
  });
  if (groups.empty())
    return;
  MLIRContext *context = function.getContext();
  AttachAttr attach = AttachAttr::getEmpty(context).set(
      keys::kAccessGroups, ArrayAttr::get(context, groups.getArrayRef()));
  function.walk([&](Operation *op) {
    if (isa<LLVM::AssumeOp, LLVM::NoAliasScopeDeclOp>(op) &&
        op->getBlock() != &function.front() && !older.contains(op))
      setMetadata(op, Family::Attach, attach);
  });
}

void FactLowering::run(Operation *root) {
  SmallVector<Operation *> ops;
  SmallVector<LLVM::LLVMFuncOp> functions;
  DenseSet<Operation *> older;
  SymbolTableCollection symbols;
  SmallVector<std::pair<LLVM::CallOp, LLVM::LLVMFuncOp>> calls;
  root->walk([&](Operation *op) {
    if (isa<AssumeOp>(op) || Metadata::of(op).get(Family::Fact))
      ops.push_back(op);
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
      functions.push_back(function);
    if (isa<LLVM::AssumeOp, LLVM::NoAliasScopeDeclOp>(op))
      older.insert(op);
    if (auto call = dyn_cast<LLVM::CallOp>(op);
        call && call.getCalleeAttr() && root->hasTrait<OpTrait::SymbolTable>())
      if (auto callee = symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
              op, call.getCalleeAttr()))
        calls.emplace_back(call, callee);
  });

  for (Operation *op : ops) {
    if (auto assumption = dyn_cast<AssumeOp>(op)) {
      lowerAssumption(assumption);
      continue;
    }
    if (!(stock || op->getParentOfType<LLVM::LLVMFuncOp>()) ||
        op->hasTrait<OpTrait::IsTerminator>())
      continue;
    SmallVector<Operation *, 1> assumptions;
    builder.setInsertionPointAfter(op);
    forEachDescribedValue(op, [&](Value value, FactAttr facts) {
      assumptions.push_back(
          createAssumption(builder, op->getLoc(), value, facts));
    });
    setMetadata(op, Family::Fact, nullptr);
    for (Operation *assumption : assumptions)
      lowerAssumption(cast<AssumeOp>(assumption));
  }
  for (auto [call, callee] : calls)
    restateAtCall(call, callee);
  for (LLVM::LLVMFuncOp function : functions) {
    for (unsigned index : llvm::seq(function.getNumArguments()))
      if (FactAttr facts = getArgumentFacts(function, index))
        setArgumentFacts(function, index,
                         lowerParameter(function, index, true, facts));
    if (function.getNumResults() == 1)
      if (FactAttr facts = getResultFacts(function, 0))
        setResultFacts(function, 0, lowerParameter(function, 0, false, facts));
    joinAccessGroups(function, older);
  }
}

void md::detail::lowerFacts(Operation *root, bool stock, AuditLog &log) {
  if (!mayHaveFacts(root->getContext()))
    return;
  FactLowering(root->getContext(), stock, log).run(root);
  if (!stock)
    return;
  root->walk([&](Operation *op) {
    forEachSignatureFact(op, [&](FactAttr facts) {
      for (NamedAttribute item : facts)
        log.add(Fate::Dropped, op->getLoc(), Family::Fact, item, kLoweringPass,
                "stock MLIR cannot express it on '" +
                    op->getName().getStringRef() + "'");
      return FactAttr();
    });
  });
}
