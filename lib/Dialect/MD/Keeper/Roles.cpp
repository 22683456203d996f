//===- Roles.cpp - What ops are for ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Roles.h"

#include "Walk.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// A symbol's name may be optional, so this is asked of each op.
bool Roles::isSymbol(Operation *op) {
  return isa<SymbolOpInterface>(op) || op->hasTrait<OpTrait::SymbolTable>();
}

static Role getRoleOfNonSymbol(Operation *op) {
  if (isLoop(op))
    return Role::Loop;
  if (isa<CallOpInterface>(op))
    return Role::Call;
  if (isa<ChoiceOpInterface>(op))
    return Role::Choice;
  if (op->hasSuccessors())
    return Role::Jump;
  if (auto accessOp = dyn_cast<AccessOpInterface>(op)) {
    Access access = accessOp.getAccess();
    if (access.reads && access.writes)
      return Role::Atomic;
    return access.reads ? Role::Load : Role::Store;
  }
  if (isAllocation(op))
    return Role::Allocation;
  if (isAccess(op))
    return Role::Memory;
  if (isCall(op) && !isMemoryEffectFree(op))
    return Role::Intrinsic;
  return op->hasTrait<OpTrait::IsTerminator>() ? Role::Terminator : Role::Other;
}

Roles::Description Roles::describeAnew(Operation *op) {
  return descriptions[op->getName().getAsOpaquePointer()] = {
             isSymbol(op) ? Role::Symbol : getRoleOfNonSymbol(op),
             op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>() &&
                 op->hasTrait<OpTrait::ZeroRegions>() && isMemoryEffectFree(op),
             op->hasTrait<OpTrait::IsTerminator>(),
             op->hasTrait<OpTrait::ConstantLike>()};
}

bool Roles::hasEffect(Operation *op) {
  Description description = describe(op);
  if (description.isTerminator ||
      (description.role == Role::Store && op->getNumResults() == 0))
    return true;
  return !description.isPure && !wouldOpBeTriviallyDead(op);
}

Operation *Roles::findBodyOp(Operation *op) {
  Operation *last = nullptr;
  // Few loads have an effect, so they are asked only if nothing else has one.
  for (bool asksLoads : {false, true}) {
    bool wasFound = anyNestedOp(op, [&](Operation *nested) {
      if (nested->getNumRegions() != 0)
        return false;
      Description description = describe(nested);
      if (description.isTerminator || description.isConstant)
        return false;
      last = nested;
      return (description.role == Role::Load) == asksLoads && hasEffect(nested);
    });
    if (wasFound)
      break;
  }
  return last;
}

StringAttr md::detail::getCallee(Operation *op) {
  auto callee = dyn_cast_if_present<SymbolRefAttr>(
      cast<CallOpInterface>(op).getCallableForCallee());
  return callee ? callee.getLeafReference() : nullptr;
}
