//===- BufferFacts.cpp - Proving facts of buffers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/BufferFacts.h"

#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/IdentityMap.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType, TensorType, LLVM::LLVMPointerType,
             PtrLikeTypeInterface>(value.getType());
}

static bool hasFact(FactAttr facts, StringRef key) {
  return facts && facts.getItems().contains(key);
}

static FunctionOpInterface getCallee(CallOpInterface call,
                                     SymbolTableCollection &symbols) {
  return dyn_cast_if_present<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
}

/// Whether `use` makes of a buffer something that cannot be followed.
static bool letsEscape(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto access = dyn_cast<AccessOpInterface>(op))
    return llvm::count(op->getOperands(), use.get()) !=
           (access.getAccess().base == use.get() ? 1 : 0);
  return isa<UnrealizedConversionCastOp>(op) ||
         llvm::is_contained({"memref.extract_aligned_pointer_as_index",
                             "llvm.ptrtoint", "llvm.insertvalue"},
                            op->getName().getStringRef());
}

/// Adds each buffer that `op` may pass one of its operands on as.
static void addForwarded(Operation *op, SetVector<Value> &aliases) {
  auto add = [&](ValueRange values) {
    aliases.insert_range(llvm::make_filter_range(values, isBuffer));
  };
  for (Block *successor : op->getSuccessors())
    add(successor->getArguments());
  if (op->hasTrait<OpTrait::IsTerminator>())
    op = op->getParentOp();
  if (isa<FunctionOpInterface>(op) || isAllocation(op))
    return;
  add(op->getResults());
  for (Region &region : op->getRegions())
    add(region.empty() ? ValueRange() : region.getArguments());
}

template <typename... Effects>
static bool mayHaveEffect(Value buffer, SymbolTableCollection &symbols) {
  SetVector<Value> aliases;
  aliases.insert(buffer);
  for (size_t i = 0; i < aliases.size(); ++i) {
    Value alias = aliases[i];
    for (OpOperand &use : alias.getUses()) {
      Operation *op = use.getOwner();
      if (letsEscape(use))
        return true;
      if (auto call = dyn_cast<CallOpInterface>(op)) {
        FunctionOpInterface callee = getCallee(call, symbols);
        unsigned index = use.getOperandNumber() -
                         call.getArgOperands().getBeginOperandIndex();
        if (!callee || index >= callee.getNumArguments())
          return true;
        if (!callee.isExternal())
          aliases.insert(callee.getArgument(index));
        else if (!hasFact(getArgumentFacts(callee, index), keys::kReadOnly))
          return true;
      } else if (auto effects = dyn_cast<MemoryEffectOpInterface>(op)) {
        if ((effects.getEffectOnValue<Effects>(alias) || ...))
          return true;
      } else if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
                 !op->hasTrait<OpTrait::IsTerminator>()) {
        return true;
      }
      addForwarded(op, aliases);
    }
  }
  return false;
}

bool md::mayBeWritten(Value buffer, SymbolTableCollection &symbols) {
  return mayHaveEffect<MemoryEffects::Write, MemoryEffects::Free>(buffer,
                                                                  symbols);
}

bool md::mayBeFreed(Value buffer, SymbolTableCollection &symbols) {
  return mayHaveEffect<MemoryEffects::Free>(buffer, symbols);
}

bool md::holdsInBody(BlockArgument argument, NamedAttribute item,
                     SymbolTableCollection &symbols) {
  return item.getName() != keys::kReadOnly || !mayBeWritten(argument, symbols);
}

bool md::implies(FactAttr facts, NamedAttribute item) {
  Attribute stated = facts ? facts.getItems().get(item.getName()) : nullptr;
  return stated && KindRegistry::get(stated.getContext())
                           .lookup(Family::Fact, item.getName())
                           .combine(stated, item.getValue(),
                                    MergeMode::Alternatives) == item.getValue();
}

static bool isFresh(Value buffer) {
  return buffer.getDefiningOp() && isAllocation(buffer.getDefiningOp());
}

static bool isPassedAlone(CallOpInterface call, unsigned index,
                          SymbolTableCollection &symbols) {
  Value buffer = call.getArgOperands()[index];
  // The callee may reach any other memory by itself.
  if (!llvm::all_of(getBufferOrigins(buffer), [](Value origin) {
        return isFresh(origin) || hasFact(getFacts(origin), keys::kNoAlias);
      }))
    return false;
  FunctionOpInterface callee = getCallee(call, symbols);
  auto isWritten = [&](unsigned position) {
    return callee.isExternal() || position >= callee.getNumArguments() ||
           mayBeWritten(callee.getArgument(position), symbols);
  };
  for (auto [position, other] : llvm::enumerate(call.getArgOperands()))
    if (position != index && isBuffer(other) && mayOverlap(buffer, other) &&
        (isWritten(index) || isWritten(position)))
      return false;
  return true;
}

bool md::holdsAtCall(CallOpInterface call, unsigned index, NamedAttribute item,
                     SymbolTableCollection &symbols) {
  if (item.getName() == keys::kReadOnly)
    return true;
  if (item.getName() == keys::kNoAlias)
    return isPassedAlone(call, index, symbols);
  Value buffer = call.getArgOperands()[index];
  while (buffer.getDefiningOp() &&
         buffer.getDefiningOp()->getName().getStringRef() == "memref.cast")
    buffer = buffer.getDefiningOp()->getOperand(0);
  if (implies(getFacts(buffer), item))
    return true;
  return item.getName() == keys::kAlign && isFresh(buffer) &&
         cast<MemRefType>(buffer.getType()).getLayout().isIdentity() &&
         getUnsignedOperand(buffer.getDefiningOp()->getAttr("alignment")) >=
             getUnsignedOperand(item.getValue());
}

//===----------------------------------------------------------------------===//
// Scopes
//===----------------------------------------------------------------------===//

Attribute md::createNoAliasScope(MLIRContext *context, Attribute &domain) {
  if (!domain)
    domain = LLVM::AliasScopeDomainAttr::get(
        context, StringAttr::get(context, "md.fact noalias"));
  return LLVM::AliasScopeAttr::get(context, createPerCallIdentity(context),
                                   cast<LLVM::AliasScopeDomainAttr>(domain),
                                   StringAttr());
}

static SmallVector<Attribute> getScopes(Operation *op, StringRef key) {
  auto list = dyn_cast_if_present<NodeAttr>(
      Metadata::of(op).lookup(Family::Attach, key));
  return list ? llvm::to_vector(list.getOperands()) : SmallVector<Attribute>();
}

static void setScopes(Operation *op, StringRef key,
                      ArrayRef<Attribute> scopes) {
  MLIRContext *context = op->getContext();
  Metadata metadata = Metadata::of(op);
  metadata.setItem(Family::Attach, StringAttr::get(context, key),
                   scopes.empty() ? nullptr : NodeAttr::get(context, scopes));
  metadata.applyTo(op);
}

void md::addScope(Operation *access, Attribute scope, bool isMember) {
  StringRef key = isMember ? keys::kAliasScope : keys::kNoAlias;
  SmallVector<Attribute> scopes = getScopes(access, key);
  if (auto native = access->getAttrOfType<ArrayAttr>(
          isMember ? "alias_scopes" : "noalias_scopes")) {
    scopes.append(native.begin(), native.end());
    access->removeAttr(isMember ? "alias_scopes" : "noalias_scopes");
  }
  scopes.push_back(scope);
  setScopes(access, key, scopes);
}

SmallVector<std::pair<unsigned, NamedAttribute>>
ArgumentScopes::add(FunctionOpInterface function) {
  struct Exclusive {
    BlockArgument argument;
    NamedAttribute item;
    Attribute scope;
    bool isComplete = true;
  };
  SmallVector<Exclusive> exclusives;
  Attribute domain;
  for (unsigned index : llvm::seq(function.getNumArguments())) {
    BlockArgument argument = function.getArgument(index);
    FactAttr facts = getArgumentFacts(function, index);
    if (!hasFact(facts, keys::kNoAlias) || isa<TensorType>(argument.getType()))
      continue;
    exclusives.push_back({argument, *facts.getItems().getNamed(keys::kNoAlias),
                          createNoAliasScope(function.getContext(), domain)});
    scopes.insert(exclusives.back().scope);
  }
  if (exclusives.empty())
    return {};

  function.walk([&](Operation *op) {
    auto access = dyn_cast<AccessOpInterface>(op);
    if (!access) {
      if (isLoop(op) && !isMemoryEffectFree(op))
        for (Exclusive &exclusive : exclusives)
          exclusive.isComplete &=
              llvm::none_of(op->getOperands(), [&](Value operand) {
                return haveSameRoot(operand, exclusive.argument);
              });
      return;
    }
    SmallVector<Value, 2> origins = getBufferOrigins(access.getAccess().base);
    for (const Exclusive &exclusive : exclusives) {
      if (origins.size() == 1 && origins.front() == exclusive.argument)
        addScope(op, exclusive.scope, /*isMember=*/true);
      else if (llvm::all_of(origins, [&](Value origin) {
                 return areDistinctBuffers(origin, exclusive.argument);
               }))
        addScope(op, exclusive.scope, /*isMember=*/false);
    }
  });
  SmallVector<std::pair<unsigned, NamedAttribute>> leftOut;
  for (const Exclusive &exclusive : exclusives)
    if (!exclusive.isComplete)
      leftOut.emplace_back(exclusive.argument.getArgNumber(), exclusive.item);
  return leftOut;
}

void ArgumentScopes::remove(Operation *op) const {
  if (scopes.empty() || !isa<AccessOpInterface>(op))
    return;
  for (StringRef key : {keys::kAliasScope, keys::kNoAlias}) {
    SmallVector<Attribute> all = getScopes(op, key);
    SmallVector<Attribute> others = llvm::filter_to_vector(
        all, [&](Attribute scope) { return !scopes.contains(scope); });
    if (others.size() != all.size())
      setScopes(op, key, others);
  }
}
